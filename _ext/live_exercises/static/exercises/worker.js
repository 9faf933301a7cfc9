// Runs a reader's function under the book's own marking code, away from the page's thread.
const folder = new URL("python/", import.meta.url);

async function download(name) {
  const response = await fetch(new URL(name, folder));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const { loadPyodide } = await import(new URL("pyodide.mjs", folder));
  const [python, numpy, marking] = await Promise.all([
    loadPyodide(),
    download("numpy.zip"),
    download("marking.zip"),
  ]);
  python.unpackArchive(numpy, "wheel");
  python.unpackArchive(marking, "zip");
  return python.pyimport("helpers.exercises.in_page").run;
}

const started = start().catch(console.warn);

onmessage = async ({ data: { code, name, key } }) => {
  const run = await started;
  if (!run) return postMessage({ unavailable: true });
  postMessage({ running: true });
  try {
    postMessage({ verdict: JSON.parse(run(code, name, key)) });
  } catch {
    postMessage({ stopped: "Python ran out of memory, or crashed. It will start afresh." });
  }
};

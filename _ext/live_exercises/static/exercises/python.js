// Python in a worker. It is started when first needed, and replaced if it has to be stopped.
const pagePython = {
  address: new URL("worker.js", document.currentScript.src),
  seconds: 10,
  worker: null,
  stop: null, // while something is running, a function that ends it

  // Resolves to {verdict}, {stopped: a sentence} or {unavailable: true}.
  run(request, onRunning) {
    this.stop?.("Stopped, because you ran another exercise.");
    if (location.protocol === "file:") return Promise.resolve({ unavailable: true });
    return new Promise((resolve) => {
      let timer;
      const finish = (outcome) => {
        clearTimeout(timer);
        if (!outcome.verdict) {
          this.worker?.terminate();
          this.worker = null;
        }
        this.stop = null;
        resolve(outcome);
      };
      this.stop = (why) => finish({ stopped: why });
      this.worker ??= new Worker(this.address, { type: "module" });
      this.worker.onerror = () => finish({ unavailable: true });
      this.worker.onmessage = ({ data }) => {
        if (!data.running) return finish(data);
        onRunning();
        const why = `Stopped after ${this.seconds} seconds. Is there a loop that never ends?`;
        timer = setTimeout(this.stop, 1000 * this.seconds, why);
      };
      this.worker.postMessage(request);
    });
  },
};

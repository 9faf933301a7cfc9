// Show on the search page what ranking.js finds.

const QUOTED = 45; // words in a result's quotation

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The words round the first match, with the matches marked and each formula whole.
function quote(text, sought) {
  const pieces = text.split(TOKEN);
  const isMatch = (piece, i) =>
    i % 2 && !FORMULA.test(piece) &&
    sought.some((s) => (HAN.test(piece) ? s.includes(piece) : fits(stem(piece), s)));
  const first = pieces.findIndex(isMatch);
  const start = first > QUOTED ? first - 16 : 0;
  const end = start + 2 * QUOTED;
  const dress = (piece, i) => {
    if (FORMULA.test(piece)) return make("span", { className: "math" }, piece);
    return isMatch(piece, i) ? make("mark", {}, piece) : piece;
  };
  const shown = pieces.map(dress).slice(start, end);
  return [start ? "… " : "", ...shown, end < pieces.length ? " …" : ""];
}

function show(hit, sought) {
  const link = make("a", { href: `${hit.page}#${hit.anchor}` }, hit.title);
  const context = make("p", { className: "context" }, ...quote(hit.text, sought));
  return make("li", {}, link, make("small", {}, hit.pageTitle), context);
}

function summary(hits, sought) {
  if (!hits.length) return "Nothing was found. Try another word, or the glossary.";
  const count = hits.length === 1 ? "1 result" : `${hits.length} results`;
  const partial = hits[0].found < sought.length;
  return partial ? `No passage has all of these words. ${count} with some.` : count;
}

function showResults() {
  const query = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  const field = document.querySelector(".bd-search-container input");
  field.value = query;
  if (!query) return field.focus();
  const { sought, hits } = searchBook(query);
  const results = document.querySelector("#search-results");
  results.querySelector("p").textContent = summary(hits, sought);
  results.querySelector("ul").append(...hits.map((hit) => show(hit, sought)));
}

showResults();

// MathJax 3 never breaks a line. Break each formula that is too wide for its place, as
// a compositor would, and shrink it a little where that saves an ugly break. Only the
// drawing changes: a screen reader still meets one formula.
addEventListener("load", async () => {
  const SCALES = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7];
  const COST = { row: -100, quad: 1, relation: 3, sum: 5, times: 7, space: 8, product: 8 };
  const BRACKET_COST = 12; // for each bracket that a break leaves open
  const MUDDLE_COST = 7; // for a line that joins parts of different statements
  const shrinkCost = (scale) => 20 * (1 - scale) + 100 * (1 - scale) ** 2;
  const INDENT = { quad: 0, product: 2.2 }; // em, and otherwise 1, as in book.css

  // The terms and signs at the top level, through any rows that the author aligned.
  function atomsOf(box) {
    const parts = [...box.children].filter((part) => !part.matches("mjx-tstrut"));
    const frame = "mjx-table, mjx-itable, mjx-mtr, mjx-mtd, mjx-mtable:only-of-type";
    const isFrame = parts.every((part) => part.matches(frame));
    if (!isFrame) return parts;
    parts.forEach((part) => part.classList.add("frame"));
    return parts.flatMap(atomsOf);
  }

  // The operator or bracket that an atom is, leaving aside any power or index on it.
  function sign(atom) {
    const base = atom.matches("mjx-msup, mjx-msub") ? atom.firstElementChild : atom;
    const glyph = base.matches("mjx-mo") && base.querySelector(":scope > mjx-c");
    const code = glyph && glyph.className.match(/mjx-c([\dA-F]+)/);
    return code ? String.fromCodePoint(parseInt(code[1], 16)) : " ";
  }

  const WORD_BETWEEN = "mjx-mtext:has(> .mjx-cA0:first-child)"; // such as \text{ or }
  const EXP = "mjx-mi:has(> .mjx-c65 + .mjx-c78 + .mjx-c70)";
  const isSpace = (atom) => atom.matches(":has(> mjx-mspace:only-child)");
  const width = (element) => element.getBoundingClientRect().width;

  // What kind of break could come before `atom`, given the last one that is not a space.
  function kindOfBreak(atom, last, gap) {
    if (atom.closest("mjx-mtr") !== last.closest("mjx-mtr")) return "row";
    if (gap > 0.9) return "quad";
    if ("=≈∝<>≤≥≠∼→⟹".includes(sign(atom))) return "relation";
    if (sign(last) === "," || atom.matches(WORD_BETWEEN)) return "sum";
    if (!" )]}|‖∥".includes(sign(last))) return null;
    if ("+−±".includes(sign(atom))) return "sum";
    if ("×⋅".includes(sign(atom))) return "times";
    if (gap > 0.1 && ")]".includes(sign(last)) && atom.matches("mjx-mi")) return "product";
    if (last.matches("mjx-mfrac") && atom.matches(EXP)) return "product";
    return gap > 0.25 ? "space" : null;
  }

  // Where a line may start. `end` is where the line before it would then stop.
  function placesToBreak(atoms, em) {
    const origin = atoms[0].getBoundingClientRect().left;
    const edge = (atom, side) => atom.getBoundingClientRect()[side] - origin;
    const places = [{ cost: 0, start: 0, indent: 0 }];
    let last, depth = 0, bars = 0, gap = 0;
    for (const atom of atoms) {
      if (isSpace(atom)) gap += width(atom) / em;
      if (isSpace(atom) || !width(atom)) continue;
      const kind = last && kindOfBreak(atom, last, gap);
      if (kind) {
        const cost = COST[kind] + (depth + (bars % 2)) * BRACKET_COST;
        const indent = (INDENT[kind] ?? 1) * em;
        const [start, end] = [edge(atom, "left"), edge(last, "right")];
        places.push({ atom, kind, cost, indent, start, end });
      }
      depth += "([{".includes(sign(atom)) - ")]}".includes(sign(atom));
      bars += !depth && "|‖∥".includes(sign(atom));
      [last, gap] = [atom, 0];
    }
    return [...places, { cost: 0, end: edge(last, "right") }];
  }

  // A line should hold whole statements, or a part of only one; and a line that finishes
  // one side of a relation should not start the next.
  function isMuddled([from, ...rest]) {
    const inside = rest.slice(0, -1).map(({ cost }) => cost);
    const ends = Math.max(from.cost, rest.at(-1).cost);
    return (
      (inside.includes(COST.quad) && ends > COST.quad) ||
      (inside.includes(COST.relation) && from.cost > COST.relation)
    );
  }

  // The cheapest breaks that keep every line within `room`. Even lines settle a tie.
  function cheapest(places, room) {
    const best = [{ cost: 0, breaks: [] }];
    for (const to of places.slice(1)) {
      const ways = best.map((way, i) => {
        const share = (places[i].indent + to.end - places[i].start) / room;
        const muddle = MUDDLE_COST * isMuddled(places.slice(i, best.length + 1));
        const cost = way.cost + to.cost + muddle + (share > 1 ? Infinity : share ** 2 / 2);
        return { cost, breaks: to.atom ? [...way.breaks, to] : way.breaks };
      });
      best.push(ways.reduce((a, b) => (b.cost < a.cost ? b : a)));
    }
    return best.at(-1);
  }

  function breakBefore({ atom, kind }) {
    const mark = document.createElement("mjx-break");
    mark.className = kind;
    atom.before(mark);
    if (kind === "product") mark.after(document.createElement("mjx-times"));
  }

  function fit(math, room) {
    math.querySelectorAll("mjx-break, mjx-times").forEach((mark) => mark.remove());
    math.classList.remove("broken");
    math.style.fontSize = "";
    if (width(math) <= room) return;
    const atoms = atomsOf(math);
    math.classList.add("broken");
    const places = placesToBreak(atoms, parseFloat(getComputedStyle(math).fontSize));
    const plans = SCALES.map((scale) => {
      const { cost, breaks } = cheapest(places, (room - 4) / scale);
      return { scale, breaks, cost: cost + shrinkCost(scale) };
    });
    const plan = plans.reduce((a, b) => (b.cost < a.cost ? b : a));
    if (plan.cost === Infinity) return math.classList.remove("broken"); // it scrolls
    plan.breaks.forEach(breakBefore);
    math.style.fontSize = `${Math.floor(100 * Math.min(1, (room - 2) / width(math)))}%`;
  }

  // A formula's room is the width of its own block, or of the paragraph that it is in.
  const HOME = "div.math, p, li, dd";
  const rooms = new Map();
  function fitAll(home, room) {
    for (const math of home.querySelectorAll("mjx-math"))
      if (math.closest(HOME) === home) fit(math, room);
  }

  function resized({ target, contentRect: { width } }) {
    if (!width || rooms.get(target) === width) return;
    rooms.set(target, width);
    fitAll(target, width);
  }

  // No script runs while a page is laid out for paper, so reckon its width beforehand.
  const PAPER = 580; // px of text, on A4 with the usual margins
  addEventListener("beforeprint", () => {
    const gain = PAPER - Math.max(...rooms.values());
    rooms.forEach((room, home) => fitAll(home, Math.max(room + gain, PAPER / 2)));
  });
  addEventListener("afterprint", () => rooms.forEach((room, home) => fitAll(home, room)));

  // Typesetting moves the text, and not every browser keeps a link's target in place.
  let isArriving = performance.getEntriesByType("navigation")[0].type === "navigate";
  for (const move of ["wheel", "pointerdown", "keydown"])
    addEventListener(move, () => (isArriving = false), { once: true });
  function arrive() {
    if (isArriving) document.querySelector(":target")?.scrollIntoView();
    isArriving = false;
  }

  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  const observer = new ResizeObserver((entries) =>
    requestAnimationFrame(() => {
      entries.forEach(resized);
      requestAnimationFrame(() => requestAnimationFrame(arrive)); // after book.js
    }),
  );
  for (const math of document.querySelectorAll("article .math mjx-math"))
    observer.observe(math.closest(HOME) ?? math.closest(".math"));
});

// What is still too wide scrolls in its own box. For as long as a box overflows, mark
// it for book.css, and give it a tab stop so that it can be scrolled from the keyboard.
addEventListener("load", async () => {
  const BOXES = "pre, div.math, .cell_output > .output, .pst-scrollable-table-container";

  function mark(box) {
    const overflows = box.scrollWidth > box.clientWidth;
    box.classList.toggle("scrolls", overflows);
    if (overflows) box.tabIndex = 0;
    else box.removeAttribute("tabindex");
    if (overflows) box.querySelectorAll("table").forEach(pinLabels);
  }

  // A table may have several columns of labels. Each stays beside the one before it.
  function pinLabels(table) {
    const labels = table.querySelectorAll("tbody tr:first-child > th");
    const widths = [...labels].map((label) => label.getBoundingClientRect().width);
    const columns = Math.max(1, widths.length);
    for (const row of table.rows) {
      const own = row.matches("tbody tr") ? row.querySelectorAll("th").length : 0;
      const cells = [...row.cells].slice(0, own || columns);
      cells.forEach((cell, i) => {
        const before = widths.slice(0, columns - cells.length + i);
        cell.classList.add("row-label");
        cell.style.left = `${before.reduce((a, b) => a + b, 0)}px`;
      });
    }
  }

  await window.MathJax?.startup?.promise;
  const observer = new ResizeObserver((entries) =>
    requestAnimationFrame(() => entries.forEach(({ target }) => mark(target))),
  );
  for (const box of document.querySelectorAll(`article :is(${BOXES})`))
    observer.observe(box);
});

// The theme leaves nameless the arrows that unfold a chapter in the table of contents.
addEventListener("DOMContentLoaded", () => {
  for (const arrow of document.querySelectorAll(".bd-docs-nav summary")) {
    const chapter = arrow.closest("li").querySelector("a").textContent;
    arrow.setAttribute("aria-label", `Pages under ${chapter}`);
  }
});

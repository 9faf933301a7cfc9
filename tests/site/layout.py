"""Detectors of what a page cuts off. Each returns a list of complaints."""

# Is any of `parts` within `margin` px of an edge at which an ancestor of `e` cuts it?
CUT = """(e, parts, sides, margin) => {
  const boxes = parts.map(part => part.getBoundingClientRect()).filter(b => b.width);
  for (let a = e; a.closest('article'); a = a.parentElement) {
    if (getComputedStyle(a).overflow == 'visible' && !a.matches('article')) continue;
    const edge = a.getBoundingClientRect();
    const past = (box, side) =>
      (box[side] - edge[side]) * (side == 'top' || side == 'left' ? -1 : 1) > -margin;
    if (boxes.some(box => sides.some(side => past(box, side)))) return a;
  }
}"""
GLYPHS = "mjx-c:not(mjx-ext *)"  # MathJax itself trims the stretched part of a bracket
EQUATIONS = f"""([sides, margin]) => [...document.querySelectorAll('mjx-math')]
  .filter(e => e.checkVisibility() && !e.closest('table'))
  .filter(e => ({CUT})(e, [...e.querySelectorAll('{GLYPHS}')], sides, margin))
  .map(e => e.parentElement.textContent)"""


def clipped_equations(page):
    """A glyph's ink can pass its box, so a box that touches the edge is clipped."""
    found = page.evaluate(EQUATIONS, [["top", "bottom"], 1])
    return [f"clipped equation: {text}" for text in found]


def wide_equations(page):
    found = page.evaluate(EQUATIONS, [["left", "right"], -1])
    return [f"equation too wide: {text}" for text in found]


def cut_code(page):
    found = page.eval_on_selector_all(
        "article pre",
        "all => all.filter(e => e.scrollWidth > e.clientWidth).map(e => e.textContent)",
    )
    return [f"code cut off: {max(code.splitlines(), key=len)}" for code in found]

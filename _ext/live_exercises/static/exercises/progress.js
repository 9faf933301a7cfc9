// Say how each exercise stands, in the list on its own page and in the overview.
function showProgress() {
  const tally = (items) => {
    const solved = [...items].filter((item) => savedWork.get(item.dataset.number).solved);
    return `${solved.length} of ${items.length} solved`;
  };
  for (const list of document.querySelectorAll(".standings")) {
    for (const item of list.querySelectorAll("li")) {
      const { solved, tried } = savedWork.get(item.dataset.number);
      const [look, word] = solved ? ["correct", "solved"] : tried ? ["incomplete", "tried"] : ["not attempted", "not tried"];
      item.classList.toggle("solved", Boolean(solved));
      item.querySelector(".standing").replaceChildren(statusSign(look), word);
    }
    list.querySelector(".tally").textContent = tally(list.querySelectorAll("li"));
  }
  const everything = document.getElementById("everything");
  if (everything) everything.textContent = `In all, ${tally(document.querySelectorAll(".standings li"))}.`;
}

showProgress();
for (const event of ["work-changed", "storage", "pageshow"]) addEventListener(event, showProgress);

document.querySelector('[data-action="forget"]')?.addEventListener("click", () => {
  if (confirm("Forget every answer and all your code? This cannot be undone.")) savedWork.forget();
});

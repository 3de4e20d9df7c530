// Comforts only: the editor works without this script.
(() => {
  document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (event.target.matches(".is-preview") || (question && !confirm(question))) event.preventDefault();
  });

  // "Line 4" selects that line.
  document.addEventListener("click", (event) => {
    const number = Number(event.target.dataset?.line);
    if (!number) return;
    event.preventDefault();
    const source = document.getElementById("source");
    const lines = source.value.split("\n");
    const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
    source.closest("details").open = true;
    source.focus();
    source.setSelectionRange(start, start + (lines[number - 1] ?? "").length);
    source.scrollTop = (source.scrollHeight * (number - 3)) / lines.length;
  });
})();

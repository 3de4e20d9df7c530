// Comforts only. Buttons that need a script stay hidden without it.
(() => {
  for (const button of document.querySelectorAll("[data-print]")) {
    button.hidden = false;
    button.addEventListener("click", () => window.print());
  }

  for (const button of navigator.clipboard ? document.querySelectorAll("[data-copy]") : []) {
    button.hidden = false;
    button.addEventListener("click", async () => {
      await navigator.clipboard.writeText(button.dataset.copy);
      button.textContent = "Copied";
    });
  }

  // Choosing a candidate means not the whole group, and the other way round.
  document.addEventListener("change", ({ target }) => {
    const other = { members: "for_everyone", for_everyone: "members" }[target.name];
    if (!other || !target.checked) return;
    for (const box of target.form.querySelectorAll(`[name="${other}"]`)) box.checked = false;
  });
})();

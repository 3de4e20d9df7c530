// Comforts only: stepping, picking and card text all work without this script.
(() => {
  const boardOf = (node) => node.closest?.(".board");
  let folds = new Map();

  function showCurrentStop(root) {
    for (const current of root.querySelectorAll(".board-log [aria-current]")) {
      const list = current.parentElement;
      list.scrollTop = current.offsetTop - list.clientHeight / 2;
    }
  }

  // The keyboard reads a card by reaching it.
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".card > button[popovertarget]:focus-visible")) return;
    target.popoverTargetElement?.showPopover({ source: target });
  });
  document.addEventListener("focusout", ({ target, relatedTarget }) => {
    const sheet = target.matches(".card > button") && target.popoverTargetElement;
    if (sheet && relatedTarget && !sheet.contains(relatedTarget)) sheet.hidePopover();
  });

  // A step replaces the board; what was folded or unfolded stays so.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (!detail.target.matches(".board")) return;
    const all = detail.target.querySelectorAll("details[id]");
    folds = new Map([...all].map((each) => [each.id, each.open]));
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    for (const [id, open] of folds) document.getElementById(id)?.toggleAttribute("open", open);
    folds.clear();
    showCurrentStop(target);
  });

  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ target, detail }) => {
      if (!detail.explained) boardOf(target)?.querySelector(".step-failed")?.removeAttribute("hidden");
    });
  }

  showCurrentStop(document);
})();

// Comforts only: every tap is a form's button, and works without this script.
(() => {
  const MARGIN = 32;
  const byId = (id) => document.getElementById(id);
  let before = { folds: new Map(), value: null, top: 0, sheetTop: 0 };

  // A sheet that the server opened becomes modal, and closes as its own button would close it.
  function raiseSheet() {
    const sheet = document.querySelector("dialog.sheet[open]");
    if (!sheet || sheet.matches(":modal")) return sheet;
    const close = () => sheet.querySelector(".sheet-heading .button").click();
    sheet.close();
    sheet.showModal();
    sheet.addEventListener("cancel", (event) => (event.preventDefault(), close()));
    sheet.addEventListener("click", ({ target, clientX: x, clientY: y }) => {
      const box = sheet.getBoundingClientRect();
      if (target === sheet && (y < box.top || y > box.bottom || x < box.left || x > box.right)) close();
    });
    return sheet;
  }

  function bringClearOfTheDock(element) {
    if (!element) return;
    const { top, bottom } = element.getBoundingClientRect();
    const hidden = bottom + MARGIN - (innerHeight - byId("moves").offsetHeight);
    scrollBy(0, Math.min(Math.max(hidden, 0), top - MARGIN - (document.querySelector(".adding")?.offsetHeight ?? 0)));
  }

  function showWhatChanged(lab) {
    const again = [...lab.querySelectorAll(".offers button")].find((each) => each.value === before.value);
    const sheet = raiseSheet();
    scrollTo(0, before.top);
    if (sheet) {
      sheet.scrollTop = before.sheetTop;
      if (sheet.contains(again ?? null)) again.focus({ preventScroll: true });
      return;
    }
    const error = lab.querySelector("#text .notice.error, .errorlist");
    if (error) return error.scrollIntoView({ block: "center" });
    if (document.activeElement.closest(".ask")) return;
    const about = lab.dataset.about;
    if (about === "ruling") return byId("ruling").focus();
    byId("dock")?.focus({ preventScroll: true });
    const wanted = lab.querySelector(".is-aiming .marked-legal") ?? byId(`board-o${about.slice(1)}`);
    bringClearOfTheDock(wanted ?? lab.querySelector(".midline"));
  }

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "lab") return;
    before = {
      folds: new Map([...detail.target.querySelectorAll("details[id]")].map((each) => [each.id, each.open])),
      value: detail.requestConfig.triggeringEvent?.submitter?.value,
      top: scrollY,
      sheetTop: document.querySelector("dialog.sheet")?.scrollTop ?? 0,
    };
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id !== "lab") return;
    for (const [id, open] of before.folds) {
      if (!byId(id)?.querySelector(".notice.error, .errorlist")) byId(id)?.toggleAttribute("open", open);
    }
    showWhatChanged(target);
    byId("spoken").textContent = [...target.querySelectorAll("[data-spoken]")].map((each) => each.textContent).join(" ");
  });

  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) => {
      if (detail.explained) return;
      for (const notice of document.querySelectorAll(".not-sent")) notice.hidden = false;
    });
  }

  document.addEventListener("focusin", ({ target }) => target.id === "link" && target.select());
  if (location.hash === "#keep") byId("keep")?.setAttribute("open", "");
  raiseSheet();
})();

// Comforts only: the links and the slider's form work without this script.
(() => {
  const WAYS = { ArrowLeft: "previous", ArrowRight: "next" };
  const MOMENTS = { p: "previous", n: "next" };
  const byId = (id) => document.getElementById(id);

  document.addEventListener("keydown", (event) => {
    if (!byId("viewer") || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.target.closest("dialog")) return;
    const way = WAYS[event.key];
    if (way && !event.shiftKey) {
      // The slider counts each press, even while the last one's board is on its way.
      const slider = byId("slider");
      slider.stepUp(way === "next" ? 1 : -1);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    } else {
      const link = byId(way ? `move-turn-${way}` : `move-moment-${MOMENTS[event.key.toLowerCase()]}`);
      if (!link) return;
      link.click();
    }
    event.preventDefault();
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest(".move [aria-disabled]")) event.preventDefault();
  });

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (!byId("viewer")) return;
    byId("step-failed").hidden = true;
    if (!detail.requestConfig?.elt.matches(".slider")) byId("slider").value = byId("shown").dataset.at;
  });

  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail }) => {
      if (!detail.explained) byId("step-failed")?.removeAttribute("hidden");
    });
  }
})();

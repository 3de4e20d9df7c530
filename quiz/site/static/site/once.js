// A form that has been sent shows that it is working. The server sees to it that it is done once.
(() => {
  const IMPATIENT = 5000; // ms; after that, another tap may be for a request that was stopped
  let last = {};

  function rest() {
    for (const button of document.querySelectorAll(".is-working")) {
      button.classList.remove("is-working");
      button.removeAttribute("aria-busy");
    }
    last = {};
  }

  // On the window, so that a page's own script, or htmx, has had its say.
  window.addEventListener("submit", (event) => {
    const { target: form, submitter, timeStamp } = event;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    const button = submitter ?? form.querySelector("button");
    if (button === last.button && timeStamp - last.timeStamp < IMPATIENT) return event.preventDefault();
    rest();
    last = { button, timeStamp };
    button?.classList.add("is-working");
    button?.setAttribute("aria-busy", "true");
  });
  window.addEventListener("pageshow", rest);
})();

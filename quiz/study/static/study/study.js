// Comforts only: answering works without this script.
(() => {
  const isAnswer = ({ detail }) => detail.requestConfig?.elt?.id === "answer-form";

  function say(id) {
    for (const notice of document.querySelectorAll(".answer-failed")) notice.hidden = notice.id !== id;
    document.querySelector(`#${id} .button`).focus();
  }

  function countPicks() {
    const count = document.getElementById("pick-count");
    const picked = new FormData(document.getElementById("answer-form") ?? undefined).getAll("answer");
    if (count) count.textContent = picked.length ? `${picked.length} picked` : "Nothing picked yet";
  }

  // The form is left as it is, so the selection is kept and sending it again is safe.
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, (event) => {
      if (event.target.id !== "answer-form") return;
      const { explained, xhr: { status } } = event.detail;
      say(!explained && status >= 400 && status < 500 ? "answer-refused" : "answer-lost");
    });
  }

  document.addEventListener("htmx:afterSettle", (event) => {
    countPicks();
    if (!isAnswer(event)) return;
    // Reloading should show the result. htmx's own history would replace the whole body on Back.
    history.replaceState(null, "", event.detail.xhr.responseURL);
    const error = document.getElementById("answer-error");
    if (!error) window.scrollTo(0, 0);
    (error ?? document.getElementById("result"))?.focus();
  });

  document.addEventListener("change", () => {
    document.getElementById("answer-error")?.remove();
    countPicks();
  });
  countPicks();
})();

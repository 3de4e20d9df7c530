// Says whether what was typed is saved, tries again until it is, and sends it on leaving.
(() => {
  const form = document.getElementById("editor-form");
  if (!form) return;
  const status = document.getElementById("saving");
  const KEPT = `unsaved ${location.pathname}`;
  let [typed, sent, saved] = [0, 0, 0]; // counts of changes
  let leaving = false;
  let retry;

  function say(text, failed = false) {
    status.textContent = text;
    status.classList.toggle("is-failed", failed);
  }

  function send(text, options) {
    const body = new URLSearchParams(text);
    return fetch(location.pathname, { method: "POST", headers: vouchFor(body), body, ...options });
  }

  // The request may be too large, or too late, so the tab also keeps a copy for its next visit.
  function sendOnLeaving() {
    if (typed === saved) return;
    const text = new URLSearchParams(new FormData(form)).toString();
    sessionStorage.setItem(KEPT, text);
    if (!leaving) send(text, { keepalive: true }).catch(() => {});
  }

  async function sendWhatWasKept() {
    const text = sessionStorage.getItem(KEPT);
    const response = text && (await send(text).catch(() => null));
    if (!response?.ok && response?.status !== 409) return;
    sessionStorage.removeItem(KEPT);
    if (response.ok && !typed) location.reload();
  }

  form.addEventListener("input", () => {
    typed += 1;
    leaving = false;
    if (!status.matches(".is-failed")) say("Saving…");
  });
  form.addEventListener("submit", () => (leaving = true));
  form.addEventListener("htmx:beforeRequest", (event) => {
    if (leaving) event.preventDefault();
    sent = typed;
    clearTimeout(retry);
  });
  form.addEventListener("htmx:afterRequest", ({ detail: { successful, xhr } }) => {
    const tooLong = xhr.getResponseHeader("Not-Saved");
    if (tooLong) return say(`Not saved. ${tooLong}`, true);
    if (successful) {
      saved = sent;
      sessionStorage.removeItem(KEPT);
      return say(typed === saved ? "Saved" : "Saving…");
    }
    const isExplained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const isRefused = xhr.status >= 400 && xhr.status < 500;
    if (isExplained) say(`Not saved. ${xhr.responseText}`, true);
    else if (isRefused) say("Not saved. This draft has been published or discarded, or the page is out of date.", true);
    else say("Not saved yet. Check your connection; trying again…", true);
    if (!isRefused || xhr.status === 429) retry = setTimeout(htmx.trigger, 3000, form, "retry");
  });

  for (const chance of ["online", "focus"]) {
    window.addEventListener(chance, () => typed !== saved && htmx.trigger(form, "retry"));
  }
  document.addEventListener("visibilitychange", () => document.hidden && sendOnLeaving());
  window.addEventListener("pagehide", sendOnLeaving);
  window.addEventListener("beforeunload", (event) => {
    if (typed !== saved && !leaving && (status.matches(".is-failed") || !navigator.onLine)) event.preventDefault();
  });
  window.addEventListener("pageshow", () => {
    leaving = false;
    sendWhatWasKept();
  });
})();

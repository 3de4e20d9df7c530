// htmx shows nothing when a request is refused, so the reason goes in a notice over the page.
(() => {
  const notice = document.getElementById("refusal");
  const [words, logIn] = notice.children;

  function say(text, logInAt) {
    words.textContent = text;
    logIn.hidden = !logInAt;
    if (logInAt) logIn.href = logInAt;
    notice.showPopover(); // which puts it above an open dialog
  }

  document.addEventListener("htmx:beforeRequest", () => notice.hidePopover());
  notice.addEventListener("click", () => notice.hidePopover());

  // It marks the event as `explained`, so that a page doesn't blame the connection as well.
  document.addEventListener("htmx:responseError", ({ detail }) => {
    const { xhr } = detail;
    detail.explained = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    const logInAt = xhr.getResponseHeader("Log-In-At");
    // A form with `data-explains` shows the sentence itself.
    if (logInAt || (detail.explained && !detail.elt.matches("[data-explains]"))) say(xhr.responseText, logInAt);
  });

  // Given a page that lacks the part which it wants, htmx would swap that part for nothing.
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const wanted = detail.requestConfig.elt.closest("[hx-select]")?.getAttribute("hx-select");
    const asked = new URL(detail.pathInfo.finalRequestPath, location.href);
    if (!detail.shouldSwap || !wanted || new URL(detail.xhr.responseURL).pathname === asked.pathname) return;
    if (new DOMParser().parseFromString(detail.serverResponse, "text/html").querySelector(wanted)) return;
    detail.shouldSwap = false;
    say("This page is out of date. Reload it to see how things stand.");
  });
})();

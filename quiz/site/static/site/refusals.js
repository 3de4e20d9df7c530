// htmx shows nothing when a request is refused, so the reason goes in a notice over the page.
(() => {
  const notice = document.getElementById("refusal");

  document.addEventListener("htmx:beforeRequest", () => (notice.hidden = true));
  document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
    if (!xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return;
    notice.textContent = xhr.responseText;
    notice.hidden = false;
  });
  notice.addEventListener("click", () => (notice.hidden = true));
})();

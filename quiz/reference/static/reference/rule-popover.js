// Opens any rule link in place. Without this script, the link goes to the rule's page.
(() => {
  const popover = document.getElementById("rule-popover");
  const body = popover.querySelector(".rule-popover-body");
  let wanted;

  async function open(link) {
    wanted = link;
    let html = null;
    try {
      const response = await fetch(link.href, { headers: { "HX-Request": "true" } });
      if (response.ok || response.status === 404) html = await response.text();
    } catch {
      // Said below. Following the link instead would lose a half-made answer.
    }
    if (link !== wanted) return;
    if (html === null) {
      body.textContent = `Rule ${link.textContent} couldn’t be fetched. Check your connection and try again.`;
    } else {
      body.innerHTML = html;
    }
    popover.setAttribute("aria-label", `Rule ${link.textContent}`);
    if (!popover.open) popover.showModal();
    body.scrollTop = 0;
    body.focus();
  }

  document.addEventListener("click", (event) => {
    if (event.target === popover) return popover.close(); // the backdrop
    const link = event.target.closest("a.rule-link");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    open(link);
  });

  // Otherwise the Back button would return to a page with the rule still open.
  window.addEventListener("pagehide", () => popover.close());
})();

// Logging in, in any tab, replaces the CSRF cookie and so spoils the forms of the others. They send
// the new one, with whom they were drawn for, and the server decides: see quiz/site/tabs.py.
(() => {
  const TOKEN = "csrfmiddlewaretoken";
  const cookie = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  const atFirst = cookie();
  const renewed = () => (cookie() === atFirst ? undefined : cookie());
  const { user } = document.body.dataset;
  const sent = new WeakSet();

  // For any script that sends a form itself. Amends `fields`, and gives the headers to send.
  window.vouchFor = (fields) => {
    if (renewed() && fields.has(TOKEN)) {
      fields.set("drawn-with", fields.get(TOKEN)); // which tells this sending from the next
      fields.set(TOKEN, renewed());
    }
    return { "HX-Request": "true", "Drawn-For": user };
  };

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    Object.assign(detail.headers, vouchFor(detail.formData));
  });

  window.addEventListener("submit", ({ target: form, defaultPrevented }) => {
    // A second tap has to repeat the first exactly, even if that one logged in.
    if (defaultPrevented || sent.has(form) || !form.elements[TOKEN]) return;
    sent.add(form);
    if (!renewed()) return;
    for (const [name, value] of [["drawn-for", user], ["drawn-with", form.elements[TOKEN].value]]) {
      form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
    }
    form.elements[TOKEN].value = renewed();
  });
})();

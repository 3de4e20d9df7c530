// Saves each answer as it is given, and counts down. Without it, moving on saves the answer.
(() => {
  const clock = document.getElementById("clock");
  if (clock) {
    // From the server's count, since this device's own clock may be wrong.
    const end = Date.now() + clock.dataset.seconds * 1000;
    const two = (number) => String(number).padStart(2, "0");
    const tick = () => {
      const left = Math.max(0, Math.round((end - Date.now()) / 1000));
      const [hours, minutes] = [Math.floor(left / 3600), Math.floor(left / 60) % 60];
      if (hours < 24) clock.textContent = `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(left % 60)} left`;
      clock.classList.toggle("is-short", left < 120);
      if (Date.now() < end + 1500) setTimeout(tick, 500);
      else location.assign(clock.dataset.over);
    };
    tick();
  }

  const form = document.getElementById("exam-form");
  if (!form) return;
  const status = document.getElementById("saved");
  const here = form.querySelector(".numbers [aria-current]");
  const answerIn = (data) => JSON.stringify(data.getAll("answer").sort());
  const stored = document.getElementById("stored");
  let saved = stored && JSON.stringify(JSON.parse(stored.textContent).sort());
  let unsent = false;
  let sending = null;

  function say(text, failed = false) {
    status.textContent = text;
    status.classList.toggle("is-failed", failed);
  }

  // One request at a time, so that an older answer can't overtake a newer one.
  async function send() {
    while (unsent) {
      unsent = false;
      saved = null;
      const body = new URLSearchParams(new FormData(form));
      body.set("go", "stay");
      const options = { method: "POST", body, redirect: "manual", keepalive: true, signal: AbortSignal.timeout(10000) };
      const response = await fetch(form.action, options).catch(() => null);
      if (response?.status === 204) {
        saved = answerIn(body);
        here.classList.toggle("is-answered", body.has("answer"));
        if (!unsent) say(body.has("answer") ? "Saved" : "Answer cleared");
      } else if (response?.status === 409) {
        location.assign(form.dataset.over);
      } else if (response && response.status < 500) {
        say("Not saved: this page is out of date. Reload it.", true);
      } else {
        unsent = true;
        say("Not saved yet. Check your connection; trying again…", true);
        await new Promise((resume) => setTimeout(resume, 2000));
      }
    }
    sending = null;
  }

  form.addEventListener("change", () => {
    unsent = true;
    say("Saving…");
    sending ??= send();
  });

  let pressed = null;
  form.addEventListener("submit", (event) => {
    if (!sending) {
      // With nothing to save, moving on takes one request rather than two.
      const to = event.submitter?.name === "go" && event.submitter.value.replace("finish", "submit");
      if (!to || answerIn(new FormData(form)) !== saved) return;
      event.preventDefault();
      return location.assign(`../${to}/`);
    }
    event.preventDefault();
    pressed = event.submitter;
    sending.then(() => {
      if (pressed) setTimeout((button) => form.requestSubmit(button), 0, pressed);
      pressed = null;
    });
  });

  window.addEventListener("beforeunload", (event) => {
    if (sending && status.classList.contains("is-failed")) event.preventDefault();
  });
})();

// Saves each answer as it is given, and counts down. Without it, moving on saves the answer.
// The server keeps the time and ends the exam: a page on which nothing is done sends no answer.
(() => {
  const [SAVED, RELOAD, INVALID, LEAVE] = [204, 205, 400, 409];
  const byId = (id) => document.getElementById(id);
  const [form, clock, news, status] = ["exam-form", "clock", "exam-news", "saved"].map(byId);
  const exam = JSON.parse(byId("exam-state").textContent);
  const { number, fields } = form.dataset; // neither, on the page for handing in
  const names = fields?.split(" ") ?? [];

  let skew = exam.now - Date.now(); // this device's own clock may be wrong
  const now = () => Date.now() + skew;

  let leaving = false;
  function leave(page = "") {
    leaving = true;
    location.assign(exam.address + page);
  }

  const ask = (page, options) =>
    fetch(`${exam.address}${page}/`, { redirect: "manual", signal: AbortSignal.timeout(10000), ...options }).catch(() => null);

  function say(text, failed = false) {
    status.textContent = text;
    status.classList.toggle("is-failed", failed);
  }

  // An answer waits on the device until the server has it, so it outlives its page.
  const prefix = `exam ${exam.name} `;
  const waiting = () => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  const draftOf = (question) => JSON.parse(localStorage.getItem(prefix + question));
  const inputs = () => [...form.elements].filter((input) => names.includes(input.name));
  const isTick = (input) => input.type === "checkbox" || input.type === "radio";

  // What is in the fields can't be read, so the server should say why before the page is left.
  let unreadable = form.querySelector("[aria-invalid]") !== null;

  function note() {
    unreadable = false;
    const answer = [...new FormData(form)].filter(([name]) => names.includes(name));
    const given = (exam.stamps[number] = Math.max(now(), (exam.stamps[number] ?? 0) + 1));
    localStorage.setItem(prefix + number, JSON.stringify({ answer, given }));
    if (!status.classList.contains("is-failed")) say("Saving…");
    save();
  }

  function show({ answer, given }) {
    const values = new URLSearchParams(answer);
    const typed = Object.fromEntries(names.map((name) => [name, values.getAll(name)]));
    for (const input of inputs()) {
      if (isTick(input)) input.checked = values.has(input.name, input.value);
      else input.value = typed[input.name].shift() ?? "";
    }
    exam.stamps[number] = given;
    say("Saving…");
  }

  function mark(question, answer) {
    const has = (wanted) => answer.some(([name, value]) => value && (name === "guessed") === wanted);
    const [answered, guessed] = [has(false), has(false) && has(true)];
    const place = form.querySelector(`.numbers [value="${question}"]`);
    place?.classList.toggle("is-answered", answered);
    place?.classList.toggle("is-guessed", guessed);
    place?.setAttribute("aria-label", `Question ${question}, ${guessed ? "guessed" : answered ? "answered" : "not answered"}`);
    return answered;
  }

  // Whether everything was saved.
  async function sendAll() {
    for (let question; (question = waiting()[0]); ) {
      const { answer, given } = draftOf(question);
      const token = form.elements.csrfmiddlewaretoken.value;
      const body = new URLSearchParams([...answer, ["given", given], ["go", "stay"], ["csrfmiddlewaretoken", token]]);
      const response = await ask(question, { method: "POST", headers: vouchFor(body), body, keepalive: true });
      if (!response || response.status >= 500 || response.status === 429) {
        say("Not saved yet. Check your connection; trying again…", true);
        await new Promise((resume) => setTimeout(resume, 2000));
        continue;
      }
      const why = response.headers.get("Content-Type")?.startsWith("text/plain") && (await response.text());
      if (![SAVED, RELOAD, INVALID, LEAVE].includes(response.status)) {
        say(`Not saved yet. ${why || "This page is out of date: reload it."}`, true);
        return false;
      }
      if (draftOf(question)?.given > given) continue; // it was changed meanwhile
      localStorage.removeItem(prefix + question);
      if (response.status === SAVED) {
        const answered = mark(question, answer);
        if (question === number) say(answered ? "Saved" : "No answer");
        continue;
      }
      unreadable = question === number && response.status === INVALID && Boolean(why);
      if (unreadable) say(`Not saved yet. ${why}`, true);
      else if (response.status === INVALID) say(`Not saved: question ${question} doesn’t take that answer.`, true);
      else if (response.status === LEAVE) leave();
      else location.reload();
      return false;
    }
    return true;
  }

  let sending = null;
  const save = () => (sending ??= sendAll().finally(() => (sending = null)));

  form.addEventListener("input", ({ target }) => names.includes(target.name) && note());

  let pressed = null;
  form.addEventListener("submit", async (event) => {
    const isStep = event.submitter?.hasAttribute("formaction"); // through the board
    if (isStep || unreadable || (!number && !waiting().length)) return;
    event.preventDefault();
    pressed = event.submitter?.value || form.querySelector(".primary").value;
    if (await save()) leave(`${pressed || "submit"}/`);
    else if (unreadable) form.requestSubmit(event.submitter);
  });

  window.addEventListener("beforeunload", (event) => {
    if (!leaving && status.classList.contains("is-failed") && waiting().length) event.preventDefault();
  });

  let asked = Date.now();
  async function catchUp() {
    asked = Date.now();
    const response = await ask("clock");
    if (response?.status === LEAVE && !sending) return leave();
    const told = response?.ok && (await response.json().catch(() => null));
    if (!told) return;
    if (waiting().length) save(); // refused, perhaps, until they had logged in again
    skew = told.now - Date.now();
    if (exam.ends && (!told.ends || told.ends > exam.ends)) news.textContent = "You have been given more time.";
    exam.ends = told.ends;
    const isNews = (question) => told.stamps[question] > (exam.stamps[question] ?? 0);
    if (!sending && (number ? [number] : Object.keys(told.stamps)).some(isNews)) location.reload();
  }

  let wasShort = false;
  function tick() {
    const left = exam.ends ? Math.max(0, Math.ceil((exam.ends - now()) / 1000)) : Infinity;
    const two = (count) => String(count).padStart(2, "0");
    const [days, hours, minutes] = [86400, 3600, 60].map((each) => Math.floor(left / each));
    if (!exam.ends || !left) clock.textContent = exam.ends ? "Time is up" : "";
    else if (days > 1) clock.textContent = `${days} days left`;
    else clock.textContent = `${hours ? `${hours}:${two(minutes % 60)}` : minutes}:${two(left % 60)} left`;
    const isShort = clock.classList.toggle("is-short", left <= 120);
    if (isShort && !wasShort) news.textContent = "Two minutes or less are left.";
    wasShort = isShort;
    if (!leaving && !document.hidden && Date.now() - asked > (left ? 20000 : 2000)) catchUp();
  }
  tick();
  setInterval(tick, 500);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  window.addEventListener("online", catchUp);
  window.addEventListener("pageshow", () => (leaving = false));

  const isTouched = (input) => (isTick(input) ? input.checked !== input.defaultChecked : input.value !== (input.defaultValue ?? input.value));
  const draft = number && draftOf(number);
  if (inputs().some(isTouched)) note(); // before this script had arrived
  else if (draft?.given >= (exam.stamps[number] ?? 0)) show(draft);
  if (waiting().length) save().then((saved) => saved && !number && location.reload());
})();

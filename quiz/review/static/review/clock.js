// The server keeps the time. This counts it down, and hands in what is on the page when it ends.
(() => {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const end = Date.now() + clock.dataset.seconds * 1000;

  function tick() {
    const left = Math.max(0, Math.ceil((end - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
    if (left <= 120) {
      clock.classList.add("is-low");
      document.getElementById("clock-warning").textContent ||= "Two minutes or less are left.";
    }
    if (left) setTimeout(tick, 500);
    else document.getElementById("time-up").click();
  }
  tick();
})();

// Tells the server this device's time zone, and corrects a page that was written before it knew.
(() => {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  if (!timeZone) return;
  document.cookie = `zone=${timeZone}; path=/; max-age=31536000; samesite=lax`;

  const format = new Intl.DateTimeFormat("en-GB", {
    weekday: "short", day: "numeric", month: "short", year: "numeric",
    hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  for (const time of document.querySelectorAll("time[data-guessed-zone]")) {
    if (time.dataset.guessedZone !== timeZone) time.textContent = format.format(new Date(time.dateTime));
  }
})();

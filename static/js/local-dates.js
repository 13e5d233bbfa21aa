/** Puts each `<time data-shows>` into the reader's own time zone, from the UTC that it came in. */

/** @type {Record<string, Intl.DateTimeFormatOptions>} */
const FORMATS = {
  day: { day: "numeric", month: "short", year: "numeric" },
  month: { month: "short", year: "numeric" },
  moment: {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
    timeZoneName: "short",
  },
  time: { timeStyle: "short" },
};

function showLocalDates() {
  for (const time of document.querySelectorAll("time")) {
    const format = FORMATS[time.dataset.shows ?? ""];
    if (format) {
      time.textContent = new Date(time.dateTime).toLocaleString(
        document.documentElement.lang,
        format,
      );
    }
  }
}

showLocalDates();
document.addEventListener("htmx:afterSwap", showLocalDates);

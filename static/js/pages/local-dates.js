/** Puts each `<time data-shows>`, and a start time that is being set, into the reader's zone. */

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
  recent: { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" },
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

const field = document.querySelector("[data-set-for]");
if (field instanceof HTMLInputElement) {
  const moment = new Date(field.dataset.setFor ?? "");
  // A weekly tournament keeps its hour when the clocks change.
  const zoned = new Date(field.dataset.sameHourAs ?? moment);
  field.valueAsNumber = moment.setSeconds(0, 0) - zoned.getTimezoneOffset() * 60_000;
}

// The server is told the zone as it will be on that day.
document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  const typed = formData.get("starts_at");
  if (typed) formData.set("utc_offset", String(-new Date(String(typed)).getTimezoneOffset()));
});

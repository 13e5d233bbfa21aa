/** What a page says of today's puzzle stops being true at midnight, so it is then loaded afresh. */

const CHECK_EVERY_MS = 15_000;
/** Long enough to read how a puzzle went. */
const UNTOUCHED_MS = 60_000;

const seconds = document.querySelector("[data-day-ends-in]")?.getAttribute("data-day-ends-in");
// From the server's remaining time, so a device whose date is wrong does no harm.
const midnight = Date.now() + 1000 * Number(seconds);
let touchedAt = 0;

function check() {
  // Yesterday's may still be finished.
  const isSolving = document.querySelector(".table:not([data-phase=finished])");
  const isIdle = Date.now() - touchedAt > UNTOUCHED_MS && !isSolving;
  if (Date.now() > midnight && isIdle && !document.hidden) location.reload();
}

for (const type of ["pointerdown", "keydown"]) {
  addEventListener(type, () => {
    touchedAt = Date.now();
  });
}
setInterval(check, CHECK_EVERY_MS);
document.addEventListener("visibilitychange", check);

/** What a tournament's page works out for itself: the reader's own line, and the countdown. */

import { format, gettext, ngettext } from "../lib/i18n.js";

const TICK_MS = 250;

const progress = () => /** @type {HTMLElement} */ (document.getElementById("progress"));

/** The standings are the same for every reader, so each page marks its own line. */
function markOwnSide() {
  for (const line of document.querySelectorAll(`[data-side="${progress().dataset.ownSide}"]`)) {
    line.setAttribute("aria-current", "true");
  }
}

/** It runs from the server's remaining time, so the device's date plays no part. */
let shownAt = performance.now();

function countDown() {
  const timer = progress().querySelector("[data-seconds]");
  if (!timer) return;
  const gone = (performance.now() - shownAt) / 1000;
  const count = Math.ceil(Number(timer.getAttribute("data-seconds")) - gone);
  const text = ngettext("It begins in %(count)s second.", "It begins in %(count)s seconds.", count);
  timer.textContent = count > 0 ? format(text, { count }) : gettext("It is about to begin.");
}

function show() {
  shownAt = performance.now();
  markOwnSide();
  countDown();
}

document.addEventListener("htmx:afterSwap", show);
setInterval(countDown, TICK_MS);
show();

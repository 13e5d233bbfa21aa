/** Keeps a tournament's page, or its big screen, up to date. */

import { format, gettext, ngettext } from "../i18n.js";
import { gistOf } from "../lobby/banner.js";
import { connect } from "../socket.js";

const TICK_MS = 250;

const progress = () => /** @type {HTMLElement} */ (document.getElementById("progress"));

/** What each part said when it came, before anyone pressed Copy in it. */
const gists = new Map(
  [...document.querySelectorAll("[data-steady]")].map((part) => [part.id, gistOf(part)]),
);

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  const { id } = detail.target;
  if (!gists.has(id)) return;
  const gist = gistOf(detail.fragment.firstElementChild);
  detail.shouldSwap = gist !== gists.get(id);
  gists.set(id, gist);
});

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

let latest = 0;
connect(document.querySelector("[data-socket]")?.getAttribute("data-socket") ?? "", {
  // After a beat too, so that a fetch which failed is tried again.
  onMessage(message) {
    if (message.type === "tournament") latest = message.revision;
    if (latest > Number(progress().dataset.revision)) {
      document.body.dispatchEvent(new Event("lobby:changed"));
    }
  },
});

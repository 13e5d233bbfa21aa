/**
 * Keeps a page true while it is open, and takes a waiting player to their match.
 *
 * A part of the page names its topics in `data-topics`. When one changes, that part gets a `stale`
 * event, which htmx answers by fetching it again.
 */

import { loadOptions } from "../device/options.js";
import { createSound } from "../device/sound.js";
import { expectsTurns } from "../device/waiting-turns.js";
import { gettext } from "../lib/i18n.js";
import { Socket } from "../lib/socket.js";
import { onAccountChange, reloadWithNewCookies } from "../lib/tabs.js";
import { addToTitle } from "../lib/title.js";
import { loadHtmx } from "./swapping.js";

/** Leaving the page would cut the chime short. */
const CHIME_MS = 600;

const settings = /** @type {HTMLTemplateElement} */ (document.querySelector("[data-drawn-at]"));
const { drawnAt = "" } = settings.dataset;
const htmx = settings.content.querySelector("script")?.getAttribute("src") ?? "";
const parts = () => [...document.querySelectorAll("[data-topics]")];
const topicsOf = (/** @type {Element} */ part) =>
  part.getAttribute("data-topics")?.split(" ") ?? [];

/** A fetch that failed is tried at the next message. @type {Set<Element>} */
const stale = new Set();

/** A hidden page asks for nothing but its count of turns, which shows in the tab. */
const due = () =>
  [...stale].filter((part) => !document.hidden || (part.id === "banner" && expectsTurns()));

async function refresh() {
  if (due().length === 0 || !(await loadHtmx(htmx))) return;
  for (const part of due()) {
    stale.delete(part);
    part.dispatchEvent(new Event("stale"));
  }
}

document.addEventListener("visibilitychange", refresh);
document.addEventListener("htmx:configRequest", (event) => {
  const { elt, parameters } = /** @type {CustomEvent} */ (event).detail;
  // Or the server would take a guest to be back, and end any link to their seat.
  if (document.hidden) parameters.hidden = "true";
  // A rematch changes the address with no new page.
  if (elt.id === "banner") parameters.on = location.pathname + location.search;
});
document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, successful, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (elt.dataset.topics && !successful && xhr.status !== 404) stale.add(elt);
});

const sound = createSound(() => loadOptions().sound);
let called = false;

/**
 * The chime is played here, where the player has clicked: the next page may not be allowed sound.
 * @param {string} url
 */
async function goToMatch(url) {
  if (called || url === location.pathname) return;
  called = true;
  addToTitle({ alert: `🔔 ${gettext("Your match is starting")}` });
  const heard = await sound.wakeAndPlay("called");
  setTimeout(
    () => {
      // Meanwhile the page may have become that match, if it is a rematch.
      called = url !== location.pathname;
      if (called) location.assign(url);
    },
    heard ? CHIME_MS : 0,
  );
}

// The Back button may bring this page back as it was left.
window.addEventListener("pageshow", () => {
  called = false;
});

let hasWaited = false;

/** Someone who is waiting for nothing is told of a match, but never taken from their page. */
function expectsMatch() {
  hasWaited ||= Boolean(document.querySelector(".lobby, .waiting, [data-waiting], [data-entered]"));
  return hasWaited;
}

const shared = new Set(parts().flatMap(topicsOf));
shared.delete("player");
const query = new URLSearchParams([
  ["since", drawnAt],
  ...[...shared].map((one) => ["topic", one]),
]);

/** Elsewhere a reload could lose what was typed, or a place in a replay. */
const startAfresh = () => shared.size > 0 && reloadWithNewCookies();

/** @type {ConstructorParameters<typeof Socket>[1]} */
const handlers = {
  onMessage({ type, topic, url }) {
    if (expectsMatch() && type === "match") goToMatch(url);
    for (const part of parts()) {
      if (type === "changed" && topicsOf(part).includes(topic)) stale.add(part);
    }
    refresh();
  },
  onSignedOut: startAfresh,
};
const socket = new Socket(`/ws/pages/?${query}`, handlers);
if (shared.size > 0) onAccountChange(() => location.reload());

/** It hears of turns while the other rests, and is not taken for being on the site. */
let hiddenSocket = /** @type {Socket | null} */ (null);

function restIfHidden() {
  const rests = document.hidden && !expectsMatch();
  const counts = rests && expectsTurns();
  socket.rest(rests);
  if (counts) hiddenSocket ??= new Socket(`/ws/pages/?since=${drawnAt}&hidden=true`, handlers);
  hiddenSocket?.rest(!counts);
}
document.addEventListener("visibilitychange", restIfHidden);
restIfHidden();

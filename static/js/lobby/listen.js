/** Keeps a waiting player's table listed, takes them to their match, and shows challenges. */

import { gettext } from "../i18n.js";
import { connect } from "../socket.js";
import { storedOption } from "../table/options.js";
import { createSound } from "../table/sound.js";
import { refreshBanner } from "./banner.js";

/** A busy lobby changes many times a second, which is more than anyone can read or aim at. */
const REFRESH_GAP_MS = 700;
/** Leaving the page would cut the chime short. */
const CHIME_MS = 600;

const sound = createSound({ get: storedOption });
let called = false;
let refreshedAt = Number.NEGATIVE_INFINITY;
let pending = 0;

function refresh() {
  if (pending) return;
  pending = window.setTimeout(
    () => {
      pending = 0;
      refreshedAt = performance.now();
      document.body.dispatchEvent(new Event("lobby:changed"));
      refreshBanner();
    },
    Math.max(0, refreshedAt + REFRESH_GAP_MS - performance.now()),
  );
}

/**
 * The chime is played here, where the player has clicked: the next page may not be allowed sound.
 * @param {string} url
 */
async function goToMatch(url) {
  if (called || url === location.pathname) return;
  called = true;
  document.title = `🔔 ${gettext("Your match is starting")}`;
  const heard = await sound.wakeAndPlay("called");
  setTimeout(() => location.assign(url), heard ? CHIME_MS : 0);
}

// The Back button may bring this page back as it was left.
window.addEventListener("pageshow", () => {
  called = false;
});

if (document.querySelector(".lobby, .waiting, [data-waiting]")) {
  connect("/ws/lobby/", {
    onMessage(message) {
      if (["tables", "challenges", "notices"].includes(message.type)) refresh();
      if (message.type === "match") goToMatch(message.url);
    },
  });
} else {
  // Someone who is waiting for nothing is told, but never taken from the page that they are on.
  const isEntered = () => document.querySelector("[data-entered]") !== null;
  const socket = connect("/ws/lobby/?personal", {
    onMessage(message) {
      if (message.type === "match" && isEntered()) goToMatch(message.url);
      else if (message.type !== "beat") refreshBanner();
    },
    onSignedOut: () => {},
  });
  const restIfHidden = () => socket.rest(document.hidden && !isEntered());
  document.addEventListener("visibilitychange", restIfHidden);
  restIfHidden();
}

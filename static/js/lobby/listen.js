/** Keeps a waiting player's table listed, and takes them to their match. */

import { connect } from "../socket.js";

/** A busy lobby changes many times a second, which is more than anyone can read or aim at. */
const REFRESH_GAP_MS = 700;

let refreshedAt = Number.NEGATIVE_INFINITY;
let pending = 0;

function refresh() {
  if (pending) return;
  pending = window.setTimeout(
    () => {
      pending = 0;
      refreshedAt = performance.now();
      document.body.dispatchEvent(new Event("lobby:changed"));
    },
    Math.max(0, refreshedAt + REFRESH_GAP_MS - performance.now()),
  );
}

connect("/ws/lobby/", {
  onMessage(message) {
    if (message.type === "tables") refresh();
    if (message.type === "match" && message.url !== location.pathname) location.assign(message.url);
  },
  onStatus(status) {
    if (status === "signed-out") location.reload();
  },
});

/** Keeps the screen on while a match is being played. */

import { isOver } from "./moves.js";

/** @import {State} from "./types.js" */

/** A match with no clock can stand open for days, and must not drain a battery meanwhile. */
const IDLE_MS = 10 * 60_000;

/** @returns {(state: State) => void} */
export function createWakeLock() {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  /** @type {State | null} */
  let latest = null;
  let timer = 0;

  function release() {
    lock?.then((held) => held?.release());
    lock = null;
  }

  function renew() {
    clearTimeout(timer);
    if (!latest || isOver(latest) || document.hidden) return release();
    // There is none without HTTPS, and a device that is saving power refuses.
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    timer = window.setTimeout(release, IDLE_MS);
  }

  document.addEventListener("visibilitychange", renew);

  return (state) => {
    const hasMoved = state.version !== latest?.version;
    latest = state;
    if (hasMoved) renew();
  };
}

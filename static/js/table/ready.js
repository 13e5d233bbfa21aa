/** Tells the server when this player is ready for a deal. Only a visible page ever says so. */

import { isSeated } from "./moves.js";

/** @import {State} from "./types.js" */

const SUMMARY_MS = 8000;

/** @param {(round: number) => boolean} send says so, if it can */
export function createReadiness(send) {
  /** @type {State | null} */
  let state = null;
  /** The latest round that the player is willing to start, and the latest that the server heard. */
  let willing = 1;
  let sent = 0;
  let timed = 0;

  function sendIfDue() {
    if (state?.phase !== "waiting" || !isSeated(state) || document.hidden) return;
    const { round } = state;
    if (round <= willing && round !== sent && send(round)) sent = round;
  }

  /** @param {number} round */
  function allow(round) {
    willing = Math.max(willing, round);
    sendIfDue();
  }

  document.addEventListener("visibilitychange", sendIfDue);

  return {
    /** @param {State} next a state from the socket, never the one embedded in the page */
    update(next) {
      state = next;
      if (next.phase === "waiting" && next.kind !== "practice" && timed !== next.round) {
        timed = next.round;
        setTimeout(() => allow(next.round), SUMMARY_MS);
      }
      sendIfDue();
    },
    /** The player pressed Continue. */
    allow,
    /** What was sent may never have arrived, so say it again after the next state. */
    disconnected() {
      state = null;
      sent = 0;
    },
  };
}

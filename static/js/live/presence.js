/** Whether the player is there: ready for a deal, away with the page open, or in front of it. */

import { dialog } from "../lib/dom.js";
import { later, listen } from "../lib/lifetime.js";
import { isOver, isSeated, waitsForPlayers } from "../state/queries.js";

/** @import {State} from "../state/types.js" */

const SUMMARY_MS = 8000;
/** After this long with its page hidden, a player is away from a match with no clock. */
const AWAY_MS = 30_000;
/** The close code that says so, so that the server does not wait as long again. */
const HIDDEN = 4410;
/** A match with no clock can stand open for days, and must not drain a battery meanwhile. */
const IDLE_MS = 10 * 60_000;

/**
 * Tells the server when this player is ready for a deal. Only a visible page ever says so.
 * @param {(round: number) => boolean} send says so, if it can
 */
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

  listen(document, "visibilitychange", sendIfDue);

  return {
    /** @param {State} next a state from the socket, never the one embedded in the page */
    update(next) {
      state = next;
      // Only where a clock keeps people to time does a summary close by itself.
      const isHurried = next.clocked && next.kind !== "practice";
      if (next.phase === "waiting" && isHurried && timed !== next.round) {
        timed = next.round;
        later(() => allow(next.round), SUMMARY_MS);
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

/**
 * When a player counts as away with the page still open. A lone player's clock waits while it is
 * hidden or the rules are open, and a hidden page must not hold up friends for good.
 * @param {(paused: boolean, closeCode?: number) => void} setPaused may be told the same thing twice
 */
export function createPause(setPaused) {
  const notice = dialog("pause-dialog");
  let canPause = false;
  let mayBeAway = false;
  let timer = 0;

  function decide() {
    if (mayBeAway && document.hidden) {
      timer ||= later(() => setPaused(true, HIDDEN), AWAY_MS);
      return;
    }
    clearTimeout(timer);
    timer = 0;
    setPaused(canPause && (document.hidden || notice.open));
  }

  // The rules may open in a window beside this one, which then stays visible.
  for (const link of document.querySelectorAll("[data-rules]")) {
    link.addEventListener("click", () => {
      if (canPause) notice.showModal();
      decide();
    });
  }
  notice.addEventListener("close", decide);
  listen(document, "visibilitychange", () => {
    if (!document.hidden) notice.close();
    decide();
  });

  return {
    /** @param {State} state */
    update(state) {
      canPause =
        state.kind === "practice" && state.clocked && state.seat !== null && !isOver(state);
      // A result that comes while the page is hidden has yet to be seen.
      mayBeAway = waitsForPlayers(state) && state.seat !== null && (!isOver(state) || timer !== 0);
      decide();
    },
  };
}

/** Keeps the screen on while a match is being played. @returns {(state: State) => void} */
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
    timer = later(release, IDLE_MS);
  }

  listen(document, "visibilitychange", renew);

  return (state) => {
    const hasMoved = state.version !== latest?.version;
    latest = state;
    if (hasMoved) renew();
  };
}

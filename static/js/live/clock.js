/** The countdown. It runs from the server's remaining time, so the device's date plays no part. */

import { main, part, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { later, repeat } from "../lib/lifetime.js";
import { addToTitle } from "../lib/title.js";
import { isMyTurn, isOver } from "../state/queries.js";

/** @import {State} from "../state/types.js" */

/** @typedef {ReturnType<typeof createClock>} Clock */

const LOW_MS = 5000;
const TICK_MS = 200;
const CALL_MS = 4000;
/** A private match waits for good, and must not chime for as long. */
const CALL_FOR_MS = 30_000;

/**
 * @param {{onLow: () => void, onCall: () => void, onTick: (state: State) => void}} handlers `onLow`
 *   is for the viewer's own turn; `onCall` repeats while a new match waits for them to look here
 */
export function createClock({ onLow, onCall, onTick }) {
  const clock = part("clock");
  const dials = [clock, part("seats")];
  /** @type {State | null} */
  let state = null;
  let received = 0;
  let warned = false;
  let lowTimer = 0;

  /** @param {number | null | undefined} atReceipt in milliseconds */
  const left = (atReceipt) =>
    typeof atReceipt === "number" ? Math.max(0, atReceipt - (performance.now() - received)) : null;

  /** @param {number | null | undefined} atReceipt */
  function secondsOf(atReceipt) {
    const ms = left(atReceipt);
    return ms === null ? null : Math.ceil(ms / 1000);
  }

  function tick() {
    if (!state) return;
    const ms = left(state.remaining_ms);
    const seconds = secondsOf(state.remaining_ms);
    const low = isMyTurn(state) && ms !== null && ms <= LOW_MS;
    clock.hidden = ms === null;
    const share = ms === null ? 1 : ms / 1000 / (state.turn_seconds ?? 1);
    for (const dial of dials) dial.style.setProperty("--left", String(Math.min(1, share)));
    setText(clock, String(seconds ?? ""));
    main().classList.toggle("is-low", low);
    if (low && !warned) onLow();
    warned = low;
    addToTitle({ alert: tabAlert(state, low ? seconds : null) });
    onTick(state);
  }

  repeat(tick, TICK_MS);
  repeat(() => {
    if (state && isCalled(state) && performance.now() - received < CALL_FOR_MS) onCall();
  }, CALL_MS);

  return {
    secondsOf,
    secondsLeft: () => secondsOf(state?.remaining_ms),
    /** @param {State} next */
    update(next) {
      state = next;
      received = performance.now();
      // A background tab slows a repeating timer far more than a single one.
      clearTimeout(lowTimer);
      if (next.remaining_ms) lowTimer = later(tick, next.remaining_ms - LOW_MS + 20);
      tick();
    },
  };
}

/** A match against people is waiting for its first deal. @param {State} state */
function isCalled({ phase, kind, seat, table }) {
  return (
    document.hidden &&
    phase === "waiting" &&
    table.round === 0 &&
    seat !== null &&
    kind !== "practice"
  );
}

/**
 * @param {State} state
 * @param {number | null} lowSeconds
 */
function tabAlert(state, lowSeconds) {
  if (isMyTurn(state)) {
    const sign = lowSeconds === null ? "●" : `⏰ ${lowSeconds}`;
    return `${sign} ${gettext("Your turn")}`;
  }
  if (isCalled(state)) {
    const blink = Math.floor(performance.now() / 1000) % 2 ? "🔔" : "●";
    return `${blink} ${gettext("Your match is starting")}`;
  }
  const awaited = state.seat !== null && !isOver(state) && state.turn === null;
  return awaited && document.hidden ? `● ${gettext("Ready to deal")}` : "";
}

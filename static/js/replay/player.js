/** Which position is wanted, and playing on from it. */

import { createRounds } from "./rounds.js";

/** @import {State} from "../table/types.js" */
/** @import {Outline} from "./types.js" */

/** @typedef {ReturnType<typeof createPlayer>} Player */

const MOVE_MS = 1000;
const SUMMARY_MS = 3000;
/** The next round is fetched this many positions before it is needed. */
const LOOK_AHEAD = 5;
/** A drag fetches the round that it rests on, and not each one that it crosses. */
const REST_MS = 80;

/**
 * @param {string} url the replay's
 * @param {Outline} outline
 * @param {object} handlers
 * @param {() => void} handlers.onChange the position wanted has changed, or playing has
 * @param {(state: State, round: State[]) => void} handlers.onArrive
 * @param {() => void} handlers.onFailure
 */
export function createPlayer(url, outline, { onChange, onArrive, onFailure }) {
  const { deals, last } = outline;
  const [first] = deals;
  const rounds = createRounds(url, outline);
  let position = first;
  /** @type {number | null} */
  let shown = null;
  let playing = false;
  let timer = 0;

  /** @param {number} wanted */
  function seek(wanted) {
    clearTimeout(timer);
    position = Math.max(first, Math.min(wanted, last));
    if (position === last) playing = false;
    onChange();
    if (shown === null || rounds.has(position)) arrive();
    else timer = window.setTimeout(arrive, REST_MS);
  }

  async function arrive() {
    const wanted = position;
    const round = await rounds.around(wanted).catch(() => null);
    if (wanted !== position) return;
    if (round === null) {
      [position, playing] = [shown ?? position, false];
      onChange();
      return onFailure();
    }
    const state = round[wanted - round[0].version];
    if (shown !== wanted) onArrive(state, round);
    shown = wanted;
    rounds.around(wanted + LOOK_AHEAD);
    clearTimeout(timer);
    const pause = state.turn === null ? SUMMARY_MS : MOVE_MS;
    if (playing) timer = window.setTimeout(() => seek(position + 1), pause);
  }

  /** @param {number} wanted */
  function goTo(wanted) {
    playing = false;
    seek(wanted);
  }

  return {
    goTo,
    position: () => position,
    isPlaying: () => playing,
    /** @param {number} by */
    step: (by) => goTo(position + by),
    previousRound: () => goTo(deals.filter((deal) => deal < position).at(-1) ?? first),
    nextRound: () => goTo(deals.find((deal) => deal > position) ?? last),
    toggle() {
      if (playing) return goTo(position);
      playing = true;
      seek(position === last ? first : position + 1);
    },
  };
}

/** This browser's part in the fair deal, from the seed to the verdict. */

import { onPress } from "../lib/dom.js";
import { createChecks } from "./checks.js";
import { createWitness } from "./witness.js";

/** @import {State} from "../state/types.js" */

/** For a match in play. @param {string} match */
export function createFairDeal(match) {
  const witness = createWitness(match);
  /** @type {{seat: number | null, round: number}} */
  let shown = { seat: null, round: 0 };
  const checks = createChecks(match, witness.of, () => shown.seat);

  return {
    noteDeal: witness.noteDeal,
    seedFor: witness.seedFor,

    /**
     * After the site has gone back to an earlier position, what was seen since can't be checked.
     * @param {number} first the round that it went back to
     */
    forgetFrom(first) {
      for (let round = first; round <= shown.round + 1; round++) {
        witness.forget(round);
        checks.forget(round);
      }
      shown.round = 0;
      checks.mark(null);
    },

    /** @param {State} state from the server, never one with a move laid ahead of it */
    update(state) {
      const { seat, phase } = state;
      const { round } = state.table;
      if (seat === null) return;
      witness.observe(state);
      // A dropped connection can skip a round's end, but must not skip its check.
      if (shown.round > 0 && round !== shown.round) checks.judge(shown.round);
      shown = { seat, round };
      const isOver = round > 0 && phase !== "playing";
      checks.offer(isOver ? round : round - 1);
      checks.mark(isOver ? round : null);
    },
  };
}

/**
 * For a replay, which checks each round that it shows against what was stored during the match.
 * @param {State} first
 * @param {number} rounds
 * @returns {(state: State) => void} to be given each position shown
 */
export function checkPastDeals({ id, seat, table }, rounds) {
  const checks = createChecks(id, createWitness(id).of, () => seat);
  let shown = table.round;
  checks.offer(rounds);
  onPress({ "check-deal": () => checks.open(shown) });
  return (state) => {
    shown = state.table.round;
    if (seat !== null) checks.mark(shown);
  };
}

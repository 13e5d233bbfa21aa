/** The match's positions, fetched a round at a time. */

import { withNames } from "../table/names.js";

/** @import {State} from "../table/types.js" */
/** @import {Outline} from "./types.js" */

const TIMEOUT_MS = 20000;

/**
 * @param {string} url the replay's
 * @param {Outline} outline
 */
export function createRounds(url, { deals }) {
  /** @type {Map<number, Promise<State[]>>} */
  const rounds = new Map();

  /** @param {number} position */
  const roundOf = (position) => deals.filter((deal) => deal <= position).length;

  /**
   * @param {number} round
   * @returns {Promise<State[]>}
   */
  async function download(round) {
    const response = await fetch(`${url}${round}/`, { signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (!response.ok) throw new Error(`Round ${round} was answered with ${response.status}`);
    return (await response.json()).states.map(withNames);
  }

  return {
    /** Whether a position's round is here or on its way. @param {number} position */
    has: (position) => rounds.has(roundOf(position)),
    /**
     * Every state of the round that holds a position. One that failed is fetched again.
     * @param {number} position
     */
    around(position) {
      const round = roundOf(position);
      const states = rounds.get(round) ?? download(round);
      rounds.set(round, states);
      states.catch(() => rounds.delete(round));
      return states;
    },
  };
}

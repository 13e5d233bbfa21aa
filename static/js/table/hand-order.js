/** The arrangement that a player gave their hand, remembered for their last few matches. */

import { load, save } from "../storage.js";

/** @import {Arrangement} from "./arrangement.js" */
/** @import {State} from "./types.js" */

const KEY = "dominoes.hands";
const MATCHES_KEPT = 8;

/** @returns {Record<string, unknown>[]} */
function storedHands() {
  const { hands } = Object(load(KEY));
  return Array.isArray(hands) ? hands.map(Object) : [];
}

/** @param {unknown} stored */
const asList = (stored) => (Array.isArray(stored) ? stored : []);

/**
 * @param {State} state
 * @returns {Arrangement}
 */
export function loadArrangement({ id, table }) {
  const { tiles, planned, flipped } =
    storedHands().find(({ match, round }) => match === id && round === table.round) ?? {};
  return { tiles: asList(tiles), planned: asList(planned), flipped: asList(flipped) };
}

/**
 * @param {State} state
 * @param {Arrangement} arrangement
 */
export function saveArrangement({ id, table }, arrangement) {
  const others = storedHands().filter(({ match }) => match !== id);
  const hands = [{ match: id, round: table.round, ...arrangement }, ...others];
  save(KEY, { format: 1, hands: hands.slice(0, MATCHES_KEPT) });
}

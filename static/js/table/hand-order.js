/** The order that a player gave their hand, remembered for their last few matches. */

import { load, save } from "../storage.js";

/** @import {State} from "./types.js" */

const KEY = "dominoes.hands";
const MATCHES_KEPT = 8;

/** @returns {{match?: unknown, round?: unknown, tiles?: unknown}[]} */
function storedHands() {
  const { hands } = Object(load(KEY));
  return Array.isArray(hands) ? hands.map(Object) : [];
}

/**
 * @param {State} state
 * @returns {unknown[]}
 */
export function loadOrder({ id, table }) {
  const tiles = storedHands().find(
    ({ match, round }) => match === id && round === table.round,
  )?.tiles;
  return Array.isArray(tiles) ? tiles : [];
}

/**
 * @param {State} state
 * @param {string[]} tiles
 */
export function saveOrder({ id, table }, tiles) {
  const others = storedHands().filter(({ match }) => match !== id);
  const hands = [{ match: id, round: table.round, tiles }, ...others].slice(0, MATCHES_KEPT);
  save(KEY, { format: 1, hands });
}

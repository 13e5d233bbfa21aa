/** How a player has laid their hand out, which is remembered for their last few matches. */

import { load, save } from "../../lib/storage.js";
import { halvesOf } from "../../tiles/tile.js";

/** @import {State} from "../../state/types.js" */

/**
 * Each list may hold tiles that have since been played and, having been stored, anything else.
 * @typedef {object} Arrangement
 * @property {unknown[]} tiles in order
 * @property {unknown[]} planned those that lie in the upper row
 * @property {unknown[]} flipped those that have their low half first
 */

const KEY = "dominoes.hands";
const MATCHES_KEPT = 8;

/**
 * A hand in the player's own order, with tiles that the order doesn't know at the end.
 * @param {string[]} hand
 * @param {unknown[]} order
 */
export function inOrder(hand, order) {
  /** @param {string} tile */
  const rank = (tile) => (order.includes(tile) ? order.indexOf(tile) : order.length);
  return [...hand].sort((a, b) => rank(a) - rank(b));
}

/**
 * @param {string[]} hand
 * @param {Arrangement} arrangement
 */
export function rowsOf(hand, { tiles, planned }) {
  const ordered = inOrder(hand, tiles);
  return {
    plan: ordered.filter((tile) => planned.includes(tile)),
    rest: ordered.filter((tile) => !planned.includes(tile)),
  };
}

/**
 * @param {string} tile
 * @param {Arrangement} arrangement
 * @returns {[number, number]}
 */
export function facesOf(tile, { flipped }) {
  const [high, low] = halvesOf(tile);
  return flipped.includes(tile) ? [low, high] : [high, low];
}

/** @type {(list: unknown[], tile: string, isIn: boolean) => unknown[]} */
const including = (list, tile, isIn) => [
  ...list.filter((other) => other !== tile),
  ...(isIn ? [tile] : []),
];

/** @type {(arrangement: Arrangement, tile: string) => Arrangement} */
export const withFlip = (arrangement, tile) => ({
  ...arrangement,
  flipped: including(arrangement.flipped, tile, !arrangement.flipped.includes(tile)),
});

/**
 * Put a tile in a row. One that joins the plan turns to match what is before it, if it can.
 * @param {Arrangement} arrangement
 * @param {string[]} hand
 * @param {{tile: string, row: "plan" | "rest", index: number}} move
 * @param {number} [start] the number that the plan starts from
 * @returns {Arrangement}
 */
export function withMove(arrangement, hand, { tile, row, index }, start) {
  const rows = rowsOf(
    hand.filter((other) => other !== tile),
    arrangement,
  );
  rows[row].splice(Math.max(0, index), 0, tile);
  const next = { ...arrangement, tiles: [...rows.plan, ...rows.rest], planned: rows.plan };
  if (row === "rest" || arrangement.planned.includes(tile)) return next;
  const before = rows.plan[rows.plan.indexOf(tile) - 1];
  const open = before ? facesOf(before, next)[1] : start;
  return facesOf(tile, next)[1] === open ? withFlip(next, tile) : next;
}

/**
 * Sorted by number, highest first; or by weight, if it is already sorted by number.
 * @param {string[]} tiles
 */
export function sorted(tiles) {
  const byNumber = [...tiles].sort((a, b) => {
    const [first, second] = [halvesOf(a), halvesOf(b)];
    return second[0] - first[0] || second[1] - first[1];
  });
  if (byNumber.join() !== tiles.join()) return { tiles: byNumber, byWeight: false };
  /** @param {string} tile */
  const weight = (tile) => halvesOf(tile)[0] + halvesOf(tile)[1];
  return { tiles: byNumber.sort((a, b) => weight(b) - weight(a)), byWeight: true };
}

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

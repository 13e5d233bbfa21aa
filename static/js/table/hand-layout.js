/** The order and size of the tiles in a hand. Pure. */

import { halvesOf } from "../tile.js";
import { TOUCH_TARGET } from "./layout.js";

/** @import {Space} from "./types.js" */

const SMALLEST_HALF = 22;

/**
 * The largest upright tiles that fit, each in a cell that a finger can hit.
 * @param {number} count
 * @param {Space} room
 * @param {number} largest the side of a half that is never exceeded
 */
export function fitHand(count, room, largest) {
  for (let half = largest; ; half -= 1) {
    const width = Math.max(TOUCH_TARGET, Math.round(half * 1.16));
    const height = 2 * half + Math.round(half / 3);
    const rows = Math.ceil(count / Math.max(1, Math.floor(room.width / width)));
    const fits = rows * height <= room.height;
    if (fits || half <= SMALLEST_HALF) {
      return { half, width, height, columns: Math.ceil(count / Math.max(1, rows)), fits };
    }
  }
}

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

/**
 * @param {string[]} tiles
 * @param {string} tile
 * @param {number} index
 */
export function moved(tiles, tile, index) {
  const others = tiles.filter((other) => other !== tile);
  others.splice(Math.max(0, index), 0, tile);
  return others;
}

/** What a match's rules say, as the server gives them. Nothing is inferred from the table's shape. */

/** @import {State} from "./types.js" */

/**
 * @param {State} state
 * @param {number} seat
 */
export const sideOf = ({ sides }, seat) => sides.find((side) => side.includes(seat)) ?? [seat];

/**
 * @param {State} state
 * @param {number} seat
 */
export const opponentsOf = ({ sides }, seat) => sides.filter((side) => !side.includes(seat)).flat();

/**
 * Above six, pips are hard to count without colours.
 * @param {State} state
 */
export const isColoured = ({ rules }) => rules.highest_half > 6;

/**
 * Whether people play in partnerships.
 * @param {State} state
 */
export const hasPairs = ({ sides }) => sides.some((side) => side.length > 1);

/**
 * The sides, with the viewer's first.
 * @param {State} state
 */
export function sidesFromViewer({ sides, seat }) {
  const own = Math.max(
    0,
    sides.findIndex((side) => side.includes(seat ?? 0)),
  );
  return [...sides.slice(own), ...sides.slice(0, own)];
}

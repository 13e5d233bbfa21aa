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

/** The sentences of a game between two pairs. */

import { format, gettext, listOf } from "../../lib/i18n.js";
import { hasPairs, isOurs, sideOf } from "../../state/queries.js";
import { nameOf } from "../../state/words.js";

/** @import {State} from "../../state/types.js" */

/**
 * @param {State} state
 * @param {number} seat
 */
const namesOfSide = (state, seat) =>
  listOf(sideOf(state, seat).map((each) => state.players[each].name));

/**
 * One of two sentences: about the viewer's side, or about another by its players' `names`.
 * @param {State} state
 * @param {number} seat
 * @param {string} ours
 * @param {string} theirs
 * @param {Record<string, string | number>} [values]
 */
export function aboutSide(state, seat, ours, theirs, values = {}) {
  return format(isOurs(state, seat) ? ours : theirs, {
    names: namesOfSide(state, seat),
    ...values,
  });
}

/**
 * A heading for a seat's side, which without pairs is its player.
 * @param {State} state
 * @param {number} seat
 */
export function sideName(state, seat) {
  if (!hasPairs(state)) return nameOf(state, seat);
  if (state.seat === null) return namesOfSide(state, seat);
  return aboutSide(state, seat, gettext("Us"), gettext("Them"));
}

/**
 * @param {State} state
 * @param {number} winner
 */
export const pairWinsMatch = (state, winner) =>
  aboutSide(state, winner, gettext("Your side wins!"), gettext("%(names)s win"));

/**
 * @param {State} state
 * @param {number} winner
 */
export function pairWinsRound(state, winner) {
  const theirs =
    state.seat === null
      ? gettext("%(names)s win round %(round)s")
      : gettext("They win round %(round)s");
  const { round } = state.table;
  return aboutSide(state, winner, gettext("We win round %(round)s"), theirs, { round });
}

/**
 * The pass that completes a pase corrido carries its points, which go to the next seat's side.
 * @param {State} state
 * @param {number} passer
 * @param {number} points
 */
export function describeCorrido(state, passer, points) {
  const ours = gettext("Pase corrido: your side scores %(points)s.");
  const theirs = gettext("Pase corrido: %(names)s score %(points)s.");
  return aboutSide(state, (passer + 1) % state.players.length, ours, theirs, { points });
}

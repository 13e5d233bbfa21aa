/** What players are called, and amounts of things, in the reader's language. */

import { element, unspoken } from "../lib/dom.js";
import { format, gettext, listOf, ngettext } from "../lib/i18n.js";

/** @import {Player, State} from "./types.js" */

/**
 * Call once on each state as it arrives, since names that are made of words come as codes.
 * @param {State} state
 * @returns {State}
 */
export const withNames = (state) => ({
  ...state,
  players: state.players.map((player) => ({ ...player, name: wordsFor(player) })),
});

/** @param {Player} player */
function wordsFor({ name, label }) {
  if (label?.kind === "guest") return format(gettext("Guest %(tag)s"), { tag: label.tag });
  if (label?.kind === "named-guest") return format(gettext("%(name)s (guest)"), { name });
  if (label?.kind === "closed") return gettext("Closed account");
  if (label?.kind !== "computer") return name;
  const { number } = label;
  return number ? format(gettext("Computer %(number)s"), { number }) : gettext("Computer");
}

/**
 * @param {State} state
 * @param {number} seat
 */
export const nameOf = (state, seat) =>
  seat === state.seat ? gettext("You") : state.players[seat].name;

/**
 * Several players, the viewer first.
 * @param {State} state
 * @param {number[]} seats
 */
export function namesOf(state, seats) {
  const mineFirst = seats.toSorted((a, b) => Number(b === state.seat) - Number(a === state.seat));
  return listOf(mineFirst.map((seat) => nameOf(state, seat)));
}

/**
 * One of two sentences: about the viewer, or about another player by `name`.
 * @param {State} state
 * @param {number} seat
 * @param {string} mine
 * @param {string} theirs
 * @param {Record<string, string | number>} [values]
 */
export function about(state, seat, mine, theirs, values = {}) {
  return format(seat === state.seat ? mine : theirs, { name: state.players[seat].name, ...values });
}

/**
 * A seat's colour and initial, by which friends tell each other apart.
 * @param {State} state
 * @param {number} seat
 */
export function initialOf(state, seat) {
  const letter = state.players[seat].name.match(/[\p{L}\p{N}]/u)?.[0] ?? "";
  const node = element("span", "initial");
  // Drawn by the stylesheet, so that it is no part of the name's text.
  Object.assign(node.dataset, { colour: String(seat), letter: letter.toLocaleUpperCase() });
  return unspoken(node);
}

/** @param {number} count */
export const tileCount = (count) =>
  format(ngettext("%(count)s tile", "%(count)s tiles", count), { count });

/** @param {number} count */
export const pointCount = (count) =>
  format(ngettext("%(count)s point", "%(count)s points", count), { count });

/** @param {number} count */
export const pipCount = (count) =>
  format(ngettext("%(count)s pip", "%(count)s pips", count), { count });

/** @param {number} count */
export const secondCount = (count) =>
  format(ngettext("%(count)s second", "%(count)s seconds", count), { count });

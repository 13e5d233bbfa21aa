/** What players are called, and amounts of things, in the reader's language. */

import { format, gettext, listOf, ngettext, pgettext } from "../lib/i18n.js";

/** @import {Player, State} from "./types.js" */

/**
 * Call once on each state as it arrives, since names that are made of words come as codes.
 * @param {State} state
 * @returns {State}
 */
export const withNames = (state) => ({
  ...state,
  players: state.players.map((player) => ({
    ...player,
    bareName: player.name,
    name: wordsFor(player),
  })),
});

/** @param {Player} player */
function wordsFor(player) {
  const { name, label } = player;
  if (label?.kind === "guest")
    return format(pgettext("of any gender", "Guest %(tag)s"), { tag: label.tag });
  if (label?.kind === "closed") return gettext("Closed account");
  if (player.bot) return format(gettext("%(name)s (bot)"), { name });
  const bird = birdOf(player);
  return bird ? format(gettext("Computer %(bird)s"), { bird }) : name;
}

/**
 * A computer's own name, for wherever something else shows that it is a computer.
 * @param {Player} player
 */
export function birdOf({ label, emblem }) {
  if (label?.kind !== "computer") return null;
  /** @type {Record<string, string>} */
  const birds = {
    kiwi: pgettext("bird", "Kiwi"),
    swan: pgettext("bird", "Swan"),
    dodo: pgettext("bird", "Dodo"),
    toucan: pgettext("bird", "Toucan"),
    heron: pgettext("bird", "Heron"),
    parrot: pgettext("bird", "Parrot"),
    owl: pgettext("bird", "Owl"),
    eagle: pgettext("bird", "Eagle"),
    crow: pgettext("bird", "Crow"),
  };
  return birds[emblem.picture];
}

/** @param {string} level */
export const levelName = (level) =>
  ({ easy: gettext("Easy"), medium: gettext("Medium"), expert: gettext("Expert") })[level] ?? level;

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

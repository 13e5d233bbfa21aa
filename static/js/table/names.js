/** Names that are made of words come as codes, and are put into the reader's language here. */

import { format, gettext } from "../i18n.js";

/** @import {Player, State} from "./types.js" */

/**
 * Call on each state as it arrives.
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

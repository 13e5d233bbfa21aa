/** The strip above the tiles: the pile, and whatever the board adds. */

import { boardOf } from "../../boards/boards.js";
import { part, setText } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";

/** @import {State} from "../../state/types.js" */

/** @typedef {() => {show: (state: State) => void}} CreateExtra called once for each table */

/** @type {CreateExtra[]} */
const extras = [];

/**
 * For a module that only some games load, ahead of the table, to draw its own part of the strip.
 * @param {CreateExtra} create
 */
export const addToFacts = (create) => extras.push(create);

/** @returns {(state: State) => void} */
export function createFacts() {
  const added = extras.map((create) => create());
  return (state) => {
    renderFacts(state);
    for (const extra of added) extra.show(state);
  };
}

/** @param {State} state */
function renderFacts(state) {
  const { table } = state;
  setText(part("pile-count"), String(state.pile_count));
  part("pile").hidden = table.round === 0 || !state.rules.has_drawing;
  part("pile").classList.toggle("is-empty", state.pile_count === 0);
  setText(part("progress"), progressOf(state));
  boardOf(table).drawFacts?.(part("rule-facts"), state);
}

/** @param {State} state */
function progressOf({ goal, table, rules, rated, voided, seat }) {
  const values = { round: Math.max(1, table.round), goal: String(goal) };
  const notes = [];
  if (seat === null) notes.push(gettext("Watching"));
  if (voided) notes.push(gettext("Voided"));
  else if (rules.counts_rounds) notes.push(format(gettext("Round %(round)s of %(goal)s"), values));
  else if (rules.exact_goal)
    notes.push(format(gettext("Round %(round)s · exactly %(goal)s"), values));
  else if (goal) notes.push(format(gettext("Round %(round)s · to %(goal)s"), values));
  else notes.push(rated ? gettext("Rated") : gettext("Unrated"));
  return notes.join(" · ");
}

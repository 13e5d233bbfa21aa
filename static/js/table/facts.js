/** The strip above the tiles: the other hand, the pile, and the count or the engine. */

import { format, gettext } from "../i18n.js";
import { createTile, createTileBack, halvesOf } from "../tile.js";
import { element, part, redraw, setText, spoken } from "./dom.js";
import { doubleToCover } from "./moves.js";
import { seatsFromViewer } from "./seats.js";

/** @import {State, Table} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {State} state
 */
export function renderFacts(root, state) {
  const { table } = state;
  const rack = part(root, "rack");
  const opposite = seatsFromViewer(state)[1];
  // There is room to show one other hand, and no more.
  const hidden = state.players.length === 2 ? state.hand_counts[opposite] : 0;
  if (state.players.length === 2) rack.dataset.seat = String(opposite);
  redraw(rack, hidden, () =>
    Array.from({ length: hidden }, () => element("i", "", createTileBack())),
  );

  setText(part(root, "pile-count"), String(state.pile_count));
  part(root, "pile").hidden = table.round === 0 || !state.rules.has_drawing;
  part(root, "pile").classList.toggle("is-empty", state.pile_count === 0);
  setText(part(root, "progress"), progressOf(state));

  const facts = [table.count, table.spinner, table.engine, doubleToCover(state)];
  redraw(part(root, "rule-facts"), facts, () =>
    table.engine ? engineFacts(state, table.engine) : countFacts(table),
  );
}

/** @param {State} state */
function progressOf({ goal, table, rules, rated, voided, seat }) {
  const values = { round: Math.max(1, table.round), goal: String(goal) };
  const notes = [];
  if (seat === null) notes.push(gettext("Watching"));
  if (voided) notes.push(gettext("Voided"));
  else if (rules.counts_rounds) notes.push(format(gettext("Round %(round)s of %(goal)s"), values));
  else if (goal) notes.push(format(gettext("Round %(round)s · to %(goal)s"), values));
  else notes.push(rated ? gettext("Rated") : gettext("Unrated"));
  return notes.join(" · ");
}

/**
 * @param {string} label
 * @param {string} tile
 * @param {boolean} coloured
 */
function tileFact(label, tile, coloured) {
  const face = createTile(halvesOf(tile), { coloured });
  return element("span", "fact", element("span", "fact-label", label), face, spoken(tile));
}

/**
 * @param {State} state
 * @param {string} engine
 */
function engineFacts(state, engine) {
  const place = doubleToCover(state);
  const facts = [tileFact(gettext("Engine"), engine, true)];
  if (place) {
    const text = format(gettext("Cover the %(value)s"), { value: state.table.ends[place] });
    facts.push(element("span", "fact fact-alert", text));
  }
  return facts;
}

/** @param {Table} table */
function countFacts({ count, spinner }) {
  const terms = Object.values(count?.terms ?? {});
  if (!count || terms.length === 0) return [];
  const label = element("span", "fact-label", gettext("Count"));
  const total = element("strong", "count-total", String(count.total));
  const sum = element("span", "fact fact-count", label, ` ${terms.join(" + ")} = `, total);
  if (!spinner) return [sum];
  const spinnerFact = tileFact(gettext("Spinner"), spinner, false);
  spinnerFact.classList.add("fact-spinner");
  return [sum, spinnerFact];
}

/** What each side scored in each round, the latest first, and its total. */

import { element } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { sidesFromViewer } from "../../state/queries.js";
import { nameOf } from "../../state/words.js";
import { sideName } from "../words/pairs.js";

/** @import {State} from "../../state/types.js" */

/** More names than this can't be told apart across a phone, so they go down the side. */
const MOST_NAMES_ACROSS = 4;

/** @param {State} state */
export function scoreSheet(state) {
  if (state.goal === null || state.rounds.length === 0) return [];
  const seats = sidesFromViewer(state).map(([seat]) => seat);
  return [seats.length > MOST_NAMES_ACROSS ? namesDown(state, seats) : namesAcross(state, seats)];
}

/**
 * @param {State} state
 * @param {number[]} seats
 */
function namesAcross(state, seats) {
  const rounds = state.rounds.map((_, index) =>
    row(
      String(index + 1),
      seats.map((seat) => gain(state, index, seat)),
    ),
  );
  const totals = row(
    gettext("Total"),
    seats.map((seat) => String(state.scores[seat])),
  );
  const sheet = table(
    [gettext("Round"), ...seats.map((seat) => sideName(state, seat))],
    rounds.reverse(),
  );
  sheet.append(element("tfoot", "", totals));
  return sheet;
}

/**
 * The totals come first and then the latest round, since a long match scrolls out of view.
 * @param {State} state
 * @param {number[]} seats
 */
function namesDown(state, seats) {
  const rounds = [...state.rounds.keys()].reverse();
  const players = seats.map((seat) =>
    row(nameOf(state, seat), [
      String(state.scores[seat]),
      ...rounds.map((index) => gain(state, index, seat)),
    ]),
  );
  const headings = [gettext("Player"), gettext("Total"), ...rounds.map((index) => `${index + 1}`)];
  const frame = element("section", "names-down", table(headings, players));
  frame.tabIndex = 0;
  frame.dataset.scrolls = "";
  frame.setAttribute("aria-label", gettext("Score sheet"));
  return frame;
}

/**
 * @param {State} state
 * @param {number} index of the round
 * @param {number} seat
 */
function gain({ rounds }, index, seat) {
  const { scores, awarded } = rounds[index];
  const gained = scores[seat] - (rounds[index - 1]?.scores[seat] ?? 0);
  if (gained < 0) return gettext("back to 0");
  const inPlay = gained - awarded[seat];
  if (!inPlay || !awarded[seat]) return String(gained);
  return format(gettext("%(play)s + %(hand)s"), { play: inPlay, hand: awarded[seat] });
}

/** @type {(scope: string, text: string) => HTMLElement} */
const heading = (scope, text) => Object.assign(element("th", "", text), { scope });

/** @type {(label: string, cells: string[]) => HTMLElement} */
const row = (label, cells) =>
  element("tr", "", heading("row", label), ...cells.map((text) => element("td", "", text)));

/** @type {(headings: string[], rows: HTMLElement[]) => HTMLElement} */
const table = (headings, rows) =>
  element(
    "table",
    "score-sheet",
    element("caption", "visually-hidden", gettext("Score sheet")),
    element("thead", "", element("tr", "", ...headings.map((text) => heading("col", text)))),
    element("tbody", "", ...rows),
  );

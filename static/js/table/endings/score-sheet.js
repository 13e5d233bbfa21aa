/** What each side scored in each round, the latest first, and its total. */

import { element, spoken } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { nameTag } from "../../state/name-tags.js";
import { hasPairs, sidesFromViewer } from "../../state/queries.js";
import { sideName } from "../words/pairs.js";

/** @import {State} from "../../state/types.js" */

/** What a side scored in a round, during play and at its end. @typedef {{play: number, end: number}} Gain */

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
  const gains = gainsOf(state).map((round) => seats.map((seat) => round[seat]));
  const rounds = gains.map((round, index) => row(String(index + 1), round.map(describeGain)));
  const totals = row(
    gettext("Total"),
    seats.map((seat) => String(state.scores[seat])),
  );
  const sheet = table(
    [gettext("Round"), ...seats.map((seat) => (hasPairs(state) ? sideName : nameTag)(state, seat))],
    rounds.reverse(),
  );
  sheet.append(element("tfoot", "", totals));
  sheet.caption?.append(...explainSum(gains));
  return sheet;
}

/**
 * The totals come first and then the latest round, since a long match scrolls out of view.
 * @param {State} state
 * @param {number[]} seats
 */
function namesDown(state, seats) {
  const gains = gainsOf(state);
  const rounds = [...gains.keys()].reverse();
  const players = seats.map((seat) =>
    row(nameTag(state, seat), [
      String(state.scores[seat]),
      ...rounds.map((index) => describeGain(gains[index][seat])),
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
 * By round and then by seat. An unfinished round is there once somebody has scored in it.
 * @param {State} state
 * @returns {Gain[][]}
 */
function gainsOf({ rounds, scores }) {
  const hasScored = scores.some((score, seat) => score !== rounds.at(-1)?.scores[seat]);
  const unfinished = hasScored ? [{ scores, awarded: scores.map(() => 0) }] : [];
  return [...rounds, ...unfinished].map((round, index) =>
    round.awarded.map((end, seat) => {
      const before = rounds[index - 1]?.scores[seat] ?? 0;
      return { play: round.scores[seat] - before - end, end };
    }),
  );
}

/** @param {Gain} gain */
const isSum = ({ play, end }) => play > 0 && end > 0;

/** @param {Gain} gain */
function describeGain(gain) {
  if (gain.play < 0) return gettext("back to 0");
  return isSum(gain) ? `${gain.play} +\u00a0${gain.end}` : String(gain.play + gain.end);
}

/**
 * What the latest entry such as "45 + 15" means.
 * @param {Gain[][]} gains
 */
function explainSum(gains) {
  const sum = gains.flat().findLast(isSum);
  if (!sum) return [];
  const text = gettext(
    "%(play)s + %(end)s is %(play)s scored in play, and %(end)s at the round’s end.",
  );
  const note = element("span", "sheet-note", format(text, sum));
  note.classList.toggle("is-earlier", !gains.at(-1)?.includes(sum));
  return [" ", note];
}

/** @type {(scope: string, text: Node | string) => HTMLElement} */
const heading = (scope, text) => Object.assign(element("th", "", text), { scope });

/** @type {(label: Node | string, cells: string[]) => HTMLElement} */
const row = (label, cells) =>
  element("tr", "", heading("row", label), ...cells.map((text) => element("td", "", text)));

/** @type {(headings: (Node | string)[], rows: HTMLElement[]) => HTMLTableElement} */
const table = (headings, rows) =>
  element(
    "table",
    "score-sheet",
    element("caption", "", spoken(gettext("Score sheet"))),
    element("thead", "", element("tr", "", ...headings.map((text) => heading("col", text)))),
    element("tbody", "", ...rows),
  );

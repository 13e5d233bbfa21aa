/** A table of two pairs: a plate on each side of the board, and one score for each pair. */

import { numbersPassedOn } from "../../boards/boards.js";
import { options } from "../../device/options.js";
import { element, icon, part, redraw, spoken, unspoken } from "../../lib/dom.js";
import { format, gettext, listOf, pgettext } from "../../lib/i18n.js";
import { isPass, sidesFromViewer } from "../../state/queries.js";
import { pointCount, tileCount } from "../../state/words.js";
import { sideName } from "../words/pairs.js";

/** @import {State} from "../../state/types.js" */

/**
 * 0 for the viewer's side, or else the first, and 1 for the other. Each has a colour and a shape.
 * @param {State} state
 * @param {number} seat
 */
export const sideNumber = (state, seat) => Number(!sidesFromViewer(state)[0].includes(seat));

/** @param {number} side */
export function sideMark(side) {
  const mark = element("span", "side-mark");
  mark.dataset.side = String(side);
  return mark;
}

/** @param {State} state */
export function renderSideScores(state) {
  const sides = sidesFromViewer(state).map(([seat]) => ({
    name: sideName(state, seat),
    score: state.scores[seat],
  }));
  redraw(part("side-scores"), sides, () =>
    sides.map(({ name, score }, side) => {
      const figure = unspoken(element("strong", "", String(score)));
      const label = element("span", "side-name", name);
      return element("p", "side-score", sideMark(side), label, figure, spoken(pointCount(score)));
    }),
  );
}

/**
 * What only such a table shows on a plate.
 * @param {Element} plate
 * @param {State} state
 * @param {number} seat
 */
export function markPlate(plate, state, seat) {
  const last = state.events.filter((event) => event.seat === seat).at(-1);
  const inPlay = state.turn !== null;
  const facts = {
    side: sideNumber(state, seat),
    tiles: state.table.round > 0 ? state.hand_counts[seat] : null,
    led: state.events[0]?.seat === seat,
    passed: inPlay && state.turn !== seat && last !== undefined && isPass(last),
    lacks: options.passes && inPlay ? numbersPassedOn(state, seat) : [],
  };
  plate.setAttribute("data-side", String(facts.side));
  redraw(part("marks", plate), facts, () => [
    sideMark(facts.side),
    facts.tiles === null ? "" : handCount(facts.tiles),
    facts.led ? element("span", "seat-led", gettext("Led")) : "",
    facts.passed ? element("span", "seat-passed", pgettext("said on passing", "Pass")) : "",
    facts.lacks.length > 0 ? lackList(facts.lacks) : "",
  ]);
}

/** @param {number} count */
function handCount(count) {
  const figure = unspoken(element("span", "seat-tiles", icon("tile"), String(count)));
  return element("span", "", figure, spoken(tileCount(count)));
}

/** @param {number[]} numbers */
function lackList(numbers) {
  const text = format(gettext("no %(numbers)s"), { numbers: numbers.join(" ") });
  const list = element("span", "seat-lacks", text);
  list.setAttribute("role", "img");
  list.title = format(gettext("Passed on %(numbers)s"), { numbers: listOf(numbers) });
  list.setAttribute("aria-label", list.title);
  return list;
}

/** A table of two pairs: a plate on each side of the cloth, and one score for each pair. */

import { format, gettext, pgettext } from "../i18n.js";
import { element, icon, part, redraw, spoken } from "./dom.js";
import { isPass, numbersPassedOn } from "./moves.js";
import { sideName } from "./pair-words.js";
import { sidesFromViewer } from "./rules.js";
import { listOf, pointCount, tileCount } from "./words.js";

/** @import {State} from "./types.js" */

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

/**
 * @param {HTMLElement} root
 * @param {State} state
 */
export function renderSideScores(root, state) {
  const sides = sidesFromViewer(state).map(([seat]) => ({
    name: sideName(state, seat),
    score: state.scores[seat],
  }));
  redraw(part(root, "side-scores"), sides, () =>
    sides.map(({ name, score }, side) => {
      const figure = element("strong", "", String(score));
      figure.setAttribute("aria-hidden", "true");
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
 * @param {boolean} showPasses whether to list the numbers that the player has passed on
 */
export function markPlate(plate, state, seat, showPasses) {
  const last = state.events.filter((event) => event.seat === seat).at(-1);
  const inPlay = state.turn !== null;
  const facts = {
    side: sideNumber(state, seat),
    tiles: state.table.round > 0 ? state.hand_counts[seat] : null,
    led: state.events[0]?.seat === seat,
    passed: inPlay && state.turn !== seat && last !== undefined && isPass(last),
    lacks: showPasses && inPlay ? numbersPassedOn(state, seat) : [],
  };
  plate.setAttribute("data-side", String(facts.side));
  redraw(part(plate, "marks"), facts, () => [
    sideMark(facts.side),
    facts.tiles === null ? "" : handCount(facts.tiles),
    facts.led ? element("span", "seat-led", gettext("Led")) : "",
    facts.passed ? element("span", "seat-passed", pgettext("said on passing", "Pass")) : "",
    facts.lacks.length > 0 ? lackList(facts.lacks) : "",
  ]);
}

/** @param {number} count */
function handCount(count) {
  const figure = element("span", "seat-tiles", icon("tile"), String(count));
  figure.setAttribute("aria-hidden", "true");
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

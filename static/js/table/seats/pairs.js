/** A table of two pairs: a mark and a score for each pair. */

import { element, part, redraw, spoken, unspoken } from "../../lib/dom.js";
import { sidesFromViewer } from "../../state/queries.js";
import { pointCount } from "../../state/words.js";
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
  const sides = sidesFromViewer(state).map((seats) => ({
    seats,
    name: sideName(state, seats[0]),
    score: state.scores[seats[0]],
  }));
  redraw(part("side-scores"), sides, () =>
    sides.map(({ seats, name, score }, side) => {
      // A spectator's sides are named for both their players, whose plates bear the same mark.
      const label = state.seat === null ? spoken(name) : element("span", "side-name", name);
      const figure = unspoken(element("strong", "", sideMark(side), String(score)));
      const node = element("p", "side-score", label, figure, spoken(pointCount(score)));
      node.dataset.seats = seats.join(" ");
      return node;
    }),
  );
}

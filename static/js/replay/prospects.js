/** The chance of winning after each legal move, in a position of the player's own. */

import { gettext } from "../i18n.js";
import { element, part, spoken } from "../table/dom.js";
import { parseMove } from "../table/moves.js";
import { choiceAt } from "./grades.js";
import { moveName, percent } from "./words.js";

/** @import {State} from "../table/types.js" */
/** @import {Review} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {State} state
 * @param {Review | null} review
 */
export function renderProspects(root, state, review) {
  const list = part(root, "prospects");
  list.hidden = !review?.prospects;
  if (!review?.prospects) return;
  // Where there is no real choice, every legal move has the chance of the position.
  const alike = state.legal.map((move) => ({ move, chance: review.chances[state.version] }));
  const played = choiceAt(review, state.version)?.played;
  const items = (review.prospects[state.version] ?? alike).map(({ move, chance }) =>
    element(
      "li",
      move === played ? "is-played" : "",
      labelOf(state, move),
      element("b", "", ` ${percent(chance)}`),
      move === played ? spoken(` ${gettext("(your move)")}`) : "",
    ),
  );
  list.replaceChildren(...items);
  list.tabIndex = items.length > 0 ? 0 : -1;
  list.scrollLeft = 0;
}

/**
 * @param {State} state
 * @param {string} move
 */
function labelOf(state, move) {
  if (parseMove(move).tile) return moveName(state, move);
  return { draw: gettext("Draw a tile"), stop: gettext("Stop your run") }[move] ?? gettext("Pass");
}

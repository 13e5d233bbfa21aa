/** The lines above the hand: what has just happened, and what the review makes of each move. */

import { element, part, spoken } from "../lib/dom.js";
import { format, gettext, percent } from "../lib/i18n.js";
import { choiceAt, gradeMark } from "../review/review.js";
import { describeChoice, gradeName, moveName } from "../review/words.js";
import { parseMove } from "../state/queries.js";
import { describeEvent, matchReason } from "../table/table.js";
import { unbroken } from "../tiles/tile.js";

/** @import {Judgement, Review} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

/** @param {Judgement} choice */
const verdict = ({ grade }) => [gradeMark(grade), element("strong", "", ` ${gradeName(grade)}. `)];

/**
 * @param {State} state
 * @param {number} deal the position at which its round starts
 * @param {Review | null} review
 * @returns {{step: string, advice: string}} the same, to be read out
 */
export function renderCaption(state, deal, review) {
  const caption = part("caption");
  const step = describeStep(state, deal);
  const coming = choiceAt(review, state.version);
  const made = choiceAt(review, state.version - 1);
  caption.classList.toggle("is-advice", Boolean(coming?.better));
  if (coming?.better) {
    const choice = describeChoice(state, coming);
    caption.replaceChildren(
      ...verdict(coming),
      ...unbroken(choice),
      element("span", "why", ` ${coming.better.message}`),
    );
    return { step, advice: `${gradeName(coming.grade)}. ${choice} ${coming.better.message}` };
  }
  if (!made) {
    caption.replaceChildren(...unbroken(step));
    return { step, advice: "" };
  }
  const pointer = made.better ? ` ${gettext("Go back a move to see a better one.")}` : "";
  caption.replaceChildren(...verdict(made), ...unbroken(step), element("span", "why", pointer));
  return { step, advice: `${gradeName(made.grade)}.${pointer}` };
}

/**
 * What led to a position.
 * @param {State} state
 * @param {number} deal the position at which its round starts
 */
export function describeStep(state, deal) {
  if (state.version === deal) {
    return format(gettext("Round %(round)s is dealt."), { round: state.table.round });
  }
  const event = state.events[state.version - deal - 1];
  return event ? describeEvent(state, event) : matchReason(state);
}

/**
 * The chance of winning after each legal move, in a position of the player's own.
 * @param {State} state
 * @param {Review | null} review
 */
export function renderProspects(state, review) {
  const list = part("prospects");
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
  /** @type {Record<string, string>} */
  const labels = {
    draw: gettext("Draw a tile"),
    stop: gettext("Stop your run"),
    cede: gettext("Let your partner lead"),
  };
  return labels[move] ?? gettext("Pass");
}

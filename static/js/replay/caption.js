/** The line above the hand: what has just happened, and what the review makes of it. */

import { gettext } from "../i18n.js";
import { element, part } from "../table/dom.js";
import { choiceAt, gradeMark } from "./grades.js";
import { describeChoice, describeStep, gradeName } from "./words.js";

/** @import {State} from "../table/types.js" */
/** @import {Judgement, Review} from "./types.js" */

/** @param {Judgement} choice */
const verdict = ({ grade }) => [gradeMark(grade), element("strong", "", ` ${gradeName(grade)}. `)];

/** Keeps a line from breaking inside a tile's name. @param {string} text */
const unbroken = (text) =>
  text
    .split(/(\d+-\d+)/)
    .map((piece, at) => (at % 2 ? element("span", "tile-name", piece) : piece));

/**
 * @param {HTMLElement} root
 * @param {State} state
 * @param {number} deal the position at which its round starts
 * @param {Review | null} review
 * @returns {{step: string, advice: string}} the same, to be read out
 */
export function renderCaption(root, state, deal, review) {
  const caption = part(root, "caption");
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

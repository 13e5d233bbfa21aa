/** The round's moves as a list of links, with one stop for Tab. */

import { element, part, redraw, spoken } from "../table/dom.js";
import { createMoveRow } from "../table/move-list.js";
import { choiceAt, gradeMark } from "./grades.js";
import { linkTo } from "./links.js";
import { describeStep, gradeName } from "./words.js";

/** @import {State} from "../table/types.js" */
/** @import {Review} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {State[]} round
 * @param {number} position
 * @param {Review | null} review
 */
export function renderSteps(root, round, position, review) {
  const list = part(root, "steps");
  const hadFocus = list.contains(document.activeElement);
  const deal = round[0].version;
  /** @type {HTMLSelectElement} */ (part(root, "round")).value = String(deal);
  redraw(list, [deal, review !== null], () => createRows(round, review));
  list.querySelectorAll("a").forEach((link, index) => {
    const current = deal + index === position;
    link.tabIndex = current ? 0 : -1;
    link.setAttribute("aria-current", current ? "step" : "false");
    if (current && hadFocus) link.focus();
  });
  revealCurrentStep(root);
}

/** @param {HTMLElement} root */
export function revealCurrentStep(root) {
  part(root, "steps").querySelector('[aria-current="step"]')?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {State[]} round
 * @param {Review | null} review
 */
function createRows(round, review) {
  return round.map((state, index) => {
    const text = describeStep(state, round[0].version);
    const event = state.events[index - 1];
    const row = event
      ? createMoveRow(state, event)
      : element("span", "move", element("span", "move-note", text));
    row.setAttribute("aria-hidden", "true");
    const link = linkTo(state.version, row, spoken(index ? `${index}. ${text}` : text));
    const choice = choiceAt(review, state.version - 1);
    if (choice) {
      row.append(gradeMark(choice.grade));
      link.append(spoken(` ${gradeName(choice.grade)}.`));
    }
    return element("li", "", link);
  });
}

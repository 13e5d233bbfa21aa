/** The review's marks. Each has a sign and a shape of its own, as well as a colour. */

import { element } from "../table/dom.js";

/** @import {Judgement, Review} from "./types.js" */

const SIGNS = { best: "✓", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** @param {Judgement["grade"]} grade */
export function gradeMark(grade) {
  const mark = element("span", `grade grade-${grade}`, SIGNS[grade]);
  mark.setAttribute("aria-hidden", "true");
  return mark;
}

/** @param {{grade: Judgement["grade"]}} graded */
export const isSound = ({ grade }) => grade === "best" || grade === "good";

/** The choices that had a better move. @param {Review | null} review */
export const momentsOf = (review) => review?.judgements.filter(({ better }) => better) ?? [];

/**
 * @param {Review | null} review
 * @param {number} position
 */
export const choiceAt = (review, position) =>
  review?.judgements.find((judgement) => judgement.position === position);

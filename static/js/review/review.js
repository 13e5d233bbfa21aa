/** A review of a finished match: its shape, its marks, and following it while it is made. */

import { element, unspoken } from "../lib/dom.js";
import { fetchAnswer } from "../lib/requests.js";

/**
 * `deals` has the position at which each round starts.
 * @typedef {{deals: number[], last: number}} Outline
 *
 * @typedef {object} Judgement
 * @property {number} position the one in which the choice was made
 * @property {string} played
 * @property {"best" | "good" | "inaccuracy" | "mistake" | "blunder"} grade
 * @property {number} loss
 * @property {{move: string, message: string} | null} better
 *
 * @typedef {{move: string, chance: number, grade: Judgement["grade"]}} Prospect
 *
 * @typedef {object} Review
 * @property {number[]} chances
 * @property {Judgement[]} judgements
 * @property {number | null} accuracy
 * @property {number} deal_luck
 * @property {number} draw_luck
 * @property {number} cost
 * @property {Record<number, Prospect[]> | null} prospects
 *
 * @typedef {object} ReviewStatus
 * @property {"none" | "queued" | "running" | "done" | "failed"} status
 * @property {number} percent
 * @property {Review | null} review
 */

/** Most reviews are over at once, so the first checks come quickly and later ones less often. */
const FIRST_POLL_MS = 150;
const SLOWEST_POLL_MS = 1500;
const SIGNS = { best: "✓", good: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

/** Told by its sign and shape, as well as its colour. @param {Judgement["grade"]} grade */
export const gradeMark = (grade) => unspoken(element("span", `grade grade-${grade}`, SIGNS[grade]));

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

/** @param {ReviewStatus} answer */
export const isPending = ({ status }) => status === "queued" || status === "running";

/**
 * @param {HTMLFormElement} form that posts to the review
 * @param {{ask: boolean}} how without `ask`, only a review that was asked for before is followed
 * @returns {AsyncGenerator<ReviewStatus | {error: string}>} each answer, the last of them final
 */
export async function* pollReview(form, { ask }) {
  let request = ask ? { method: "POST", body: new FormData(form) } : undefined;
  for (let delay = FIRST_POLL_MS; ; delay = Math.min(delay * 1.2, SLOWEST_POLL_MS)) {
    const answer = await fetchAnswer(form.action, request);
    yield answer;
    if (!isPending(answer)) return;
    request = undefined;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

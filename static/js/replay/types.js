/**
 * The shapes that the replay's modules share. `docs/replays.md` describes them.
 *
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

export {};

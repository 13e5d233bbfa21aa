/**
 * Where the holes and pegs of a cribbage board go. Each side has a lane, which runs out and back
 * where there is room. As on a real board, a long race goes round more than once.
 */

import { sideOf } from "../../state/queries.js";

/** @import {Point, Space} from "../../lib/dom.js" */
/** @import {State} from "../../state/types.js" */

/**
 * A lane in pixels, from its own top left corner.
 * @typedef {object} Lane
 * @property {number} row the height of one row of holes
 * @property {number} pitch from one hole to the next
 * @property {[Point, Point]} starts where the two pegs wait on 0
 * @property {Point[]} holes of one lap, in order
 * @property {Point} beyond where the lane ends, past its last hole
 * @property {number} laps
 * @property {Point} finish the hole for the goal, on the last lap
 */

const LAP = 60;
const GROUP = 5;
/** The extra space between two groups, in holes. */
const GROUP_GAP = 1;
const LEAST_ROW = 7;
/** On a narrower board, a row of sixty holes is only for a lane that has no room to come back. */
const WIDE = 420;

/**
 * @param {number} goal
 * @param {Space} space of one lane
 * @returns {Lane}
 */
export function layOutLane(goal, { width, height }) {
  const needed = goal - 1;
  const roomy = width >= WIDE ? LAP : LAP / 2;
  const rows = needed > roomy && height >= 2 * LEAST_ROW ? 2 : 1;
  const mostInLap = Math.max(LAP, rows * roomy);
  const laps = Math.max(1, Math.ceil(needed / mostInLap));
  const inRow = GROUP * Math.max(1, Math.ceil(needed / laps / rows / GROUP));
  const row = Math.min(height / rows, 20);
  const [left, right] = [row * 2.3, width - row * (rows === 2 ? 0.9 : 1.4)];
  /** @param {number} index */
  const along = (index) => index + Math.floor(index / GROUP) * GROUP_GAP;
  const pitch = (right - left) / along(inRow - 1);
  const [outward, homeward] = [-1, 1].map((way) => (height + way * (rows - 1) * row) / 2);
  const xs = Array.from({ length: inRow }, (_, index) => left + along(index) * pitch);
  const back = rows === 2 ? xs.toReversed().map((x) => ({ x, y: homeward })) : [];
  const holes = [...xs.map((x) => ({ x, y: outward })), ...back];
  const beyond = { x: rows === 2 ? row / 2 : width - row / 2, y: homeward };
  const lapsRun = Math.max(1, Math.ceil(needed / holes.length));
  return {
    row,
    pitch,
    starts: [
      { x: row * 0.5, y: outward },
      { x: row * 1.3, y: outward },
    ],
    holes,
    beyond,
    laps: lapsRun,
    finish: holes[needed - (lapsRun - 1) * holes.length] ?? beyond,
  };
}

/**
 * The lap that a score is on, from 0, and how many of that lap's holes it has reached.
 * @param {Lane} lane
 * @param {number} score
 */
export function progressOf({ holes, laps }, score) {
  const lap = Math.min(laps - 1, Math.max(0, Math.ceil(score / holes.length) - 1));
  return { lap, reached: score - lap * holes.length };
}

/**
 * The hole for a score above 0.
 * @type {(lane: Lane, score: number) => Point}
 */
export const holeOf = (lane, score) =>
  lane.holes[progressOf(lane, score).reached - 1] ?? lane.finish;

/**
 * Where the rear peg stands: a side's score before it last rose. Of an earlier round a state
 * tells only what was scored in all, and at its end.
 * @param {State} state
 * @param {number} seat
 */
export function scoreBefore(state, seat) {
  const { rounds, events, scores, table } = state;
  const side = sideOf(state, seat);
  let running = rounds[table.round - 2]?.scores[seat] ?? 0;
  const known = rounds.flatMap(({ scores, awarded }) => [
    scores[seat] - awarded[seat],
    scores[seat],
  ]);
  for (const event of events.filter((each) => side.includes(each.seat))) {
    running += event.points ?? 0;
    known.push(running);
  }
  return Math.max(0, ...known.filter((score) => score < scores[seat]));
}

/** Points on their way to the score, and what the table shouts about a feat. */

import { centreOf, element, part, prefersStillness } from "../../lib/dom.js";
import { scoreOfSeat } from "../seats/seats.js";
import { BOUNCE, onBoard, travel } from "./stage.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {Stage} from "./stage.js" */

const POINTS_MS = 1100;
export const CRY_MS = 1500;
const SWELL = [{ scale: 1.45, color: "#ffd779", offset: 0.4 }];

/** @param {string} transform at the end @returns {Keyframe[]} */
const popThen = (transform) => [
  { opacity: 0, transform: "translate(0, 12px) scale(0.4)", easing: BOUNCE },
  { opacity: 1, transform: "translate(0, 0) scale(1)", offset: 0.2 },
  { opacity: 1, transform: "translate(0, 0) scale(1)", offset: 0.6, easing: "ease-in" },
  { opacity: 1, transform, offset: 0.94 },
  { opacity: 0, transform },
];

/**
 * @param {Stage} stage
 * @param {{seat: number, points: number}} gain
 * @param {Point} from
 * @param {number} delay
 */
export function flyPoints(stage, { seat, points }, from, delay) {
  const start = onBoard(from, 28);
  const score = scoreOfSeat(seat);
  const end = score ? centreOf(score) : { x: start.x, y: start.y - 30 };
  const keyframes = popThen(`${travel(start, end)} scale(0.55)`);
  stage.show(element("span", "points", `+${points}`), start, keyframes, {
    delay,
    duration: POINTS_MS,
  });
  if (!score || prefersStillness()) return;
  stage.animate(score, SWELL, { delay: delay + POINTS_MS * 0.92, duration: 360 });
}

/**
 * Points that overshoot go nowhere.
 * @type {(stage: Stage, points: number, from: Point, delay: number) => void}
 */
export function dropPoints(stage, points, from, delay) {
  const keyframes = popThen("translate(0, 26px) scale(0.8) rotate(20deg)");
  const badge = element("s", "points", `+${points}`);
  stage.show(badge, onBoard(from, 28), keyframes, { delay, duration: POINTS_MS });
}

/** @type {(stage: Stage, cry: string, delay: number) => void} */
export function proclaim(stage, cry, delay) {
  const keyframes = [
    { opacity: 0, transform: "scale(0.3)", easing: BOUNCE },
    { opacity: 1, transform: "scale(1)", offset: 0.25 },
    { opacity: 1, transform: "scale(1)", offset: 0.85 },
    { opacity: 0, transform: "scale(1.1)" },
  ];
  const banner = element("span", "cry", cry);
  stage.show(banner, centreOf(part("board")), keyframes, { delay, duration: CRY_MS });
}

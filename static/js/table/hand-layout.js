/** The size of the tiles in a hand. Pure. */

import { TOUCH_TARGET } from "./train-layout.js";

/** @import {Space} from "./types.js" */

/** Planned tiles lie on their sides, and are smaller so that a train's worth fit across. */
const PLANNED_SCALE = 0.75;
const PLANNED_HALF_KEPT = 28;

/**
 * The largest tiles that fit, each in a cell that a finger can hit.
 * @param {{upright: number, planned: number}} counts
 * @param {Space} room
 * @param {{smallest: number, largest: number}} limits on the side of a half
 */
export function fitHand({ upright, planned }, room, { smallest, largest }) {
  /** @type {(count: number, width: number) => number} */
  const linesOf = (count, width) => Math.ceil(count / Math.max(1, Math.floor(room.width / width)));
  for (let half = largest; ; half -= 1) {
    const width = Math.max(TOUCH_TARGET, Math.round(half * 1.16));
    const height = 2 * half + Math.round(half / 3);
    const lines = linesOf(upright, width);
    const plannedHalf = Math.min(
      half,
      Math.max(PLANNED_HALF_KEPT, Math.round(half * PLANNED_SCALE)),
    );
    const plan = {
      half: plannedHalf,
      width: 2 * plannedHalf + 2,
      height: Math.max(TOUCH_TARGET, Math.round(plannedHalf * 1.5)),
    };
    const fits = lines * height + linesOf(planned, plan.width) * plan.height <= room.height;
    // The limits are NaN if their stylesheet was lost, and that must end the search too.
    const canShrink = half > smallest;
    if (fits || !canShrink) {
      return { half, width, height, columns: Math.ceil(upright / Math.max(1, lines)), plan, fits };
    }
  }
}

/** Fits the hand to its tray, which gives way when the board above it runs short. */

import { part } from "../../lib/dom.js";
import { TOUCH_TARGET } from "../../lib/taps.js";

/** @import {Space} from "../../lib/dom.js" */

/** Planned tiles lie on their sides, and are smaller so that a whole plan's worth fit across. */
const PLANNED_SCALE = 0.75;
const PLANNED_HALF_KEPT = 28;

/** The stylesheet sets the limits, for each shape of screen. */
export function sizeHand() {
  const [tray, plan, rest] = ["tray", "plan-row", "rest-row"].map((name) => part(name));
  const style = getComputedStyle(tray);
  /** @param {string} name */
  const pixels = (name) => parseFloat(style.getPropertyValue(name));
  const board = part("board");
  // On a phone on its side the tray is beside the board, and has whatever its column leaves.
  const isBeside = tray.offsetLeft >= board.offsetLeft + board.offsetWidth;
  const spare = tray.offsetHeight + (isBeside ? 0 : board.offsetHeight - pixels("--least-board"));
  const height = Math.max(pixels("min-height"), Math.min(pixels("max-height"), spare));
  const fit = fitHand(
    {
      upright: rest.childElementCount,
      planned: plan.hidden ? 0 : Math.max(1, plan.childElementCount),
    },
    { width: tray.clientWidth, height: height - pixels("padding-top") - pixels("padding-bottom") },
    { smallest: pixels("--smallest-held"), largest: pixels("--largest-half") },
  );
  setCells(rest, fit);
  setCells(plan, fit.plan);
  rest.style.setProperty("--columns", String(fit.columns));
  tray.style.setProperty("--room", `${height}px`);
  tray.classList.toggle("scrolls", !fit.fits);
}

/**
 * @param {HTMLElement} row
 * @param {{half: number, width: number, height: number}} cell
 */
function setCells(row, { half, width, height }) {
  row.style.setProperty("--half", `${half}px`);
  row.style.setProperty("--cell-width", `${width}px`);
  row.style.setProperty("--cell-height", `${height}px`);
}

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

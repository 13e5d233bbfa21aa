/** Fits the hand to its tray, which gives way when the cloth above it runs short. */

import { part } from "./dom.js";
import { fitHand } from "./hand-layout.js";

/**
 * The stylesheet sets the limits, for each shape of screen.
 * @param {HTMLElement} root
 */
export function sizeHand(root) {
  const [tray, plan, rest] = ["tray", "plan-row", "rest-row"].map((name) => part(root, name));
  const style = getComputedStyle(tray);
  /** @param {string} name */
  const pixels = (name) => parseFloat(style.getPropertyValue(name));
  const board = part(root, "board");
  // On a phone on its side the tray is beside the cloth, and has whatever its column leaves.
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

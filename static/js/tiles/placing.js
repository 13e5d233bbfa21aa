/** Puts tiles where a layout says, for the live table and for diagrams alike. */

import { element, spoken } from "../lib/dom.js";
import { createTile, halvesOf } from "./tile.js";

/** @import {Point} from "../lib/dom.js" */

/**
 * A tile by its centre. `faces` has the left or top half first.
 * @typedef {Point & {tile: string, upright: boolean, faces: [number, number]}} PlacedTile
 * @typedef {Point & {place: string, value: number}} PlacedEnd
 *
 * A table in pixels. `unit` is the side of half a tile, and an end's disc is as wide.
 * @typedef {{unit: number, tiles: PlacedTile[], ends: PlacedEnd[]}} Scene
 */

/** The `--half` of `.tile-laid`, and the side of a `.fold`. */
const DRAWN_UNIT = 48;

/**
 * @param {PlacedTile} placed
 * @param {boolean} coloured
 */
export function createLaidTile({ faces, upright }, coloured) {
  const node = createTile(faces, { upright, coloured });
  node.classList.add("tile-laid");
  return node;
}

/**
 * Nearer tiles are drawn over further ones, which hides the edge that gives each its depth.
 * @param {HTMLElement} node
 * @param {Point} centre
 * @param {number} unit
 */
export function putAt(node, centre, unit) {
  node.style.transform = transformTo(centre, unit);
  node.style.zIndex = String(Math.round(centre.y));
}

/**
 * The transform that centres a laid tile on a point.
 * @param {Point} centre
 * @param {number} unit
 * @param {number} [degrees]
 */
export function transformTo({ x, y }, unit, degrees = 0) {
  const scale = unit / DRAWN_UNIT;
  return `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${degrees}deg) scale(${scale})`;
}

/** An end's number. @param {PlacedEnd} end */
export const createDisc = ({ value }) => element("span", "end-value", String(value));

/**
 * A scene's tiles and ends as a picture, with nothing to press.
 * @template {PlacedEnd} End
 * @param {{unit: number, tiles: PlacedTile[], ends: End[]}} scene
 * @param {boolean} coloured
 * @param {(end: End) => (Node | string)[]} marksOf
 */
export function createStillScene({ unit, tiles, ends }, coloured, marksOf) {
  return [
    ...tiles.map((placed) => {
      const node = createLaidTile(placed, coloured);
      putAt(node, placed, unit);
      return node;
    }),
    ...ends.map((end) => {
      const node = element("span", "still-end", ...marksOf(end));
      Object.assign(node.style, { left: `${end.x}px`, top: `${end.y}px` });
      node.style.setProperty("--unit", `${unit}px`);
      return node;
    }),
  ];
}

/**
 * A tile with a label, for the strip above the board.
 * @param {string} label
 * @param {string} tile
 * @param {boolean} coloured
 */
export function tileFact(label, tile, coloured) {
  const face = createTile(halvesOf(tile), { coloured });
  return element("span", "fact", element("span", "fact-label", label), face, spoken(tile));
}

/**
 * Tag a held tile or an end with the points that would not count there, which the stylesheet draws.
 * @param {HTMLElement} node
 * @param {number | undefined} points
 */
export function markOvershoot(node, points) {
  if (points) node.dataset.overshoot = `+${points}`;
  else delete node.dataset.overshoot;
}

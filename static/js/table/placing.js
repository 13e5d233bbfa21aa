/** Puts tiles where a layout says, for the live table and for diagrams alike. */

import { createTile } from "../tile.js";
import { element } from "./dom.js";
import { letterOf } from "./end-letters.js";

/** @import {PlacedEnd, PlacedTile, Point, Scene} from "./types.js" */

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

/**
 * An end's number in its disc and, on a line, its letter.
 * @param {PlacedEnd} end
 */
export function createEndMarks({ place, value, heading }) {
  const disc = element("span", "end-value", String(value));
  if (!heading) return [disc];
  const letter = element("span", "end-letter", letterOf(place) ?? "");
  letter.style.setProperty("--across", String(heading.x));
  letter.style.setProperty("--down", String(heading.y));
  // In this order they read as the end's name does: "A 4".
  return [letter, " ", disc];
}

/**
 * A scene's tiles and ends as a picture, with nothing to press.
 * @param {Pick<Scene, "unit" | "tiles" | "ends">} scene
 * @param {boolean} coloured
 */
export function createStillScene({ unit, tiles, ends }, coloured) {
  return [
    ...tiles.map((placed) => {
      const node = createLaidTile(placed, coloured);
      putAt(node, placed, unit);
      return node;
    }),
    ...ends.map((end) => {
      const node = element("span", "still-end", ...createEndMarks(end));
      Object.assign(node.style, { left: `${end.x}px`, top: `${end.y}px` });
      node.style.setProperty("--unit", `${unit}px`);
      return node;
    }),
  ];
}

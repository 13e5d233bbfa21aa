/** The one tile component. Its size is the `--half` property of its stylesheet. */

import { element, svg, unspoken } from "../lib/dom.js";

/** Pips of an upright half, row by row. The rows of 10 to 12 are a grid of three by four. */
const PATTERNS = [
  "...",
  "... .o. ...",
  "..o ... o..",
  "..o .o. o..",
  "o.o ... o.o",
  "o.o .o. o.o",
  "o.o o.o o.o",
  "o.o ooo o.o",
  "ooo o.o ooo",
  "ooo ooo ooo",
  "ooo o.o o.o ooo",
  "ooo o.o o.o ooo",
  "ooo ooo ooo ooo",
];

/**
 * @param {string} tile such as "6-4"
 * @returns {[number, number]}
 */
export function halvesOf(tile) {
  const [first, second] = tile.split("-");
  return [Number(first), Number(second)];
}

/** The half that is left when one shows `value`. @type {(tile: string, value: number) => number} */
export const otherHalf = (tile, value) => halvesOf(tile)[0] + halvesOf(tile)[1] - value;

/**
 * A face-up tile. It is decoration: whatever holds it gives it a name.
 * @param {readonly [number, number]} faces the left half first, or the top one if upright
 * @param {{upright?: boolean, coloured?: boolean}} [look] a double-twelve set is coloured
 */
export function createTile(faces, { upright = false, coloured = false } = {}) {
  const tile = unspoken(element("span", upright ? "tile tile-upright" : "tile"));
  tile.classList.toggle("tile-coloured", coloured);
  // The space keeps the numerals 1 and 2 from reading as 12.
  tile.append(createHalf(faces[0], upright), " ", createHalf(faces[1], upright));
  return tile;
}

/** An upright tile, face down. */
export const createTileBack = () => unspoken(element("span", "tile tile-upright tile-back"));

/** Keeps a line from breaking inside a tile's name, such as 7-2. @param {string} text */
export const unbroken = (text) =>
  text
    .split(/(\d+-\d+)/)
    .map((piece, at) => (at % 2 ? element("span", "tile-name", piece) : piece));

/**
 * @param {number} value
 * @param {boolean} upright
 */
function createHalf(value, upright) {
  const half = svg("svg", { viewBox: "0 0 100 100", "data-value": String(value) });
  // A stroke of no length with round caps is a dot, so one path holds every pip.
  const d = pipCentres(value)
    .map(([x, y]) => (upright ? `M${x} ${y}h0` : `M${y} ${100 - x}h0`))
    .join("");
  const numeral = svg("text", { x: "50", y: "50", dy: "0.36em" });
  numeral.textContent = String(value);
  half.append(svg("path", { d, "stroke-width": value > 9 ? "16.5" : "19" }), numeral);
  return half;
}

/**
 * @param {number} value
 * @returns {number[][]}
 */
function pipCentres(value) {
  const rows = PATTERNS[value].split(" ");
  const [top, step] = rows.length === 4 ? [20, 20] : [26, 24];
  const centres = rows.flatMap((row, y) =>
    [...row].flatMap((mark, x) => (mark === "o" ? [[26 + 24 * x, top + step * y]] : [])),
  );
  return value === 11 ? [...centres, [50, 50]] : centres;
}

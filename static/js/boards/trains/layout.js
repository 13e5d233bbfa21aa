/** Mexican Train's table in pixels: a row for each train. Pure. */

import { TOUCH_TARGET } from "../../lib/taps.js";
import { otherHalf } from "../../tiles/tile.js";

/** @import {Space} from "../../lib/dom.js" */
/** @import {Table} from "../../state/types.js" */
/** @import {PlacedTile, Scene} from "../../tiles/placing.js" */
/** @import {View} from "../boards.js" */

/**
 * @typedef {object} TrainKeys
 * @property {string} engine
 * @property {number[]} markers
 * @property {string | null} open_double
 * @typedef {Table & TrainKeys} Trains
 *
 * A train's row, and how many of its tiles are too early to fit. The tiles lie below `labelHeight`,
 * and start `labelWidth` and `indent` from its left. The indent holds the count of earlier tiles.
 * @typedef {Space & {place: string, left: number, top: number, labelWidth: number, labelHeight: number, indent: number, earlier: number}} Row
 * @typedef {Scene & {rows: Row[]}} TrainScene
 * @typedef {Omit<PlacedTile, "x" | "y">} Car
 */

const LARGEST_UNIT = 56;
/** Beyond a train's end, for its marker. */
const MARKER_ROOM = 10;
const LOWEST_ROW = 48;
const MOST_NEVER_ABREAST = 5;
/** Sizes that go by the text's: a label beside its train, one above it, and "3 more". */
const LABEL_WIDTH = { narrow: 7.5, wide: 10 };
const LABEL_HEIGHT = 1.3;
const EARLIER_WIDTH = { beside: 2.9, abreast: 1.5 };
/** Rather than shrink past this to stand crosswise in a low row, doubles lie along their train. */
const SMALLEST_CROSSWISE = 20;

/**
 * Each row shows its train's end and as many of its newest tiles as fit. Where the rows would be
 * too low for a finger they go two abreast, with their labels above their tiles.
 * @param {Table} table
 * @param {Space} space
 * @param {Pick<View, "aspect" | "seat" | "text">} view the viewer's train goes nearest the hand
 * @returns {TrainScene}
 */
export function layOutTrains(table, space, { aspect, seat, text }) {
  const seats = Object.keys(table.ends).length - 1;
  const after = seat === null ? 0 : seat + 1;
  const places = ["mexican", ...Array.from({ length: seats }, (_, i) => `${(after + i) % seats}`)];
  const rowHeight = Math.min(space.height, space.width / aspect) / places.length;
  const abreast =
    places.length > MOST_NEVER_ABREAST && rowHeight < Math.max(LOWEST_ROW, 2.6 * text);
  const columns = abreast ? 2 : 1;
  // An odd one out is the Mexican Train, which takes the whole of the top line.
  const spare = places.length % columns;
  const [narrowest, height] = [
    space.width / columns,
    space.height / Math.ceil(places.length / columns),
  ];
  const labelWidth = abreast ? 4 : text * LABEL_WIDTH[space.width < 600 ? "narrow" : "wide"];
  const labelHeight = abreast ? text * LABEL_HEIGHT : 0;
  const earlierWidth = text * EARLIER_WIDTH[abreast ? "abreast" : "beside"];
  const track = narrowest - labelWidth - earlierWidth - TOUCH_TARGET - MARKER_ROOM;
  // Beside larger text, fewer and larger tiles.
  const halvesInView = (abreast ? 58 : 74) / text;
  const headroom = height - labelHeight - 4;
  const isCrosswise = headroom / 2 >= SMALLEST_CROSSWISE;
  const tallest = isCrosswise ? headroom / 2 : Math.min(headroom, SMALLEST_CROSSWISE + text / 4);
  const unit = Math.min(LARGEST_UNIT, tallest, track / halvesInView);
  const endWidth = Math.max(TOUCH_TARGET, unit * 1.3);
  /** @type {TrainScene} */
  const scene = { unit, tiles: [], ends: [], rows: [] };
  places.forEach((place, index) => {
    const cell = index === 0 ? 0 : index + spare;
    const width = index === 0 && spare ? space.width : narrowest;
    const [left, top] = [(cell % columns) * narrowest, Math.floor(cell / columns) * height];
    const y = top + (height + labelHeight) / 2;
    const train = trainOf(table, place).map((car) => ({
      ...car,
      upright: car.upright && isCrosswise,
    }));
    const room = width - labelWidth - endWidth - MARKER_ROOM;
    const indent = newestThatFit(train, room / unit).length < train.length ? earlierWidth : 0;
    const shown = newestThatFit(train, (room - indent) / unit);
    let x = left + labelWidth + indent;
    for (const tile of shown) {
      scene.tiles.push({ ...tile, x: x + (lengthOf(tile) * unit) / 2, y });
      x += lengthOf(tile) * unit;
    }
    scene.ends.push({ place, value: table.ends[place], x: x + endWidth / 2, y });
    const earlier = train.length - shown.length;
    scene.rows.push({ place, left, top, width, height, labelWidth, labelHeight, indent, earlier });
  });
  return scene;
}

/**
 * A train's tiles from the engine outwards, each the way round that it lies.
 * @param {Table} table
 * @param {string} place
 * @returns {Car[]}
 */
export function trainOf(table, place) {
  return table.laid
    .filter((laid) => laid.place === place)
    .map(({ tile, outer }) => {
      const inner = otherHalf(tile, outer);
      return { tile, upright: inner === outer, faces: [inner, outer] };
    });
}

/** @param {Car} car */
const lengthOf = (car) => (car.upright ? 1 : 2);

/**
 * @param {Car[]} train
 * @param {number} room in halves
 */
function newestThatFit(train, room) {
  let first = train.length;
  let used = 0;
  while (first > 0 && used + lengthOf(train[first - 1]) <= room) {
    first -= 1;
    used += lengthOf(train[first]);
  }
  return train.slice(first);
}

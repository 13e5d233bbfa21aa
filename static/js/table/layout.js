/** From the tiles and the space to positions in pixels. Pure: no DOM, no state. */

import { halvesOf } from "../tile.js";
import { step } from "./arm.js";
import { arrangeChain } from "./chain.js";

/** @import {PlacedEnd, PlacedTile, Point, Scene, Space, Table} from "./types.js" */

const SMALLEST_MARGIN = 12;
const LARGEST_UNIT = 64;
/** Beyond a train's end, for its marker. */
const MARKER_ROOM = 10;
export const TOUCH_TARGET = 44;
/** The side of an end's letter, and its distance from the end's centre, in halves of a tile. */
export const LETTER_SIDE = 0.7;
const LETTER_DISTANCE = 0.75;
const LOWEST_ROW = 48;
const MOST_NEVER_ABREAST = 5;
/** Where trains go two abreast: the label above each, and the count of earlier tiles before it. */
const LABEL_HEIGHT = 18;
const EARLIER_ROOM = 30;

/**
 * @param {Table} table
 * @param {Space} space
 * @param {{aspect?: number, seat?: number | null, highest?: number}} [view] `aspect` holds the table's shape while
 *   the space changes a little; `seat` has its train nearest the hand; `highest` is the set's top half
 * @returns {Scene}
 */
export function layOut(
  table,
  space,
  { aspect = space.width / space.height, seat = null, highest = 6 } = {},
) {
  return table.kind === "trains"
    ? layOutTrains(table, space, aspect, seat)
    : fit(arrangeChain(table, aspect, highest), space);
}

/**
 * @param {{tiles: PlacedTile[], ends: PlacedEnd[]}} chain
 * @param {Space} space
 * @returns {Scene}
 */
function fit({ tiles, ends }, { width, height }) {
  /** @param {"x" | "y"} axis */
  const extent = (axis) => {
    const edges = [
      ...tiles.flatMap((tile) => around(tile[axis], tile.upright === (axis === "y") ? 1 : 0.5)),
      ...ends.flatMap((end) => around(end[axis], 0.5)),
      ...ends.flatMap((end) => around(letterCentre(end, 1)[axis], LETTER_SIDE / 2)),
    ];
    const [low, high] = [Math.min(0, ...edges), Math.max(0, ...edges)];
    return { size: high - low, middle: (low + high) / 2 };
  };
  const [across, down] = [extent("x"), extent("y")];
  const margin = Math.max(SMALLEST_MARGIN, Math.min(width, height) / 20 - 6);
  const unit = Math.min(
    LARGEST_UNIT,
    width / 8,
    Math.max(1, width - 2 * margin) / across.size,
    Math.max(1, height - 2 * margin) / down.size,
  );
  /** @type {<T extends Point>(item: T) => T} */
  const inPixels = (item) => ({
    ...item,
    x: width / 2 + (item.x - across.middle) * unit,
    y: height / 2 + (item.y - down.middle) * unit,
  });
  return { unit, tiles: tiles.map(inPixels), ends: ends.map(inPixels), rows: [] };
}

/** @type {(end: PlacedEnd, unit: number) => Point} */
export const letterCentre = (end, unit) =>
  step(end, end.heading ?? { x: 0, y: 0 }, LETTER_DISTANCE * unit);

/** @type {(centre: number, radius: number) => number[]} */
const around = (centre, radius) => [centre - radius, centre + radius];

/**
 * A row for each train, showing its end and as many of its newest tiles as fit. Where the rows
 * would be too low for a finger they go two abreast, with their labels above their tiles.
 * @param {Table} table
 * @param {Space} space
 * @param {number} aspect
 * @param {number | null} seat
 * @returns {Scene}
 */
function layOutTrains(table, space, aspect, seat) {
  const seats = Object.keys(table.ends).length - 1;
  const after = seat === null ? 0 : seat + 1;
  const places = ["mexican", ...Array.from({ length: seats }, (_, i) => `${(after + i) % seats}`)];
  const rowHeight = Math.min(space.height, space.width / aspect) / places.length;
  const abreast = places.length > MOST_NEVER_ABREAST && rowHeight < LOWEST_ROW;
  const columns = abreast ? 2 : 1;
  // An odd one out is the Mexican Train, which takes the whole of the top line.
  const spare = places.length % columns;
  const [narrowest, height] = [
    space.width / columns,
    space.height / Math.ceil(places.length / columns),
  ];
  const labelWidth = abreast ? EARLIER_ROOM : space.width < 700 ? 108 : 184;
  const labelHeight = abreast ? LABEL_HEIGHT : 0;
  const unit = Math.min(
    LARGEST_UNIT * 0.7,
    (height - labelHeight - 4) / 2,
    abreast
      ? (narrowest - labelWidth - TOUCH_TARGET - MARKER_ROOM) / 4.1
      : (narrowest - labelWidth) / 9,
  );
  const endWidth = Math.max(TOUCH_TARGET, unit * 1.4);
  /** @type {Scene} */
  const scene = { unit, tiles: [], ends: [], rows: [] };
  places.forEach((place, index) => {
    const cell = index === 0 ? 0 : index + spare;
    const width = index === 0 && spare ? space.width : narrowest;
    const [left, top] = [(cell % columns) * narrowest, Math.floor(cell / columns) * height];
    const y = top + (height + labelHeight) / 2;
    const train = trainOf(table, place);
    const shown = newestThatFit(train, (width - labelWidth - endWidth - MARKER_ROOM) / unit);
    let x = left + labelWidth;
    for (const tile of shown) {
      scene.tiles.push({ ...tile, x: x + (lengthOf(tile) * unit) / 2, y });
      x += lengthOf(tile) * unit;
    }
    scene.ends.push({ place, value: table.ends[place], x: x + endWidth / 2, y });
    const earlier = train.length - shown.length;
    scene.rows.push({ place, left, top, width, height, labelWidth, labelHeight, earlier });
  });
  return scene;
}

/** @typedef {Omit<PlacedTile, "x" | "y">} Car */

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
      const [high, low] = halvesOf(tile);
      return { tile, upright: high === low, faces: [high + low - outer, outer] };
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

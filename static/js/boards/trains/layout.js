/** Mexican Train's table in pixels: a station, and a track that leaves it for each train. Pure. */

import { otherHalf } from "../../tiles/tile.js";

/** @import {Point, Space} from "../../lib/dom.js" */
/** @import {Table} from "../../state/types.js" */
/** @import {PlacedEnd, PlacedTile} from "../../tiles/placing.js" */
/** @import {View} from "../boards.js" */

/**
 * @typedef {object} TrainKeys
 * @property {string} engine
 * @property {number[]} markers
 * @property {string | null} open_double
 * @typedef {Table & TrainKeys} Trains
 *
 * The straight of a train's track, which runs along `y` to the right (1) or the left (-1).
 * @typedef {Space & {place: string, left: number, top: number, y: number, heading: number}} Straight
 *
 * Its tiles lie below `labelHeight`, and start `labelWidth` and `indent` from the station's side.
 * The indent stands for the `earlier` tiles, which there is no room to show.
 * @typedef {Straight & {labelWidth: number, labelHeight: number, indent: number, earlier: number}} Row
 *
 * @typedef {Point & {radius: number}} Station
 * @typedef {PlacedEnd & {heading: number}} TrainEnd
 * @typedef {Omit<PlacedTile, "x" | "y">} Car
 *
 * @typedef {object} TrainScene
 * @property {number} unit
 * @property {PlacedTile[]} tiles
 * @property {TrainEnd[]} ends
 * @property {Row[]} rows
 * @property {Station} station
 * @property {boolean} isCramped too much so to count the earlier tiles in words
 *
 * The sizes that all of a table's rows share.
 * @typedef {{unit: number, isCrosswise: boolean, isCramped: boolean, labelWidth: number, labelHeight: number, earlierWidth: number}} Fit
 */

const LARGEST_UNIT = 52;
const LOWEST_ROW = 48;
const MOST_NEVER_TWO_WAYS = 5;
const NARROW = 600;
/** The smallest has room for an engine that can be read. */
const STATION_RADIUS = { least: 26, most: 62 };
/** A train's end and its marker take two halves of a tile, but never less than this. */
const LEAST_END_ROOM = 52;
const LEAST_END_GAP = 16;
/** Sizes that go by the text's: a label beside its train, one above it, and "3 more". */
const LABEL_WIDTH = { narrow: 7.3, wide: 10 };
const LABEL_HEIGHT = { twoWays: 1.3, oneWay: 1.55 };
const EARLIER_WIDTH = 3;
const CRAMPED_EARLIER_WIDTH = 8;
/** A label above its train leaves room for more tiles, which is worth their being a little smaller. */
const WORTH_SHRINKING_TO = 0.82;
/** Rather than shrink past this to stand crosswise in a low row, doubles lie along their train. */
const SMALLEST_CROSSWISE = 20;

/**
 * Each track shows its train's end and as many of its newest tiles as fit. The station is at the
 * left, or in the middle with trains leaving both ways if the rows would be too low for a finger.
 * @param {Table} table
 * @param {Space} space
 * @param {Pick<View, "aspect" | "seat" | "text">} view the viewer's train goes nearest the hand
 * @returns {TrainScene}
 */
export function layOutTrains(table, space, { aspect, seat, text }) {
  const seats = Object.keys(table.ends).length - 1;
  const after = seat === null ? 0 : seat + 1;
  const places = ["mexican", ...Array.from({ length: seats }, (_, i) => `${(after + i) % seats}`)];
  // Choices go by the shape that the board keeps, so that a growing hand changes none of them.
  const steadyHeight = space.width / aspect / places.length;
  const isTwoWays =
    places.length > MOST_NEVER_TWO_WAYS &&
    Math.min(space.height / places.length, steadyHeight) < Math.max(LOWEST_ROW, 2.6 * text);
  const { radius, x, reach } = placeStation(space, isTwoWays);
  const width = space.width - x - reach;
  const [eastward, westward] = isTwoWays ? bothWays(places) : [places, []];
  const height = space.height / eastward.length;
  const fit = isTwoWays
    ? fitTwoWays({ width, height }, text)
    : fitOneWay({ width, height }, Math.min(height, steadyHeight), text, space.width < NARROW);
  const station = { x, y: (space.height + fit.labelHeight) / 2, radius };
  const trains = places.map((place) => {
    const [side, heading] = eastward.includes(place) ? [eastward, 1] : [westward, -1];
    const height = space.height / side.length;
    const [left, top] = [heading > 0 ? x + reach : 0, side.indexOf(place) * height];
    const y = top + (height + fit.labelHeight) / 2;
    return layOutTrain(table, { place, left, top, width, height, y, heading }, fit);
  });
  return {
    unit: fit.unit,
    tiles: trains.flatMap(({ tiles }) => tiles),
    ends: trains.map(({ end }) => end),
    rows: trains.map(({ row }) => row),
    station,
    isCramped: fit.isCramped,
  };
}

/**
 * `reach` is from the station's centre to where the tracks are straight.
 * @type {(space: Space, isTwoWays: boolean) => {radius: number, x: number, reach: number}}
 */
function placeStation({ width, height }, isTwoWays) {
  const { least, most } = STATION_RADIUS;
  const radius = Math.max(least, Math.min(most, width / (isTwoWays ? 18 : 15), height / 5));
  const spare = radius - least;
  if (isTwoWays) return { radius, x: width / 2, reach: radius + spare / 2 };
  return { radius, x: radius + 1 + spare / 3, reach: radius + 1 + spare * 0.8 };
}

/**
 * Turns go clockwise: from the viewer at the bottom right, up the left side and down the right.
 * @param {string[]} places
 */
function bothWays([mexican, ...owned]) {
  const half = Math.floor((owned.length + 1) / 2);
  return [[mexican, ...owned.slice(half)], owned.slice(0, half).reverse()];
}

/** @type {(row: Space, text: number) => Fit} */
function fitTwoWays(row, text) {
  const label = { labelWidth: 0, labelHeight: text * LABEL_HEIGHT.twoWays };
  return fitTiles(row, text, { ...label, halves: 4, isCramped: true });
}

/** @type {(row: Space, steadyHeight: number, text: number, isNarrow: boolean) => Fit} */
function fitOneWay(row, steadyHeight, text, isNarrow) {
  // Beside larger text, fewer and larger tiles.
  const beside = {
    labelWidth: text * LABEL_WIDTH[isNarrow ? "narrow" : "wide"],
    labelHeight: 0,
    halves: Math.max(4, 64 / text),
    isCramped: isNarrow,
  };
  const above = {
    labelWidth: 0,
    labelHeight: text * LABEL_HEIGHT.oneWay,
    halves: Math.max(4, 80 / text),
    isCramped: false,
  };
  const [low, high] = [beside, above].map((each) =>
    fitTiles({ ...row, height: steadyHeight }, text, each),
  );
  const isAbove = high.isCrosswise && high.unit >= low.unit * WORTH_SHRINKING_TO;
  return fitTiles(row, text, isAbove ? above : beside);
}

/**
 * The largest tiles of which a row can show so many `halves`.
 * @param {Space} row
 * @param {number} text
 * @param {Pick<Fit, "labelWidth" | "labelHeight" | "isCramped"> & {halves: number}} wanted
 * @returns {Fit}
 */
function fitTiles({ width, height }, text, { halves, ...wanted }) {
  const earlierWidth = wanted.isCramped ? CRAMPED_EARLIER_WIDTH : text * EARLIER_WIDTH;
  // A pixel is spare, so that rounding never costs a tile.
  const track = width - wanted.labelWidth - earlierWidth - 1;
  const longest = Math.min((track - LEAST_END_ROOM) / halves, track / (halves + 2));
  const headroom = height - wanted.labelHeight - 4;
  const isCrosswise = headroom / 2 >= SMALLEST_CROSSWISE;
  const tallest = isCrosswise ? headroom / 2 : Math.min(headroom, SMALLEST_CROSSWISE + text / 4);
  return { ...wanted, earlierWidth, isCrosswise, unit: Math.min(LARGEST_UNIT, tallest, longest) };
}

/**
 * @param {Table} table
 * @param {Straight} straight
 * @param {Fit} fit
 * @returns {{row: Row, tiles: PlacedTile[], end: TrainEnd}}
 */
function layOutTrain(
  table,
  straight,
  { unit, isCrosswise, labelWidth, labelHeight, earlierWidth },
) {
  const { place, left, width, y, heading } = straight;
  const train = trainOf(table, place).map((car) => ({
    ...car,
    upright: car.upright && isCrosswise,
  }));
  const room = width - labelWidth - Math.max(LEAST_END_ROOM, 2 * unit);
  const indent = newestThatFit(train, room / unit).length < train.length ? earlierWidth : 0;
  const shown = newestThatFit(train, (room - indent) / unit);
  /** @param {number} distance from the station's side of the row */
  const at = (distance) => ({ x: heading > 0 ? left + distance : left + width - distance, y });
  let laid = labelWidth + indent;
  const tiles = shown.map((car) => {
    laid += lengthOf(car) * unit;
    const [inner, outer] = car.faces;
    /** @type {[number, number]} */
    const faces = heading > 0 ? [inner, outer] : [outer, inner];
    return { ...car, faces, ...at(laid - (lengthOf(car) * unit) / 2) };
  });
  const gap = Math.max(LEAST_END_GAP, unit * 0.54);
  return {
    row: { ...straight, labelWidth, labelHeight, indent, earlier: train.length - shown.length },
    tiles,
    end: { place, value: table.ends[place], heading, ...at(laid + gap) },
  };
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

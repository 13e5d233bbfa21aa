/**
 * Arranges a line of tiles, in halves of a tile, around the first one.
 *
 * A tile's place depends only on the tiles before it, so none ever moves. Arms can't meet because
 * each has its own ground: two arms share the table above and below, and four share it as a
 * pinwheel around the spinner.
 */

import { halvesOf, otherHalf } from "../../tiles/tile.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {Table} from "../../state/types.js" */
/** @import {PlacedEnd, PlacedTile} from "../../tiles/placing.js" */

/**
 * @typedef {object} Count
 * @property {Record<string, number>} terms
 * @property {number} total
 * @property {number} points
 * @property {Record<string, number>} multiples
 *
 * @typedef {object} LineKeys
 * @property {string | null} spinner
 * @property {Count | null} count
 * @typedef {Table & LineKeys} Line
 *
 * An end has its letter beside it, towards `heading`.
 * @typedef {PlacedEnd & {heading: Point}} LineEnd
 * A square that stands for tiles which are folded away, in an arm that runs upright or across.
 * @typedef {Point & {upright: boolean}} Fold
 * @typedef {{tiles: PlacedTile[], folds: Fold[], ends: LineEnd[]}} Chain
 *
 * An arm runs in rows between two limits. At a limit one tile crosses to the next row, three
 * halves on, which leaves a gap between the doubles of neighbouring rows.
 * @typedef {object} Course
 * @property {Point} growth the direction in which rows are added
 * @property {number} low the limits of a row, along the other axis
 * @property {number} high
 * @property {boolean} oneBend whether to turn only once, and then run straight
 *
 * @typedef {object} Arm
 * @property {Point} tip the centre of the open half, or of a double
 * @property {Point} heading
 * @property {boolean} onDouble
 * @property {boolean} mayTurn false beside the first tile and the spinner
 * @property {Course} course
 */

const EAST = { x: 1, y: 0 };
const WEST = { x: -1, y: 0 };
const NORTH = { x: 0, y: -1 };
const SOUTH = { x: 0, y: 1 };

/** The ground that a late position covers, in square halves. It sets the length of a row. */
const TWO_ARM_AREA = 135;
const DOUBLE_NINE_AREA = 240;
const FOUR_ARM_AREA = 185;
const SHORTEST_REACH = 5;
const SHORTEST_SPINNER_REACH = 6;
/** How far an end's disc stands off from its tile. */
const END_GAP = 0.2;

/**
 * @param {Line} table
 * @param {number} aspect the width of the space over its height
 * @param {number} highest the set's top half, since a larger set makes a longer line
 * @returns {Chain}
 */
export function arrangeChain(table, aspect, highest) {
  if (table.laid.length === 0) return { tiles: [], folds: [], ends: [] };
  const awaitsSpinner = Boolean(table.count);
  const twoArmArea = highest > 6 ? DOUBLE_NINE_AREA : TWO_ARM_AREA;
  const area = awaitsSpinner ? FOUR_ARM_AREA : twoArmArea;
  const reach = { x: reachFor(area * aspect), y: reachFor(area / aspect) };
  /** @type {PlacedTile[]} */
  const tiles = [];
  /** @type {Record<string, Arm>} */
  let arms = {};
  for (const { tile, place, outer } of table.laid) {
    const [high, low] = halvesOf(tile);
    if (place === null) {
      tiles.push({ tile, x: 0, y: 0, upright: high === low, faces: [high, low] });
      arms = openingArms(high === low, reach.x, awaitsSpinner);
    } else {
      const next = extend(arms[place], tile, otherHalf(tile, outer), outer);
      tiles.push(next.placed);
      arms[place] = next.arm;
    }
    if (tile === table.spinner) arms = pinwheel(arms, place ?? "right", tiles, reach);
  }
  return { tiles, folds: [], ends: endsOf(table, arms) };
}

/**
 * @param {Line} table
 * @param {Record<string, Arm>} arms
 * @returns {LineEnd[]}
 */
export function endsOf(table, arms) {
  return Object.entries(table.ends).map(([place, value]) => {
    const { inner, approach, heading } = nextSlot(arms[place]);
    return { place, value, heading, ...step(inner, approach, END_GAP) };
  });
}

/** @param {number} squaredSpan */
function reachFor(squaredSpan) {
  return Math.max(SHORTEST_REACH, Math.round(Math.sqrt(squaredSpan) / 2));
}

/**
 * Until the spinner comes each arm bends once at most, so that both its sides are always free.
 * @param {boolean} onDouble
 * @param {number} reach
 * @param {boolean} oneBend
 * @returns {Record<string, Arm>}
 */
export function openingArms(onDouble, reach, oneBend) {
  /** @type {(heading: Point, growth: Point) => Arm} */
  const arm = (heading, growth) => ({
    tip: step({ x: 0, y: 0 }, heading, onDouble ? 0 : 0.5),
    heading,
    onDouble,
    mayTurn: false,
    course: { growth, low: -reach, high: reach, oneBend },
  });
  return { left: arm(WEST, NORTH), right: arm(EAST, SOUTH) };
}

/**
 * Give each of four arms a quarter of the table, around the spinner just laid on `place`.
 * @param {Record<string, Arm>} arms
 * @param {string} place
 * @param {PlacedTile[]} tiles
 * @param {Point} reach
 * @returns {Record<string, Arm>}
 */
export function pinwheel(arms, place, tiles, reach) {
  const { tip: hub, heading } = arms[place];
  const axis = heading.y === 0 ? "x" : "y";
  const [back, forth] = axis === "x" ? [NORTH, SOUTH] : [WEST, EAST];
  const spread = tiles.map((tile) => tile[axis]);
  const middle = (Math.min(...spread) + Math.max(...spread)) / 2;
  const low = Math.min(middle - reach[axis], hub[axis] - SHORTEST_SPINNER_REACH);
  const high = Math.max(middle + reach[axis], hub[axis] + SHORTEST_SPINNER_REACH);
  /** @type {(growth: Point, low: number, high: number) => Course} */
  const course = (growth, low, high) => ({ growth, low, high, oneBend: false });
  /** @type {(growth: Point, low: number, high: number) => Arm} */
  const sideArm = (growth, low, high) => ({
    tip: step(hub, growth, 0.5),
    heading: growth,
    onDouble: false,
    mayTurn: false,
    course: course(growth, low, high),
  });
  /** @type {Record<string, Arm>} */
  const four = {
    left: { ...arms.left, course: course(back, low, hub[axis] - 3) },
    right: { ...arms.right, course: course(forth, hub[axis] + 3, high) },
    up: sideArm(back, hub[axis] + 1, high),
    down: sideArm(forth, low, hub[axis] - 1),
  };
  return { ...four, [place]: { ...four[place], mayTurn: false } };
}

/**
 * @param {Point} from
 * @param {Point} direction
 * @param {number} distance
 */
export function step(from, direction, distance) {
  return { x: from.x + direction.x * distance, y: from.y + direction.y * distance };
}

/**
 * Where the next tile that is not a double would go: the centre of its matching half, the side
 * from which that half is reached, and the way that the tile points.
 * @param {Arm} arm
 * @returns {{inner: Point, approach: Point, heading: Point}}
 */
function nextSlot({ tip, heading, onDouble, mayTurn, course }) {
  const ahead = { inner: step(tip, heading, 1), approach: heading, heading };
  if (!mayTurn) return ahead;
  /** @param {Point} side */
  const offTheSide = (side) => ({
    inner: step(tip, side, onDouble ? 1.5 : 1),
    approach: side,
    heading: side,
  });
  const { growth, low, high, oneBend } = course;
  const axis = growth.x === 0 ? "x" : "y";
  if (heading[axis] !== 0) {
    const reach = tip[axis] + heading[axis] * 2.5;
    return (heading[axis] > 0 ? reach > high : reach < low) ? offTheSide(growth) : ahead;
  }
  if (oneBend) return ahead;
  const way = tip[axis] < (low + high) / 2 ? 1 : -1;
  const along = axis === "x" ? { x: way, y: 0 } : { x: 0, y: way };
  return onDouble ? offTheSide(along) : { inner: ahead.inner, approach: heading, heading: along };
}

/**
 * Lay a tile at the arm's tip. A double never turns a corner, so it always lies crosswise.
 * @param {Arm} arm
 * @param {string} tile
 * @param {number} inner
 * @param {number} outer
 * @returns {{placed: PlacedTile, arm: Arm}}
 */
export function extend(arm, tile, inner, outer) {
  const { course } = arm;
  if (inner === outer) {
    const { heading } = arm;
    const tip = step(arm.tip, heading, 1);
    return {
      placed: { tile, x: tip.x, y: tip.y, upright: heading.y === 0, faces: [inner, outer] },
      arm: { tip, heading, onDouble: true, mayTurn: true, course },
    };
  }
  const { inner: start, heading } = nextSlot(arm);
  const { x, y } = step(start, heading, 0.5);
  /** @type {[number, number]} */
  const faces = heading.x + heading.y > 0 ? [inner, outer] : [outer, inner];
  return {
    placed: { tile, x, y, upright: heading.x === 0, faces },
    arm: { tip: step(start, heading, 1), heading, onDouble: false, mayTurn: true, course },
  };
}

/**
 * One arm of a chain, snaking away from the middle. Lengths are in halves of a tile.
 *
 * An arm runs in rows between two limits. At a limit one tile crosses to the next row, three
 * halves on, which leaves a gap between the doubles of neighbouring rows.
 */

/** @import {PlacedTile, Point} from "./types.js" */

/**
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
export function nextSlot({ tip, heading, onDouble, mayTurn, course }) {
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

/** From the tiles and the space to positions in pixels. Pure: no DOM, no state. */

import { step } from "./arm.js";
import { arrangeChain } from "./chain.js";
import { foldings } from "./fold.js";
import { layOutTrains } from "./train-layout.js";

/** @import {Chain, PlacedEnd, Point, Scene, Space, Table, View} from "./types.js" */

const LARGEST_UNIT = 72;
const SMALLEST_MARGIN = 12;
const FOLDED_MARGIN = 5;
/** The line that says how many tiles are folded away, by the text's size, and the least space for it. */
const CAPTION_HEIGHT = 1.4;
const LOWEST_CAPTIONED = 230;
/** The side of an end's letter, and its distance from the end's centre, in halves of a tile. */
export const LETTER_SIDE = 0.7;
const LETTER_DISTANCE = 0.8;

/**
 * @param {Table} table
 * @param {Space} space
 * @param {Partial<View>} [choices]
 * @returns {Scene}
 */
export function layOut(table, space, choices = {}) {
  const aspect = space.width / space.height;
  const view = { aspect, seat: null, highest: 6, smallest: 0, text: 12.8, ...choices };
  if (table.kind === "trains") return layOutTrains(table, space, view);
  const margin = Math.max(SMALLEST_MARGIN, Math.min(space.width, space.height) / 20 - 6);
  let best = fit(arrangeChain(table, view.aspect, view.highest), space, margin, 0);
  if (best.unit >= view.smallest || table.laid.length === 0) return inPixels(best);

  const caption = space.height < LOWEST_CAPTIONED ? 0 : view.text * CAPTION_HEIGHT;
  for (const chain of foldings(table, (space.width - 2 * FOLDED_MARGIN) / view.smallest)) {
    const next = fit(chain, space, FOLDED_MARGIN, chain.folds.length > 0 ? caption : 0);
    if (next.unit > best.unit) best = next;
    if (best.unit >= view.smallest) break;
  }
  return inPixels(best);
}

/** @type {(end: PlacedEnd, unit: number) => Point} */
export const letterCentre = (end, unit) =>
  step(end, end.heading ?? { x: 0, y: 0 }, LETTER_DISTANCE * unit);

/**
 * The scale at which a chain fills a space, and where its origin then lies.
 * @param {Chain} chain
 * @param {Space} space
 * @param {number} margin
 * @param {number} caption the height to leave clear at the foot
 */
function fit(chain, space, margin, caption) {
  const [width, height] = [space.width, space.height - caption];
  /** @param {"x" | "y"} axis */
  const extent = (axis) => {
    let [low, high] = [0, 0];
    /** @type {(centre: Point, radius: number) => void} */
    const include = (centre, radius) => {
      low = Math.min(low, centre[axis] - radius);
      high = Math.max(high, centre[axis] + radius);
    };
    for (const tile of chain.tiles) include(tile, tile.upright === (axis === "y") ? 1 : 0.5);
    for (const end of chain.ends) {
      include(end, 0.5);
      include(letterCentre(end, 1), LETTER_SIDE / 2);
    }
    return { size: high - low, middle: (low + high) / 2 };
  };
  const [across, down] = [extent("x"), extent("y")];
  const unit = Math.min(
    LARGEST_UNIT,
    width / 7,
    Math.max(1, width - 2 * margin) / across.size,
    Math.max(1, height - 2 * margin) / down.size,
  );
  const origin = { x: width / 2 - across.middle * unit, y: height / 2 - down.middle * unit };
  return { chain, unit, origin, caption };
}

/**
 * @param {ReturnType<typeof fit>} fitted
 * @returns {Scene}
 */
function inPixels({ chain: { tiles, folds, ends }, unit, origin, caption }) {
  /** @type {<T extends Point>(item: T) => T} */
  const at = (item) => ({ ...item, x: origin.x + item.x * unit, y: origin.y + item.y * unit });
  return {
    unit,
    tiles: tiles.map(at),
    folds: folds.map(at),
    ends: ends.map(at),
    rows: [],
    caption,
  };
}

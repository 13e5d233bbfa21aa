/**
 * From a line and its space to positions in pixels. Pure.
 *
 * A line that is too long has its middle folded away. The arms then grow afresh from a hub, which
 * is the spinner or else the first tile. A fold stands for the tiles of an arm that are nearest to
 * the hub, so the ends and the newest tiles stay in view.
 */

import { otherHalf } from "../../tiles/tile.js";
import { arrangeChain, endsOf, extend, openingArms, pinwheel, step } from "./chain.js";

/** @import {Point, Space} from "../../lib/dom.js" */
/** @import {PlacedTile} from "../../tiles/placing.js" */
/** @import {View} from "../boards.js" */
/** @import {Chain, Fold, Line, LineEnd} from "./chain.js" */

/**
 * `caption` is the height left clear at the foot, for a line about the folds.
 * @typedef {Chain & {unit: number, caption: number}} LineScene
 * @typedef {{tile: string, inner: number, outer: number}} Link
 */

const LARGEST_UNIT = 72;
const SMALLEST_MARGIN = 12;
const FOLDED_MARGIN = 5;
/** The line that says how many tiles are folded away, by the text's size, and the least space for it. */
const CAPTION_HEIGHT = 1.4;
const LOWEST_CAPTIONED = 230;
/** The side of an end's letter, and its distance from the end's centre, in halves of a tile. */
export const LETTER_SIDE = 0.7;
const LETTER_DISTANCE = 0.8;
/** Several tiles go into a fold at once, so that an arm stays still for a few turns. */
const FOLDED_AT_ONCE = 3;
/** An arm this short would be no shorter for a fold. */
const LONGEST_NEVER_FOLDED = 2;
const SHORTEST_REACH = 4;

/**
 * @param {Line} table
 * @param {Space} space
 * @param {Partial<View>} [view]
 * @returns {LineScene}
 */
export function layOutLine(table, space, view = {}) {
  const { aspect = space.width / space.height, highest = 6, smallest = 0, text = 0 } = view;
  const margin = Math.max(SMALLEST_MARGIN, Math.min(space.width, space.height) / 20 - 6);
  let best = fit(arrangeChain(table, aspect, highest), space, margin, 0);
  if (best.unit >= smallest || table.laid.length === 0) return inPixels(best);

  const caption = space.height < LOWEST_CAPTIONED ? 0 : text * CAPTION_HEIGHT;
  for (const chain of foldings(table, (space.width - 2 * FOLDED_MARGIN) / smallest)) {
    const next = fit(chain, space, FOLDED_MARGIN, chain.folds.length > 0 ? caption : 0);
    if (next.unit > best.unit) best = next;
    if (best.unit >= smallest) break;
  }
  return inPixels(best);
}

/** @type {(end: LineEnd, unit: number) => Point} */
export const letterCentre = (end, unit) => step(end, end.heading, LETTER_DISTANCE * unit);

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
 * @returns {LineScene}
 */
function inPixels({ chain: { tiles, folds, ends }, unit, origin, caption }) {
  /** @type {<T extends Point>(item: T) => T} */
  const at = (item) => ({ ...item, x: origin.x + item.x * unit, y: origin.y + item.y * unit });
  return { unit, tiles: tiles.map(at), folds: folds.map(at), ends: ends.map(at), caption };
}

/**
 * Ever smaller arrangements: first of every tile, and last of little more than the ends.
 * @param {Line} table with at least one tile
 * @param {number} width that the rows may take
 * @returns {Generator<Chain>}
 */
function* foldings(table, width) {
  const { hub, links } = aroundHub(table);
  // A double can carry a row past its reach, and then only the shorter rows fit.
  const reaches = [width / 2, width / 2 - 1].map((reach) => Math.max(SHORTEST_REACH, reach));
  const hidden = Object.fromEntries(Object.keys(links).map((place) => [place, 0]));
  /** @param {string} place */
  const inView = (place) => links[place].length - hidden[place];
  while (true) {
    for (const reach of reaches) yield arrangeFolded(table, hub, links, hidden, reach);
    const [longest] = Object.keys(links)
      .filter((place) => links[place].length > LONGEST_NEVER_FOLDED && inView(place) > 1)
      .sort((a, b) => inView(b) - inView(a));
    if (!longest) return;
    hidden[longest] += Math.min(FOLDED_AT_ONCE, inView(longest) - 1);
  }
}

/** @type {(links: Link[]) => Link[]} */
const reversed = (links) =>
  links.map(({ tile, inner, outer }) => ({ tile, inner: outer, outer: inner })).reverse();

/**
 * The hub, and the tiles that lead from it to each end.
 * @param {Line} table
 * @returns {{hub: Link, links: Record<string, Link[]>}}
 */
function aroundHub({ laid, spinner }) {
  /** @param {string | null} place */
  const laidOn = (place) =>
    laid
      .filter((each) => each.place === place)
      .map(({ tile, outer }) => ({ tile, inner: otherHalf(tile, outer), outer }));
  const line = [...reversed(laidOn("left")), ...laidOn(null), ...laidOn("right")];
  const middle = line.findIndex(({ tile }) => tile === (spinner ?? laid[0].tile));
  const links = {
    left: reversed(line.slice(0, middle)),
    right: line.slice(middle + 1),
    ...(spinner && { up: laidOn("up"), down: laidOn("down") }),
  };
  return { hub: line[middle], links };
}

/**
 * @param {Line} table
 * @param {Link} hub
 * @param {Record<string, Link[]>} links
 * @param {Record<string, number>} hidden how many tiles of each arm are folded away
 * @param {number} reach
 * @returns {Chain}
 */
function arrangeFolded(table, { tile, inner, outer }, links, hidden, reach) {
  const centre = { x: 0, y: 0 };
  const isDouble = inner === outer;
  // Two folds with only the first tile between them become one.
  const isHubHidden = !table.spinner && hidden.left > 0 && hidden.right > 0;
  /** @type {PlacedTile[]} */
  const tiles = isHubHidden ? [] : [{ tile, ...centre, upright: isDouble, faces: [inner, outer] }];
  /** @type {Fold[]} */
  const folds = isHubHidden ? [{ ...centre, upright: false }] : [];
  const two = openingArms(isDouble || isHubHidden, reach, false);
  const arms = table.spinner ? pinwheel(two, "right", tiles, { x: reach, y: reach }) : two;
  for (const [place, arm] of Object.entries(arms)) {
    if (hidden[place] > 0 && !isHubHidden) {
      const tip = step(arm.tip, arm.heading, 1);
      folds.push({ ...tip, upright: arm.heading.x === 0 });
      arms[place] = { ...arm, tip, onDouble: false, mayTurn: true };
    }
    for (const link of links[place].slice(hidden[place])) {
      const next = extend(arms[place], link.tile, link.inner, link.outer);
      tiles.push(next.placed);
      arms[place] = next.arm;
    }
  }
  return { tiles, folds, ends: endsOf(table, arms) };
}

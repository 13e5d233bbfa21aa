/**
 * Arranges a line that is too long for its space, in halves of a tile, by folding its middle away.
 *
 * The arms grow afresh from a hub, which is the spinner or else the first tile. A fold stands for
 * the tiles of an arm that are nearest to the hub, so the ends and the newest tiles stay in view.
 */

import { halvesOf } from "../tile.js";
import { extend, step } from "./arm.js";
import { endsOf, openingArms, pinwheel } from "./chain.js";

/** @import {Chain, Fold, PlacedTile, Table} from "./types.js" */

/** @typedef {{tile: string, inner: number, outer: number}} Link */

/** Several tiles go into a fold at once, so that an arm stays still for a few turns. */
const FOLDED_AT_ONCE = 3;
/** An arm this short would be no shorter for a fold. */
const LONGEST_NEVER_FOLDED = 2;
const SHORTEST_REACH = 4;

/**
 * Ever smaller arrangements: first of every tile, and last of little more than the ends.
 * @param {Table} table with at least one tile
 * @param {number} width that the rows may take
 * @returns {Generator<Chain>}
 */
export function* foldings(table, width) {
  const { hub, links } = aroundHub(table);
  // A double can carry a row past its reach, and then only the shorter rows fit.
  const reaches = [width / 2, width / 2 - 1].map((reach) => Math.max(SHORTEST_REACH, reach));
  const hidden = Object.fromEntries(Object.keys(links).map((place) => [place, 0]));
  /** @param {string} place */
  const inView = (place) => links[place].length - hidden[place];
  while (true) {
    for (const reach of reaches) yield arrange(table, hub, links, hidden, reach);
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
 * @param {Table} table
 * @returns {{hub: Link, links: Record<string, Link[]>}}
 */
function aroundHub({ laid, spinner }) {
  /** @param {string | null} place */
  const laidOn = (place) =>
    laid
      .filter((each) => each.place === place)
      .map(({ tile, outer }) => {
        const [high, low] = halvesOf(tile);
        return { tile, inner: high + low - outer, outer };
      });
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
 * @param {Table} table
 * @param {Link} hub
 * @param {Record<string, Link[]>} links
 * @param {Record<string, number>} hidden how many tiles of each arm are folded away
 * @param {number} reach
 * @returns {Chain}
 */
function arrange(table, { tile, inner, outer }, links, hidden, reach) {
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

/** The end of a round: each hand is pushed onto the table, turned over and counted. */

import { centreOf, element, part } from "../../lib/dom.js";
import { isColoured, seatsFromViewer, shownRound, sideOf } from "../../state/queries.js";
import { nameOf } from "../../state/words.js";
import { createTile, halvesOf } from "../../tiles/tile.js";
import { centreOfSeat } from "../seats/seats.js";
import { turnOver } from "./moves.js";
import { BOUNCE, SLIDE, travel } from "./stage.js";

/** @import {State} from "../../state/types.js" */
/** @import {Stage} from "./stage.js" */

const ARRIVING_MS = 280;
/** From the first tile of the longest hand to its last. */
const COUNTING_MS = 620;
const TURN_MS = 130;
const READING_MS = 950;
/** The board has room for this many hands, of this many tiles. The summary shows any number. */
const MOST_HANDS = 4;
const MOST_TILES = 12;
/** A row of the hands is this many halves high, and this many go to its name and its count. */
const ROW_HALVES = 2.9;
const LABEL_HALVES = 8.5;

/**
 * Turn the hands over in the summary.
 * @type {(stage: Stage, delay: number) => void}
 */
export function revealInSummary(stage, delay) {
  for (const hand of part("summary").querySelectorAll(".shown-tiles")) {
    const tiles = [...hand.querySelectorAll(".tile")];
    for (const [index, tile] of tiles.entries()) {
      turnOver(stage, tile, {
        delay: delay + (COUNTING_MS * index) / tiles.length,
        duration: TURN_MS,
      });
    }
  }
}

/**
 * Turn them over and count them on the board, if they fit.
 * @param {Stage} stage
 * @param {State} state
 * @param {number} delay
 * @returns {number} when they leave it again
 */
export function revealOnBoard(stage, state, delay) {
  const hands = seatsFromViewer(state)
    .map((seat) => ({ seat, tiles: state.shown_hands?.[seat] ?? [] }))
    .filter(({ tiles }) => tiles.length > 0)
    .reverse();
  const longest = Math.max(0, ...hands.map(({ tiles }) => tiles.length));
  if (!longest || longest > MOST_TILES || hands.length > MOST_HANDS) return delay;
  const { width, height } = part("board").getBoundingClientRect();
  const centre = centreOf(part("board"));
  const half = Math.min(
    34,
    height / hands.length / ROW_HALVES,
    width / (longest * 1.12 + LABEL_HALVES),
  );
  const step = Math.min(200, COUNTING_MS / longest);
  const duration = ARRIVING_MS + step * longest + READING_MS;
  for (const [index, { seat, tiles }] of hands.entries()) {
    const at = { x: centre.x, y: centre.y + (index - (hands.length - 1) / 2) * half * ROW_HALVES };
    const from = seat === state.seat ? { ...at, y: at.y + height / 2 } : (centreOfSeat(seat) ?? at);
    const row = countHand(stage, state, { seat, tiles }, { delay: delay + ARRIVING_MS, step });
    row.style.setProperty("--half", `${half}px`);
    row.style.setProperty("--longest", String(longest));
    const placed = { opacity: 1, transform: "translate(0, 0) scale(1)" };
    const keyframes = [
      { opacity: 0, transform: `${travel(at, from)} scale(0.4)`, easing: SLIDE },
      { ...placed, offset: ARRIVING_MS / duration },
      { ...placed, offset: 0.9 },
      { ...placed, opacity: 0 },
    ];
    stage.show(row, at, keyframes, { delay, duration });
  }
  return delay + duration * 0.9;
}

/**
 * A hand whose tiles turn one by one, beside a total that rises with each.
 * @param {Stage} stage
 * @param {State} state
 * @param {{seat: number, tiles: string[]}} hand
 * @param {{delay: number, step: number}} timing
 */
function countHand(stage, state, { seat, tiles }, { delay, step }) {
  const coloured = isColoured(state);
  const faces = tiles.map((tile) => createTile(halvesOf(tile), { upright: true, coloured }));
  const total = element("span", "counted-pips");
  const round = shownRound(state);
  const final = round?.pips?.[seat];
  total.classList.toggle("has-won", sideOf(state, seat).includes(round?.winner ?? -1));
  let pips = 0;
  for (const [index, face] of faces.entries()) {
    const timing = { delay: delay + index * step, duration: TURN_MS };
    turnOver(stage, face, timing);
    pips += halvesOf(tiles[index]).reduce((one, other) => one + other);
    // Each figure covers the one before it. The last is the server's.
    const figure = element("b", "", String(index === faces.length - 1 ? final : pips));
    total.append(figure);
    stage.animate(figure, { opacity: [0, 1], scale: [0.6, 1] }, { ...timing, easing: BOUNCE });
  }
  const name = element("span", "counted-name", nameOf(state, seat));
  const shown = element("span", "counted-tiles", ...faces);
  return element("span", "counted-hand", name, shown, state.rules.counts_pips ? total : "");
}

/** Reading and writing moves. What is legal is only ever read from the server's list. */

import { halvesOf } from "../tile.js";

/** @import {MoveEvent, State, Table} from "./types.js" */

/**
 * @param {string} move
 * @returns {{tile: string | null, place: string | null}} no tile for a draw, pass, stop or timeout
 */
export function parseMove(move) {
  const [tile, place = null] = move.split("@");
  return { tile: tile.includes("-") ? tile : null, place };
}

/**
 * @param {State} state
 * @param {string} tile
 */
export const movesOf = (state, tile) => state.legal.filter((move) => parseMove(move).tile === tile);

/**
 * The draw or pass that the player is forced to make, if any.
 * @param {State} state
 */
export const forcedMove = (state) => state.legal.find((move) => move === "draw" || move === "pass");

/**
 * Whether the viewer is in a run, with no double to cover.
 * @param {State} state
 */
export const mayStop = (state) => state.legal.includes("stop");

/** @param {State} state */
export const isOver = (state) => state.phase === "finished" || state.phase === "aborted";

/**
 * Whether the viewer holds a seat that no computer has taken over.
 * @param {State} state
 */
export const isSeated = (state) => state.seat !== null && !state.players[state.seat].stand_in;

/**
 * Whether computers hold every seat but one.
 * @param {State} state
 */
export const isLastPerson = ({ players }) =>
  players.filter(({ computer }) => !computer).length === 1;

/**
 * Whether this seat's leaving would lose the match, rather than hand the seat to a computer.
 * @param {State} state
 * @param {number | null} seat
 */
export function leavingForfeits({ leaving, kind, sides, players }, seat) {
  if (kind !== "arranged") return leaving === "forfeit";
  const side = sides.find((seats) => seats.some((one) => one === seat)) ?? [];
  return side.every((one) => one === seat || players[one].computer);
}

/** @param {State} state */
export const isMyTurn = (state) => isSeated(state) && state.turn === state.seat;

/**
 * The move to make without asking, when a tile's moves differ only in the way the chain grows.
 * It takes the shortest arm, which keeps the tiles large.
 * @param {Table} table
 * @param {string[]} moves one tile's legal moves
 */
export function onlyRealChoice(table, moves) {
  /** @param {string} move */
  const armOf = (move) => table.laid.filter(({ place }) => place === parseMove(move).place);
  /** @param {string} move */
  const likeness = (move) => {
    const place = parseMove(move).place ?? "";
    if (table.kind === "trains") return place;
    const onSpinner = armOf(move).length === 0 && table.laid[0]?.tile === table.spinner;
    const besideSpinner = onSpinner || armOf(move).at(-1)?.tile === table.spinner;
    return [table.ends[place], table.count?.terms[place], besideSpinner].join();
  };
  if (new Set(moves.map(likeness)).size !== 1) return null;
  return [...moves].sort((a, b) => armOf(a).length - armOf(b).length)[0];
}

/**
 * The position with the viewer's tile laid, to show until the server answers.
 * @param {State} state
 * @param {string} move
 * @returns {State}
 */
export function withTileLaid(state, move) {
  const { tile, place } = parseMove(move);
  if (tile === null) return state;
  const { table } = state;
  const [high, low] = halvesOf(tile);
  const outer = place === null ? low : high + low - table.ends[place];
  const ends = place === null ? { left: high, right: low } : { ...table.ends, [place]: outer };
  return {
    ...state,
    hand: state.hand.filter((held) => held !== tile),
    hand_counts: state.hand_counts.map((count, seat) => (seat === state.seat ? count - 1 : count)),
    legal: [],
    table: { ...table, laid: [...table.laid, { tile, place, outer }], ends },
  };
}

/** @param {MoveEvent} event */
export const isTimeout = ({ move, timeout }) => move === "timeout" || Boolean(timeout);

/** @param {MoveEvent} event */
export const isStop = ({ move, stopped }) => move === "stop" || Boolean(stopped);

/** @param {MoveEvent} event */
export const isPass = (event) =>
  !event.drew && !isStop(event) && parseMove(event.move).tile === null;

/**
 * The numbers that were open whenever a seat passed in this round, lowest first.
 * @param {State} state
 * @param {number} seat
 */
export function numbersPassedOn({ events, table }, seat) {
  const numbers = new Set();
  /** @type {Record<string, number>} */
  let ends = {};
  let played = 0;
  for (const event of events) {
    if (parseMove(event.move).tile) {
      const { tile, place, outer } = table.laid[played++];
      ends = place ? { ...ends, [place]: outer } : { left: halvesOf(tile)[0], right: outer };
    } else if (event.seat === seat && isPass(event)) {
      for (const value of Object.values(ends)) numbers.add(value);
    }
  }
  return /** @type {number[]} */ ([...numbers]).sort((a, b) => a - b);
}

/**
 * The train whose double must be covered. A round can end with one open, and then nobody must.
 * @param {State} state
 */
export const doubleToCover = ({ turn, table }) => (turn === null ? null : table.open_double);

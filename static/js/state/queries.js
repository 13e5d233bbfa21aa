/** Questions that a state answers. What is legal is only ever read from the server's list. */

/** @import {MoveEvent, State} from "./types.js" */

/** In a round. The next one forfeits. */
export const TIMEOUTS_FORGIVEN = 2;

/**
 * @param {State} state
 * @param {number} seat
 */
export const sideOf = ({ sides }, seat) => sides.find((side) => side.includes(seat)) ?? [seat];

/**
 * @param {State} state
 * @param {number} seat
 */
export const opponentsOf = ({ sides }, seat) => sides.filter((side) => !side.includes(seat)).flat();

/** The viewer's seat, or their partner's. @type {(state: State, seat: number) => boolean} */
export const isOurs = (state, seat) => sideOf(state, seat).includes(state.seat ?? -1);

/**
 * Above six, pips are hard to count without colours.
 * @param {State} state
 */
export const isColoured = ({ rules }) => rules.highest_half > 6;

/**
 * Whether people play in partnerships.
 * @param {State} state
 */
export const hasPairs = ({ sides }) => sides.some((side) => side.length > 1);

/**
 * Whether every score goes back to 0 once nobody is left on 0.
 * @param {State} state
 */
export const isSixLove = ({ options }) => options.scoring === "six-love";

/**
 * The sides, with the viewer's first.
 * @param {State} state
 */
export function sidesFromViewer({ sides, seat }) {
  const own = sides.findIndex((side) => side.includes(seat ?? 0));
  return [...sides.slice(own), ...sides.slice(0, own)];
}

/**
 * Every seat in the order of play, from the viewer's.
 * @param {State} state
 */
export const seatsFromViewer = ({ players, seat }) =>
  players.map((_, offset) => ((seat ?? 0) + offset) % players.length);

/**
 * The result of the round on the table, if it was played to its end.
 * @param {State} state
 */
export const shownRound = (state) => state.rounds[state.table.round - 1] ?? null;

/**
 * @param {string} move
 * @returns {{tile: string | null, place: string | null}} no tile for a move such as a draw or a pass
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
 * The move by which the player may choose to lay no tile, if there is one.
 * @param {State} state
 */
export const declineMove = (state) =>
  state.legal.find((move) => move === "stop" || move === "cede");

/**
 * Whether the viewer is in a run, with no double to cover.
 * @param {State} state
 */
export const mayStop = (state) => state.legal.includes("stop");

/**
 * Whether the viewer may leave the lead to their partner.
 * @param {State} state
 */
export const mayCede = (state) => state.legal.includes("cede");

/**
 * The tiles with which the viewer may open the round.
 * @param {State} state
 */
export const leadsOf = ({ legal }) => legal.filter((move) => parseMove(move).tile === move);

/**
 * The viewer's moves whose points would pass an exact goal.
 * @param {State} state
 */
export const overshootingMoves = ({ legal, overshooting }) =>
  legal.filter((move) => overshooting[move]);

/** @type {(state: State, seat: number) => number} */
export const pointsToGo = ({ goal, scores }, seat) => (goal ?? 0) - scores[seat];

/**
 * A private match with no clock, whose players need never be there together.
 * @param {State} state
 */
export const waitsForPlayers = ({ kind, clocked }) => kind === "private" && !clocked;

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

/**
 * Whether this seat won, and its owner had not given it up to a computer.
 * @param {State} state
 * @param {number | null} seat
 */
export const hasWon = ({ winners, players, voided }, seat) =>
  seat !== null && !voided && Boolean(winners?.includes(seat)) && players[seat].outcome !== "loss";

/** @param {State} state */
export const isMyTurn = (state) => isSeated(state) && state.turn === state.seat && !state.is_past;

/** @param {MoveEvent} event */
export const isTimeout = ({ move, timeout }) => move === "timeout" || Boolean(timeout);

/** @param {MoveEvent} event */
export const isStop = ({ move, stopped }) => move === "stop" || Boolean(stopped);

/** @param {MoveEvent} event */
export const isPass = (event) =>
  !event.drew && !isStop(event) && event.move !== "cede" && parseMove(event.move).tile === null;

/**
 * Whether this is the pass of someone who has no tiles left, and waits for their partner.
 * @param {State} state
 * @param {MoveEvent} event one of the state's
 */
export function isSittingOut({ events, hand_counts }, event) {
  if (!isPass(event) || hand_counts[event.seat] > 0) return false;
  const later = events.slice(events.indexOf(event));
  return later.every((each) => each.seat !== event.seat || isPass(each));
}

/** The pass of someone who holds tiles. @type {(state: State, event: MoveEvent) => boolean} */
export const isKnock = (state, event) => isPass(event) && !isSittingOut(state, event);

/** The move that laid the newest tile. @param {State} state */
export const lastPlay = ({ events }) => events.findLast(({ move }) => parseMove(move).tile);

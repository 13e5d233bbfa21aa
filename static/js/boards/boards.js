/**
 * What a kind of board gives the table. Each has a folder here, named for the `kind` that the
 * server sends, whose `board.js` registers it. `{% board_script %}` loads that ahead of the table.
 *
 * A board is only ever given tables and scenes of its own kind, which are those typed as `any`.
 *
 * @typedef {object} Board
 * @property {(table: any, space: Space, view: View) => Scene} layOut fits the tiles and ends. Pure
 * @property {(button: HTMLElement, end: any, state: any) => void} drawEnd
 * @property {Words} words
 * @property {() => (state: any, scene: any) => void} [mount] sets up whatever else
 *   lies on the board, and gives the function that draws it
 * @property {(strip: HTMLElement, state: any) => void} [drawFacts] above the board
 * @property {(frame: HTMLElement, table: any, coloured: boolean) => void} [drawDiagram] as wide as
 *   the frame, whose height it sets
 * @property {(table: any, isFinal: boolean) => Table} [afterTile] completes `withTileLaid`
 * @property {(table: any, moves: string[]) => string | null} [onlyRealChoice] of one tile's several
 *   moves, the one to make without asking
 * @property {(state: any) => number} [planStart] offers a row for planning, from this number
 *
 * @typedef {object} View
 * @property {number} aspect holds the table's shape while the space changes a little
 * @property {number | null} seat the viewer's
 * @property {number} highest the set's top half
 * @property {number} smallest the least `unit` that is easy to read
 * @property {number} text the size of the labels' type
 *
 * @typedef {object} Words
 * @property {(state: any, place: string, mover?: number) => Sentences} sentencesAt
 * @property {(state: any, place: string) => Record<string, string>} valuesAt for their placeholders
 * @property {(state: any, place: string) => string[]} [notesOn] an end, after its number
 * @property {(state: any) => string[]} [facts] read out after the ends
 * @property {(state: any) => string | undefined} [demand] in place of a plain "Your turn"
 * @property {(state: any, tile: string, place?: string) => string | undefined} [whyNot] a reason
 *   other than that the tile has the wrong numbers
 * @property {(state: any) => {first?: Tips, last?: Tips}} [tips] around those of every game
 * @property {() => string} [passMark] explains the mark that a pass leaves, if it leaves one
 * @property {boolean} [hasManyEnds] too many to read out at each turn
 *
 * Each is whole, since "on" changes with what follows it. All but `name` speak of a `tile`.
 * @typedef {Record<"name" | "move" | "question" | "hint" | "youPlayed" | "theyPlayed" | "fits" | "correction", string>} Sentences
 * @typedef {Record<string, string | false>} Tips by topic, and false where one does not apply
 */

import { capitalised, format } from "../lib/i18n.js";
import { isKnock, parseMove } from "../state/queries.js";
import { halvesOf, otherHalf } from "../tiles/tile.js";

/** @import {Space} from "../lib/dom.js" */
/** @import {Laid, State, Table} from "../state/types.js" */
/** @import {Scene} from "../tiles/placing.js" */

/** @type {Map<string, Board>} */
const boards = new Map();

/** @type {(kind: string, board: Board) => unknown} */
export const registerBoard = (kind, board) => boards.set(kind, board);

/** @param {Table} table */
export function boardOf({ kind }) {
  const board = boards.get(kind);
  if (!board) throw new Error(`This page has not loaded the board named ${kind}`);
  return board;
}

/**
 * One of the board's sentences about a place.
 * @param {State} state
 * @param {string} place
 * @param {keyof Sentences} sentence
 * @param {{tile?: string, name?: string, number?: number}} [values]
 * @param {number} [mover] the seat that played there
 */
export function aboutPlace(state, place, sentence, values, mover) {
  const { sentencesAt, valuesAt } = boardOf(state.table).words;
  return format(sentencesAt(state, place, mover)[sentence], {
    ...valuesAt(state, place),
    ...values,
  });
}

/**
 * @param {State} state
 * @param {string} place
 */
export function describeEnd(state, place) {
  const end = `${capitalised(aboutPlace(state, place, "name"))}: ${state.table.ends[place]}`;
  return [end, ...(boardOf(state.table).words.notesOn?.(state, place) ?? [])].join(", ");
}

/** @type {(table: Table, laid: Laid, isFinal: boolean) => Table} */
function extended(table, laid, isFinal) {
  const ends = laid.place === null ? table.ends : { ...table.ends, [laid.place]: laid.outer };
  const next = { ...table, laid: [...table.laid, laid], ends };
  return boardOf(table).afterTile?.(next, isFinal) ?? next;
}

/**
 * The position with the viewer's tile laid, to show until the server answers.
 * @param {State} state
 * @param {string} move
 * @param {{isFinal?: boolean}} [how] if no answer will come, what only the server knows is left out
 * @returns {State}
 */
export function withTileLaid(state, move, { isFinal = false } = {}) {
  const { tile, place } = parseMove(move);
  if (tile === null) return state;
  const { table } = state;
  const outer = place === null ? halvesOf(tile)[1] : otherHalf(tile, table.ends[place]);
  return {
    ...state,
    hand: state.hand.filter((held) => held !== tile),
    hand_counts: state.hand_counts.map((count, seat) => (seat === state.seat ? count - 1 : count)),
    legal: [],
    table: extended(table, { tile, place, outer }, isFinal),
  };
}

/**
 * Whether a pass shows what a player lacks for the rest of the round. Between two who draw it
 * doesn't, as a timeout passes whatever they hold. Among more, nobody passes until the pile is gone.
 * @param {State} state
 */
export const remembersPasses = ({ rules, players, table }) =>
  !boardOf(table).words.passMark && (!rules.has_drawing || players.length > 2);

/**
 * The numbers that were open whenever a seat passed in this round, lowest first.
 * @param {State} state
 * @param {number} seat
 */
export function numbersPassedOn(state, seat) {
  const { events, table } = state;
  const numbers = new Set();
  /** @type {Table} */
  let then = { ...table, laid: [], ends: {} };
  for (const event of events) {
    if (parseMove(event.move).tile) {
      then = extended(then, table.laid[then.laid.length], false);
    } else if (event.seat === seat && isKnock(state, event)) {
      for (const value of Object.values(then.ends)) numbers.add(value);
    }
  }
  return /** @type {number[]} */ ([...numbers]).sort((a, b) => a - b);
}

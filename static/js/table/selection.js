/** The one selection that tap, drag and keyboard share: a tile, then an end, then maybe a yes. */

import { gettext } from "../i18n.js";
import { movesOf, onlyRealChoice, parseMove } from "./moves.js";
import { whyNot } from "./words.js";

/** @import {State} from "./types.js" */

/**
 * @typedef {object} Marks
 * @property {string | null} tile the tile in hand that is picked up
 * @property {(string | null)[]} targets where it may go
 * @property {string | null} staged the move that awaits confirmation
 * @property {string | null} hint the move that is lit
 * @property {string} explanation of the hint, if it came with one
 *
 * @typedef {ReturnType<typeof createSelection>} Selection
 */

/**
 * @param {object} handlers
 * @param {(move: string) => void} handlers.onMove
 * @param {(marks: Marks) => void} handlers.onChange
 * @param {(reason: string, tile: string | null) => void} handlers.onMistake
 * @param {() => boolean} handlers.needsConfirming
 */
export function createSelection({ onMove, onChange, onMistake, needsConfirming }) {
  /** @type {State} */
  let state;
  /** @type {string | null} */
  let tile = null;
  /** @type {string | null} */
  let staged = null;
  /** @type {string | null} */
  let hint = null;
  let explanation = "";

  /** @returns {Marks} */
  function marks() {
    const targets = tile ? movesOf(state, tile).map((move) => parseMove(move).place) : [];
    return { tile, targets, staged, hint, explanation };
  }

  /**
   * @param {string | null} nextTile
   * @param {string | null} [nextStaged]
   */
  function select(nextTile, nextStaged = null) {
    [tile, staged] = [nextTile, nextStaged];
    onChange(marks());
  }

  /** @param {string} move */
  function play(move) {
    if (needsConfirming() && staged !== move) return select(parseMove(move).tile, move);
    hint = null;
    select(null);
    onMove(move);
  }

  return {
    marks,
    clear: () => select(null),
    confirm: () => staged && play(staged),

    /** A selection outlives an update for as long as it stays legal. @param {State} next */
    update(next) {
      if (next.version !== state?.version || next.legal.length === 0) hint = null;
      state = next;
      const stillLegal = staged !== null && state.legal.includes(staged);
      select(tile && movesOf(state, tile).length > 0 ? tile : null, stillLegal ? staged : null);
    },

    /**
     * @param {string | null} move
     * @param {string} why
     */
    showHint(move, why) {
      [hint, explanation] = [move, why];
      select(null);
    },

    /** Pick a tile up without playing it, as a drag does. @param {string} held */
    lift: (held) => select(movesOf(state, held).length > 0 ? held : null),

    /** @param {string} held */
    chooseTile(held) {
      const moves = movesOf(state, held);
      if (moves.length === 0) {
        select(null);
        return onMistake(whyNot(state, held), held);
      }
      const only = onlyRealChoice(state.table, moves);
      if (held === tile && (staged || !only)) return select(null);
      if (only) return play(hint && moves.includes(hint) ? hint : only);
      select(held);
    },

    /**
     * @param {string | null} place null for the first tile of a line
     * @param {string | null} [held]
     */
    chooseEnd(place, held = tile) {
      if (held === null) return onMistake(gettext("Choose a tile first, then its end."), null);
      const move = movesOf(state, held).find((legal) => parseMove(legal).place === place);
      if (move) play(move);
      else onMistake(whyNot(state, held, place ?? undefined), held);
    },
  };
}

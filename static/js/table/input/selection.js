/** The one selection that tap, drag and keyboard share: a tile, then an end, then maybe a yes. */

import { boardOf } from "../../boards/boards.js";
import { options } from "../../device/options.js";
import { gettext } from "../../lib/i18n.js";
import { movesOf, parseMove } from "../../state/queries.js";
import { whyNot } from "../words/play.js";

/** @import {State} from "../../state/types.js" */
/** @import {Marks} from "../panels/prompt.js" */

export class TileSelection {
  /** @type {Marks} */
  marks = { tile: null, staged: null, hint: null, explanation: "" };

  /**
   * @param {State} first
   * @param {object} handlers
   * @param {(move: string) => void} handlers.onMove
   * @param {() => void} handlers.onChange
   * @param {(reason: string, tile: string | null) => void} handlers.onMistake
   */
  constructor(first, handlers) {
    this.state = first;
    this.handlers = handlers;
  }

  clear = () => this.#select(null);
  confirm = () => this.marks.staged && this.#play(this.marks.staged);
  /** Pick a tile up, if it can be played, as a drag does. @param {string} tile */
  lift = (tile) => this.#select(movesOf(this.state, tile).length > 0 ? tile : null);

  /** A selection outlives an update for as long as it stays legal. @param {State} state */
  update(state) {
    const { tile, staged } = this.marks;
    if (state.version !== this.state.version || state.legal.length === 0) this.marks.hint = null;
    this.state = state;
    const stillLegal = staged !== null && state.legal.includes(staged);
    this.#select(tile && movesOf(state, tile).length > 0 ? tile : null, stillLegal ? staged : null);
  }

  /** @type {(hint: string | null, explanation: string) => void} */
  showHint(hint, explanation) {
    this.marks = { ...this.marks, hint, explanation };
    this.clear();
  }

  /** @param {string} held */
  chooseTile(held) {
    const { tile, staged, hint } = this.marks;
    const { table } = this.state;
    const moves = movesOf(this.state, held);
    if (moves.length === 0) {
      this.clear();
      return this.handlers.onMistake(whyNot(this.state, held), held);
    }
    const only = moves.length === 1 ? moves[0] : boardOf(table).onlyRealChoice?.(table, moves);
    if (held === tile && (staged || !only)) return this.clear();
    if (only) return this.#play(hint && moves.includes(hint) ? hint : only);
    this.#select(held);
  }

  /**
   * @param {string | null} place null for the first tile on the board
   * @param {string | null} [held]
   */
  chooseEnd(place, held = this.marks.tile) {
    const { onMistake } = this.handlers;
    if (held === null) return onMistake(gettext("Choose a tile first, then its end."), null);
    const move = movesOf(this.state, held).find((legal) => parseMove(legal).place === place);
    if (move) this.#play(move);
    else onMistake(whyNot(this.state, held, place ?? undefined), held);
  }

  /** @type {(tile: string | null, staged?: string | null) => void} */
  #select(tile, staged = null) {
    this.marks = { ...this.marks, tile, staged };
    this.handlers.onChange();
  }

  /** @param {string} move */
  #play(move) {
    if (options.confirm && this.marks.staged !== move)
      return this.#select(parseMove(move).tile, move);
    this.showHint(null, "");
    this.handlers.onMove(move);
  }
}

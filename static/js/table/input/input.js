/** Turns presses on tiles, ends and buttons into moves, and shows what is selected. */

import { onPress, part, prefersStillness } from "../../lib/dom.js";
import { declineMove, forcedMove, movesOf, parseMove } from "../../state/queries.js";
import { renderPrompt, statusOf } from "../panels/prompt.js";
import { describeHint } from "../words/play.js";
import { readEnds, readLegal } from "../words/readouts.js";
import { Drag } from "./drag.js";
import { enableArrows, enableReadouts, enableShortcuts, noticeKeyboard } from "./keys.js";
import { createPlanning } from "./planning.js";
import { TileSelection } from "./selection.js";

/** @import {BoardView} from "../../boards/view.js" */
/** @import {Sound} from "../../device/sound.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Hand} from "../hand/hand.js" */
/** @import {Messages} from "../panels/messages.js" */

const SHAKE = { translate: ["0", "-4px 0", "4px 0", "-2px 0", "0"] };

export class Input {
  /**
   * @param {{hand: Hand, board: BoardView, messages: Messages, sound: Sound}} parts
   * @param {(move: string) => void} [onMove]
   */
  constructor(parts, onMove) {
    this.parts = parts;
    this.onMove = onMove;
    this.selection = new TileSelection(parts.hand.state, {
      onMove: (move) => {
        parts.messages.dismiss();
        this.planning?.stop();
        onMove?.(move);
      },
      onChange: () => this.#showMarks(),
      onMistake: (reason, tile) => this.refuse(reason, tile),
    });
    const withSelection = { ...parts, selection: this.selection };
    this.planning = parts.hand.mayPlan ? createPlanning(withSelection) : null;
    this.#listen();
    noticeKeyboard();
    enableReadouts(parts);
    if (!onMove) return;
    enableArrows(withSelection);
    new Drag(withSelection);
  }

  /**
   * @param {string} reason
   * @param {string | null} [tile]
   */
  refuse(reason, tile = null) {
    const { hand, messages, sound } = this.parts;
    messages.show(reason);
    sound.play("refused");
    if (tile && !prefersStillness()) hand.buttons.of(tile)?.animate(SHAKE, 260);
  }

  /**
   * Light a move's tile and end until the position changes.
   * @param {string | null} move
   * @param {string} [explanation] makes it a hint, which is put in words and takes the focus
   */
  highlight(move, explanation = "") {
    const { hand, messages } = this.parts;
    this.selection.showHint(move, explanation);
    if (!move || !explanation) return;
    this.planning?.stop();
    messages.dismiss();
    messages.announce(`${describeHint(this.selection.state, move)} ${explanation}`);
    const { tile } = parseMove(move);
    if (tile) hand.focus(tile);
    else part(move).focus();
  }

  #listen() {
    const { hand, board, messages } = this.parts;
    const { selection } = this;
    /** @param {(state: State) => string | undefined} find a legal move that has no tile */
    const playing = (find) => () => {
      const move = find(selection.state);
      if (move) this.onMove?.(move);
      else messages.show(readLegal(selection.state));
    };
    const [forced, decline] = [forcedMove, declineMove].map(playing);
    const sort = () => messages.announce(hand.sort());
    /** @param {() => unknown} action that hides the button which asked for it */
    const thenToHand = (action) => () => {
      action();
      hand.focus();
    };
    const [confirm, cancel] = [selection.confirm, selection.clear].map(thenToHand);
    onPress({ draw: forced, pass: forced, stop: decline, cede: decline, sort, confirm, cancel });
    enableShortcuts({ d: forced, x: decline, o: sort });
    hand.tray.addEventListener("click", (event) => {
      const tile = buttonAt(event)?.dataset.held;
      // A click with no count of presses came from a key or a screen reader.
      if (tile && this.onMove) this.#chooseTile(tile, event.detail === 0);
    });
    board.element.addEventListener("click", (event) => {
      const button = buttonAt(event);
      if (!button) selection.clear();
      else if (button.dataset.end) this.#chooseEnd(button.dataset.end);
    });
  }

  #showMarks() {
    const { state, marks } = this.selection;
    const hint = parseMove(marks.hint ?? "");
    const moves = marks.tile ? movesOf(state, marks.tile) : [];
    this.parts.hand.mark({ selected: marks.tile, hinted: hint.tile });
    this.parts.board.ends.mark({
      targets: moves.map((move) => parseMove(move).place),
      overshoots: Object.fromEntries(
        moves.map((move) => [parseMove(move).place, state.overshooting[move]]),
      ),
      chosen: parseMove(marks.staged ?? "").place,
      hinted: hint.place,
    });
    renderPrompt(state, marks);
  }

  /** @type {(tile: string, byKeyboard: boolean) => void} */
  #chooseTile(tile, byKeyboard) {
    if (this.planning?.isOn()) return this.planning.choose(tile);
    this.selection.chooseTile(tile);
    const { state, marks } = this.selection;
    if (marks.tile === null) return;
    this.parts.messages.announce(statusOf(state, marks));
    if (!byKeyboard) return;
    if (marks.staged) return part("confirm").focus();
    const targets = this.parts.board.ends.targets();
    (targets.find(({ dataset }) => `${tile}@${dataset.end}` === marks.hint) ?? targets[0]).focus();
  }

  /** @param {string} place */
  #chooseEnd(place) {
    const { hand, messages } = this.parts;
    const { state } = this.selection;
    if (state.legal.length === 0) return messages.show(readEnds(state));
    this.selection.chooseEnd(place);
    const { marks } = this.selection;
    if (marks.staged) {
      messages.announce(statusOf(state, marks));
      part("confirm").focus();
    } else if (marks.tile === null) {
      hand.focus();
    }
  }
}

/** @param {Event} event */
const buttonAt = ({ target }) => (target instanceof Element ? target.closest("button") : null);

/**
 * The table as a view: hand it any state, later or earlier than the last, and it shows it. It knows
 * nothing of sockets. Whatever drives a table imports this module, and no other of this folder.
 */

import { boardOf } from "../boards/boards.js";
import { BoardView } from "../boards/view.js";
import { optionChanges, options } from "../device/options.js";
import { createSound } from "../device/sound.js";
import { centreOf, isShown, main, part } from "../lib/dom.js";
import { listen } from "../lib/lifetime.js";
import { watchControls } from "../lib/taps.js";
import { renderSummary } from "./endings/summary.js";
import { Hand } from "./hand/hand.js";
import { Input } from "./input/input.js";
import { Moments } from "./moments/moments.js";
import { enableDialogs, enableOptions } from "./panels/dialogs.js";
import { createFacts } from "./panels/facts.js";
import { createMessages } from "./panels/messages.js";
import { followNewestMove, renderMoveLists } from "./panels/move-list.js";
import { renderSeats } from "./seats/seats.js";
import { commentOn } from "./words/commentary.js";

/** @import {State} from "../state/types.js" */

export { scoreSheet } from "./endings/score-sheet.js";
export { roundSummary } from "./endings/summary.js";
export { enableShortcuts, isForTheTable } from "./input/keys.js";
export { createMoveRow } from "./panels/move-list.js";
export { describeEvent, describeTurn } from "./words/play.js";
export { readClock, readLastMove } from "./words/readouts.js";
export { matchReason } from "./words/verdicts.js";

/** One for all of a page's tables, since a browser lets it be heard only after a gesture. */
let pageSound = /** @type {ReturnType<typeof createSound> | null} */ (null);

export class TableView {
  #isDrawn = false;

  /**
   * Takes over the markup of `games/match.html`.
   * @param {State} first shown only once `render` is called
   * @param {object} [handlers]
   * @param {(move: string) => void} [handlers.onMove] without it the table is only to be looked at,
   *   and leaves the arrow keys alone
   * @param {(state: State) => void} [handlers.onRender] draws the caller's own parts of the page
   */
  constructor(first, handlers = {}) {
    this.state = first;
    this.handlers = handlers;
    pageSound ??= createSound(() => options.sound);
    this.sound = pageSound;
    this.renderFacts = createFacts();
    this.messages = createMessages();
    this.hand = new Hand(first, Boolean(handlers.onMove && boardOf(first.table).planStart));
    this.board = new BoardView(first);
    this.moments = new Moments(this);
    this.input = new Input(this, handlers.onMove);
    enableDialogs();
    enableOptions();
    followNewestMove();
    listen(optionChanges, "change", () => {
      renderSeats(this.state);
      this.hand.resize();
      this.board.show(this.state);
    });
  }

  /**
   * @param {State} state
   * @param {{quiet?: boolean}} [how] `quiet` is for a jump: no moment, sound or commentary
   */
  render(state, { quiet = false } = {}) {
    const { hand, board, input, moments, handlers } = this;
    const before = this.#isDrawn ? this.state : state;
    const holdOffNewControls = handlers.onMove && watchControls(main());
    const focused = document.activeElement;
    const wasInPlay = before !== state && part("summary").hidden;
    const takeoff = moments.takeoffOf(before, state);
    [this.state, this.#isDrawn] = [state, true];
    main().dataset.phase = state.phase;
    main().classList.toggle("is-watching", state.seat === null);
    renderSeats(state);
    this.renderFacts(state);
    renderSummary(state);
    if (state.turn === null) input.planning?.stop();
    renderMoveLists(state);
    handlers.onRender?.(state);
    // A new tile in the hand was taken back or drawn, unless it was dealt.
    const isMove = !quiet && before !== state && before.table.round === state.table.round;
    const pile = isShown(part("pile")) ? centreOf(part("pile")) : null;
    hand.render(state, (tile) => (isMove ? (board.tiles.positionOf(tile) ?? pile) : null));
    board.show(state);
    input.selection.update(state);
    if (quiet) moments.stop();
    else moments.play(before, state, { takeoff, cry: this.#comment(before, state) });
    main().dataset.version = String(state.version);
    // Going out leaves the focus on the board, or after a touch nowhere at all.
    const hasEnded = handlers.onMove && wasInPlay && !part("summary").hidden;
    if (hasEnded || (focused && !isShown(focused))) this.#focusWhatMatters();
    holdOffNewControls?.();
  }

  /** @type {Input["refuse"]} */
  refuse = (reason) => this.input.refuse(reason);
  /** @type {Input["highlight"]} */
  highlight = (move, explanation) => this.input.highlight(move, explanation);
  /** Render the very next position as a move, and any other as a jump. @param {State} state */
  goTo = (state) => this.render(state, { quiet: state.version !== this.state.version + 1 });

  /**
   * Say what has changed, and return the cry that it deserves, if any.
   * @type {(before: State, state: State) => string | null}
   */
  #comment(before, state) {
    const { messages, sound } = this;
    const { lines, sounds, note, cry } = commentOn(before, state);
    if (note) messages.display(note);
    if (lines.length > 0) messages.announce(lines.join(" "));
    for (const name of sounds) sound.play(name);
    return cry;
  }

  #focusWhatMatters() {
    if (!part("summary").hidden) part("headline").focus();
    else if (this.state.hand.length > 0) this.hand.focus();
    else this.board.element.focus();
  }
}

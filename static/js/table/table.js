/**
 * The table as a view: hand it any state, later or earlier than the last, and it shows it. It knows
 * nothing of sockets. Whatever drives a table imports this module, and no other of this folder.
 */

import { boardOf } from "../boards/boards.js";
import { BoardView } from "../boards/view.js";
import { onOptionChange, options } from "../device/options.js";
import { createSound } from "../device/sound.js";
import { centreOf, isShown, main, part } from "../lib/dom.js";
import { watchControls } from "../lib/taps.js";
import { parseMove } from "../state/queries.js";
import { renderSummary } from "./endings/summary.js";
import { Hand } from "./hand/hand.js";
import { Input } from "./input/input.js";
import { enableDialogs, enableOptions } from "./panels/dialogs.js";
import { flyFromPile, renderFacts } from "./panels/facts.js";
import { createMessages } from "./panels/messages.js";
import { followNewestMove, renderMoveLists } from "./panels/move-list.js";
import { centreOfSeat, renderSeats } from "./seats/seats.js";
import { commentOn, newEvents } from "./words/commentary.js";

/** @import {Takeoff} from "../boards/view.js" */
/** @import {State} from "../state/types.js" */

export { scoreSheet } from "./endings/score-sheet.js";
export { roundSummary } from "./endings/summary.js";
export { enableShortcuts, isForTheTable } from "./input/keys.js";
export { createMoveRow } from "./panels/move-list.js";
export { describeEvent, describeTurn } from "./words/play.js";
export { readClock, readLastMove } from "./words/readouts.js";
export { matchReason } from "./words/verdicts.js";

/** The side of a half, as a tile leaves another player's hand. */
const FAR_UNIT = 16;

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
    this.sound = createSound(() => options.sound);
    this.messages = createMessages();
    this.hand = new Hand(first, Boolean(handlers.onMove && boardOf(first.table).planStart));
    this.board = new BoardView(first, () => this.sound.play("click"));
    this.input = new Input(this, handlers.onMove);
    enableDialogs();
    enableOptions();
    followNewestMove();
    onOptionChange(() => {
      renderSeats(this.state);
      this.hand.resize();
      this.board.show(this.state);
    });
  }

  /**
   * @param {State} state
   * @param {{quiet?: boolean}} [how] `quiet` is for a jump: no flight, sound or commentary
   */
  render(state, { quiet = false } = {}) {
    const { hand, board, input, handlers } = this;
    const before = this.#isDrawn ? this.state : state;
    const holdOffNewControls = handlers.onMove && watchControls(main());
    const focused = document.activeElement;
    const wasInPlay = before !== state && part("summary").hidden;
    const takeoff = quiet ? null : this.#takeoffOfNewTile(before, state);
    [this.state, this.#isDrawn] = [state, true];
    main().dataset.phase = state.phase;
    main().classList.toggle("is-watching", state.seat === null);
    renderSeats(state);
    renderFacts(state);
    renderSummary(state);
    if (state.turn === null) input.planning?.stop();
    renderMoveLists(state);
    handlers.onRender?.(state);
    const pile = before === state ? null : centreOf(part("pile"));
    const sameRound = before.table.round === state.table.round;
    hand.render(state, (tile) => (sameRound ? board.tiles.positionOf(tile) : null) ?? pile);
    board.show(state, takeoff);
    input.selection.update(state);
    if (!quiet) this.#comment(before, state);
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

  /** @type {(before: State, state: State) => Takeoff | null} */
  #takeoffOfNewTile(before, { table, events }) {
    const newest = table.laid.at(-1);
    if (!newest || table.laid.length <= before.table.laid.length) return null;
    const seat = events.find(({ move }) => parseMove(move).tile === newest.tile)?.seat;
    const centre = centreOfSeat(seat);
    return this.hand.takeoffOf(newest.tile) ?? (centre && { ...centre, unit: FAR_UNIT });
  }

  /** @type {(before: State, state: State) => void} */
  #comment(before, state) {
    const { board, messages, sound } = this;
    const { lines, sounds, note, cry } = commentOn(before, state);
    if (note) messages.display(note);
    if (lines.length > 0) messages.announce(lines.join(" "));
    for (const name of sounds) sound.play(name);
    for (const { seat, points, drew } of newEvents(before, state)) {
      if (points) board.celebrate(points);
      if (drew && seat !== state.seat) flyFromPile(centreOfSeat(seat));
    }
    if (cry) board.proclaim(cry);
  }

  #focusWhatMatters() {
    if (!part("summary").hidden) part("headline").focus();
    else if (this.state.hand.length > 0) this.hand.focus();
    else this.board.element.focus();
  }
}

/** The forced moves that the page makes for its player: the rest of a draw, and any they opt for. */

import { options } from "../device/options.js";
import { part } from "../lib/dom.js";
import { later } from "../lib/lifetime.js";
import { forcedMove, isSeated } from "../state/queries.js";

/** @import {State} from "../state/types.js" */

/** Long enough to see that nothing fits, and far less than the clock allows after a draw. */
const PAUSE_MS = 550;

export class ForcedMoves {
  /** The position in which the player asked to draw, until that drawing is over. @type {State | null} */
  #asked = null;
  #timer = 0;

  /** @param {(move: string) => void} play */
  constructor(play) {
    this.play = play;
  }

  isDrawing = () => this.#asked !== null;
  /** Nothing more is played until the next `update`. */
  pause = () => clearTimeout(this.#timer);
  stopDrawing = () => this.#setAsked(null);

  /** The player's own draw has been sent, and the page goes on from there. @param {State} state */
  keepDrawing = (state) => this.#setAsked(state);

  /** @param {State} state the server's latest */
  update(state) {
    this.pause();
    if (this.#asked && !isSameDrawing(this.#asked, state)) this.stopDrawing();
    const move = forcedMove(state);
    const isWanted = state.rules.has_drawing ? options.auto : options.autoPass;
    if (!move || !isSeated(state)) return;
    // A refusal may stop the drawing meanwhile.
    const playIfWanted = () => (isWanted || this.isDrawing()) && this.play(move);
    this.#timer = later(playIfWanted, PAUSE_MS);
  }

  /** @param {State | null} asked */
  #setAsked(asked) {
    this.#asked = asked;
    // The button stays where it is, and keeps the focus.
    part("draw").setAttribute("aria-disabled", String(asked !== null));
  }
}

/**
 * Whether the player must still draw, and nothing but their draws has happened since they asked.
 * @param {State} asked
 * @param {State} state
 */
function isSameDrawing(asked, state) {
  const since = state.events.slice(asked.events.length);
  return (
    isSeated(state) &&
    forcedMove(state) === "draw" &&
    state.version === asked.version + since.length &&
    since.every(({ seat, move }) => seat === state.seat && move === "draw")
  );
}

/**
 * What is seen to happen between one state and the next. The table has already been drawn as it
 * now stands and takes moves at once, so a moment only ever passes over it.
 */

import { centreOf, part, prefersStillness } from "../../lib/dom.js";
import { later, listen } from "../../lib/lifetime.js";
import { hasWon, isKnock, isOver, lastPlay, parseMove, shownRound } from "../../state/queries.js";
import { centreOfSeat } from "../seats/seats.js";
import { newEvents } from "../words/commentary.js";
import { matchHeadline } from "../words/verdicts.js";
import { deal } from "./deal.js";
import { drawTile, flyTile, knock } from "./moves.js";
import { CRY_MS, dropPoints, flyPoints, proclaim } from "./points.js";
import { revealInSummary, revealOnBoard } from "./reveal.js";
import { Stage } from "./stage.js";
import { celebrate } from "./win.js";

/** @import {BoardView} from "../../boards/view.js" */
/** @import {Sound} from "../../device/sound.js" */
/** @import {MoveEvent, State} from "../../state/types.js" */
/** @import {Hand} from "../hand/hand.js" */
/** @import {Takeoff} from "./moves.js" */

/** The side of a half, as a tile leaves another player's hand. */
const FAR_UNIT = 14;
/** A state can bring a move and the pass that follows it. Any more are old news. */
const MOST_EVENTS = 2;
/** How much faster a deal goes once somebody is waiting for it. */
const HURRY = 5;
/** The last tile of a round is seen for this long before anything covers it. */
const PAUSE_MS = 450;
/** Points stand this far above the tile that scored them. */
const ABOVE_TILE = 30;

const mayMove = () => !prefersStillness() && !document.hidden;

export class Moments {
  #stage = new Stage();
  /** @type {Animation[]} */
  #dealing = [];

  /** @param {{board: BoardView, hand: Hand, sound: Sound}} parts */
  constructor(parts) {
    this.parts = parts;
    for (const type of ["pointerdown", "keydown"]) {
      listen(document, type, () => this.#hurryDeal(), { capture: true });
    }
  }

  /** For a jump, after which nothing that is still moving would be true. */
  stop = () => this.#stage.clear();

  /**
   * Where a new tile comes from. Ask before the hand is drawn without it.
   * @type {(before: State, state: State) => Takeoff | null}
   */
  takeoffOf(before, state) {
    const newest = state.table.laid.at(-1);
    if (!newest || state.table.laid.length <= before.table.laid.length) return null;
    const far = centreOfSeat(lastPlay(state)?.seat);
    const own = this.parts.hand.takeoffOf(newest.tile);
    return own ?? (far && { ...far, unit: FAR_UNIT, isFaceDown: true });
  }

  /**
   * @param {State} before
   * @param {State} state
   * @param {{takeoff: Takeoff | null, cry: string | null}} news
   */
  play(before, state, { takeoff, cry }) {
    const events = newEvents(before, state).slice(-MOST_EVENTS);
    if (state.table.round > before.table.round) {
      this.stop();
      if (mayMove() && state.turn !== null) this.#dealing = deal(this.#stage, state);
    }
    if (events.length > 0) this.#hurryDeal();
    const landing = takeoff ? this.#layTile(takeoff) : 0;
    if (document.hidden) return;
    for (const event of events) {
      if (isKnock(state, event)) knock(this.#stage, state, event.seat);
      if (event.drew && event.seat !== state.seat && mayMove()) drawTile(this.#stage, event.seat);
      this.#score(state, event, landing);
    }
    this.#end(before, state, cry, landing + PAUSE_MS);
  }

  #hurryDeal() {
    for (const animation of this.#dealing.splice(0)) animation.playbackRate = HURRY;
  }

  /** @param {Takeoff} takeoff @returns {number} when the tile lands */
  #layTile(takeoff) {
    const { board, sound } = this.parts;
    const tile = mayMove() && board.tiles.newest;
    const landing = tile ? flyTile(this.#stage, tile, takeoff) : 0;
    later(() => sound.play("click"), landing);
    return landing;
  }

  /** @type {(state: State, event: MoveEvent, delay: number) => void} */
  #score(state, { seat, move, points, overshot }, delay) {
    const placed = this.parts.board.tiles.newest?.placed;
    if (!placed || !(points || overshot)) return;
    const { left, top } = part("board").getBoundingClientRect();
    const from = { x: left + placed.x, y: top + placed.y - ABOVE_TILE };
    // A pass that scores does so for the next seat.
    const scorer = parseMove(move).tile ? seat : (seat + 1) % state.players.length;
    if (points) flyPoints(this.#stage, { seat: scorer, points }, from, delay);
    if (overshot) dropPoints(this.#stage, overshot, from, delay);
  }

  /** A feat, a round's end or a win. @type {(before: State, state: State, cry: string | null, delay: number) => void} */
  #end(before, state, cry, delay) {
    const stage = this.#stage;
    const round = state.rounds.length > before.rounds.length ? shownRound(state) : null;
    if (round && mayMove()) revealInSummary(stage, delay);
    if (!isOver(before) && hasWon(state, state.seat) && mayMove()) {
      return celebrate(stage, cry ?? matchHeadline(state), delay);
    }
    if (cry) proclaim(stage, cry, delay - PAUSE_MS);
    if (!round || !mayMove()) return;
    const counted = revealOnBoard(stage, state, cry ? delay + CRY_MS - PAUSE_MS : delay);
    const { winner, awarded } = round;
    if (winner === null || !awarded[winner]) return;
    flyPoints(stage, { seat: winner, points: awarded[winner] }, centreOf(part("board")), counted);
  }
}

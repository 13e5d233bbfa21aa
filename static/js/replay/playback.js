/** Which position is wanted, and playing on from it. Positions are fetched a round at a time. */

import { fetchJson } from "../lib/requests.js";
import { placeInRound } from "../review/words.js";
import { withNames } from "../state/words.js";

/** @import {Outline} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

const MOVE_MS = 1000;
const SUMMARY_MS = 3000;
/** The next round is fetched this many positions before it is needed. */
const LOOK_AHEAD = 5;
/** A drag fetches the round that it rests on, and not each one that it crosses. */
const REST_MS = 80;
const TIMEOUT_MS = 20_000;

export class Playback {
  isPlaying = false;
  /** @type {number | null} */
  #shown = null;
  #timer = 0;
  /** Those that are here or on their way. @type {Map<number, Promise<State[] | null>>} */
  #rounds = new Map();

  /**
   * @param {string} url the replay's
   * @param {Outline} outline
   * @param {object} handlers
   * @param {() => void} handlers.onChange the position wanted has changed, or playing has
   * @param {(state: State, round: State[]) => void} handlers.onArrive
   * @param {() => void} handlers.onFailure
   */
  constructor(url, outline, handlers) {
    this.url = url;
    this.outline = outline;
    this.handlers = handlers;
    this.position = outline.deals[0];
  }

  /** @param {number} wanted */
  goTo = (wanted) => this.#seek(wanted, false);
  /** @param {number} by */
  step = (by) => this.goTo(this.position + by);
  previousRound = () => this.goTo(this.outline.deals.findLast((at) => at < this.position) ?? 0);
  nextRound = () => this.goTo(this.outline.deals.find((at) => at > this.position) ?? Infinity);
  toggle = () => {
    if (this.isPlaying) this.goTo(this.position);
    else this.#seek(this.position === this.outline.last ? 0 : this.position + 1, true);
  };

  /** @type {(wanted: number, playOn: boolean) => void} */
  #seek(wanted, playOn) {
    const { deals, last } = this.outline;
    clearTimeout(this.#timer);
    this.position = Math.max(deals[0], Math.min(wanted, last));
    this.isPlaying = playOn && this.position !== last;
    this.handlers.onChange();
    const { round } = placeInRound(this.outline, this.position);
    if (this.#shown === null || this.#rounds.has(round)) this.#arrive();
    else this.#timer = window.setTimeout(() => this.#arrive(), REST_MS);
  }

  async #arrive() {
    const wanted = this.position;
    const round = await this.#roundAround(wanted);
    if (wanted !== this.position) return;
    if (round === null) {
      [this.position, this.isPlaying] = [this.#shown ?? wanted, false];
      this.handlers.onChange();
      return this.handlers.onFailure();
    }
    const state = round[wanted - round[0].version];
    if (this.#shown !== wanted) this.handlers.onArrive(state, round);
    this.#shown = wanted;
    this.#roundAround(wanted + LOOK_AHEAD);
    clearTimeout(this.#timer);
    const pause = state.turn === null ? SUMMARY_MS : MOVE_MS;
    if (this.isPlaying) this.#timer = window.setTimeout(() => this.#seek(wanted + 1, true), pause);
  }

  /** Every state of the round that holds a position. @param {number} position */
  #roundAround(position) {
    const { round } = placeInRound(this.outline, position);
    const states = this.#rounds.get(round) ?? this.#download(round);
    this.#rounds.set(round, states);
    return states;
  }

  /** One that fails is fetched again. @type {(round: number) => Promise<State[] | null>} */
  async #download(round) {
    const answer = await fetchJson(`${this.url}${round}/`, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (!answer) this.#rounds.delete(round);
    return answer?.states.map(withNames) ?? null;
  }
}

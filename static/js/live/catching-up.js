/** In a match with no clock: playing out what its player missed, and noting what they have seen. */

import { options } from "../device/options.js";
import { main, onPress } from "../lib/dom.js";
import { later, listen } from "../lib/lifetime.js";
import { fetchJson } from "../lib/requests.js";
import { isOver } from "../state/queries.js";
import { nameOf, withNames } from "../state/words.js";

/** @import {State} from "../state/types.js" */
/** @import {TableView} from "../table/table.js" */

/** @typedef {{seat: number, message: string}} Phrase */
/** @typedef {{states: State[], phrases: Phrase[]}} Missed */

const MOVE_MS = 700;
const RETRY_MS = 2000;
/** Moves that come close together are noted as one. */
const NOTED_AFTER_MS = 1000;

export class CatchingUp {
  /** While this is so, the table shows the past and the live match has to wait. */
  isRunning = false;
  /** @type {State[]} */
  #queue = [];
  /** @type {Phrase[]} */
  #phrases = [];
  /** The last version shown on a visible page, and whether the server has yet to hear of it. */
  #seen = 0;
  #isOwed = false;
  #stepTimer = 0;
  #noteTimer = 0;
  #fetches = 0;
  /** What is left to show is not known until the answer comes, so nothing steps on. */
  #isFetching = false;

  /**
   * @param {TableView} table
   * @param {object} handlers
   * @param {(state: State) => void} handlers.onStep
   * @param {() => void} handlers.onDone
   * @param {(message: object) => boolean} handlers.send
   */
  constructor(table, handlers) {
    this.table = table;
    this.handlers = handlers;
    onPress({ skip: () => this.#skip() });
    listen(document, "visibilitychange", () => {
      if (document.hidden) this.#tellServer();
      else if (this.isRunning) this.#planStep();
      else this.noteShown();
    });
  }

  /** @param {Missed} missed */
  start({ states, phrases }) {
    this.#queue = states.map((state) => ({ ...withNames(state), legal: [], is_past: true }));
    this.#phrases = phrases;
    this.isRunning = true;
    this.#isFetching = false;
    main().classList.toggle("is-catching-up", states.length > 0);
    this.#step();
  }

  /** After a break in the connection, or a rest. */
  async resume() {
    const mine = ++this.#fetches;
    clearTimeout(this.#stepTimer);
    this.isRunning = true;
    this.#isFetching = true;
    const missed = await fetchJson(`/matches/${this.table.state.id}/since/${this.#seen}/`);
    if (mine !== this.#fetches) return;
    if (missed) this.start(missed);
    else later(() => mine === this.#fetches && this.resume(), RETRY_MS);
  }

  /** The summary of a round that was missed stays until this is called. */
  closeSummary() {
    const { is_past, version } = this.table.state;
    if (!is_past || this.#isFetching) return;
    this.#seen = version;
    // The server would take the phrases for seen too, and they come last.
    this.#isOwed ||= this.#phrases.length === 0;
    this.#tellServer();
    this.#step();
  }

  /** @param {Phrase} phrase */
  hear(phrase) {
    this.#phrases.push(phrase);
    if (!this.isRunning) this.noteShown();
  }

  /** Call once the table shows the match as it stands. */
  noteShown() {
    const { state, messages } = this.table;
    if (document.hidden || state.seat === null) return;
    const isOpenSummary = state.phase === "waiting" && !state.players[state.seat].ready;
    const seen = state.version - Number(isOpenSummary && state.version > 0);
    const said = this.#phrases.splice(0).map((one) => `${nameOf(state, one.seat)}: ${one.message}`);
    if (said.length > 0 && options.phrases) messages.show(said.join(" "));
    this.#isOwed ||= seen > this.#seen || said.length > 0;
    this.#seen = seen;
    clearTimeout(this.#noteTimer);
    const pause = isOver(state) ? 0 : NOTED_AFTER_MS;
    this.#noteTimer = later(() => this.#tellServer(), pause);
  }

  #tellServer() {
    if (this.#isOwed && this.handlers.send({ type: "seen", version: this.#seen })) {
      this.#isOwed = false;
    }
  }

  #step() {
    if (this.#isFetching) return;
    const next = this.#queue.shift();
    if (next) {
      this.table.goTo(next);
      this.handlers.onStep(next);
      this.#planStep();
      return;
    }
    clearTimeout(this.#stepTimer);
    this.isRunning = false;
    main().classList.remove("is-catching-up");
    this.handlers.onDone();
  }

  #planStep() {
    clearTimeout(this.#stepTimer);
    const { phase, is_past } = this.table.state;
    if (!is_past || phase !== "playing") return;
    this.#stepTimer = later(() => document.hidden || this.#step(), MOVE_MS);
  }

  /** To the next summary, or else to the present. */
  #skip() {
    while (this.#queue[0]?.phase === "playing") this.#queue.shift();
    if (this.table.state.is_past) this.#step();
  }
}

/** A JSON WebSocket that comes back by itself. */

import { reloadWithNewCookies } from "./tabs.js";

/**
 * @typedef {"connecting" | "open" | "reconnecting" | "resting" | "signed-out" | "gone" | "crowded"} Status
 */

/** @type {Record<number, Status | undefined>} */
const FINAL_CLOSES = { 4401: "signed-out", 4404: "gone", 4429: "crowded" };
/** The server is never silent for over five seconds, so this much silence is a dead line. */
const SILENCE_MS = 7000;
/** If the line comes back to life and delivers this, it must not pass for leaving. */
const GAVE_UP = 4408;
const LONGEST_PAUSE_MS = 2000;
const PING_PATIENCE_MS = 4000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {AbortController | null} */
  #ping = null;
  #failures = 0;
  #timer = 0;
  #isStopped = false;
  #isResting = false;

  /**
   * @param {string} path
   * @param {object} handlers
   * @param {(message: any) => void} handlers.onMessage
   * @param {(status: Status) => void} [handlers.onStatus]
   * @param {() => void} [handlers.onSignedOut]
   */
  constructor(path, handlers) {
    /** Where the next connection goes. */
    this.path = path;
    this.handlers = { onStatus() {}, onSignedOut: reloadWithNewCookies, ...handlers };
    addEventListener("online", () => this.#hurry());
    document.addEventListener("visibilitychange", () => document.hidden || this.#hurry());
    // A page kept for the Back button must not go on counting as present.
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", (event) => event.persisted && this.#hurry());
    this.handlers.onStatus("connecting");
    this.#open();
  }

  /**
   * @param {object} message
   * @returns {boolean} False if there is no connection to send it on.
   */
  send(message) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * @param {boolean} wanted whether to stay disconnected until further notice
   * @param {number} [code] to close with
   */
  rest(wanted, code) {
    if (this.#isStopped || wanted === this.#isResting) return;
    this.#isResting = wanted;
    this.#socket?.close(code);
    this.#drop();
    this.handlers.onStatus(wanted ? "resting" : "connecting");
    this.#hurry();
  }

  /** Firefox delays each socket that follows a failed one, by up to a minute. So ask first. */
  async #openOnceAnswered() {
    this.#drop();
    this.#ping = new AbortController();
    const { signal } = this.#ping;
    this.#timer = window.setTimeout(() => this.#retry(), PING_PATIENCE_MS);
    const answer = await fetch("/ping", { signal, cache: "no-store" }).catch(() => null);
    if (signal.aborted) return;
    if (answer?.ok) this.#open();
    else this.#retry();
  }

  #open() {
    const { onMessage, onStatus, onSignedOut } = this.handlers;
    this.#drop();
    this.#socket = new WebSocket(new URL(this.path, location.href.replace(/^http/, "ws")));
    let heard = false;
    this.#socket.onmessage = (event) => {
      this.#expectSound();
      if (!heard) {
        heard = true;
        this.#failures = 0;
        onStatus("open");
      }
      onMessage(JSON.parse(event.data));
    };
    this.#socket.onclose = (event) => {
      const status = FINAL_CLOSES[event.code];
      if (!status) return this.#retry();
      this.#isStopped = true;
      this.#drop();
      onStatus(status);
      if (status === "signed-out") onSignedOut();
    };
    this.#expectSound();
  }

  #expectSound() {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => {
      this.#socket?.close(GAVE_UP);
      this.#retry();
    }, SILENCE_MS);
  }

  #retry() {
    this.#drop();
    this.handlers.onStatus("reconnecting");
    const pause = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** this.#failures++);
    // Jitter keeps a restarted server from meeting all of its players at once.
    const jitter = 0.5 + Math.random() / 2;
    this.#timer = window.setTimeout(() => this.#openOnceAnswered(), pause * jitter);
  }

  #drop() {
    clearTimeout(this.#timer);
    this.#ping?.abort();
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #hurry() {
    if (!this.#isStopped && !this.#isResting && !this.#socket) this.#openOnceAnswered();
  }
}

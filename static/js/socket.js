/** A JSON WebSocket that comes back by itself. */

import { reloadWithNewCookies } from "./tabs.js";

/**
 * @typedef {"connecting" | "open" | "reconnecting" | "resting" | "signed-out" | "gone" | "crowded"} Status
 */

/** @type {Record<number, Status | undefined>} */
const FINAL_CLOSES = { 4401: "signed-out", 4404: "gone", 4429: "crowded" };
/** The server is never silent for over five seconds, so this much silence is a dead line. */
const SILENCE_MS = 7000;
const LONGEST_PAUSE_MS = 2000;
const PING_PATIENCE_MS = 4000;

/**
 * @param {string} path
 * @param {object} handlers
 * @param {(message: any) => void} handlers.onMessage
 * @param {(status: Status) => void} [handlers.onStatus]
 * @param {() => void} [handlers.onSignedOut]
 */
export function connect(path, handlers) {
  const { onMessage, onStatus = () => {}, onSignedOut = reloadWithNewCookies } = handlers;
  const url = new URL(path, location.href.replace(/^http/, "ws"));
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;
  let stopped = false;
  let resting = false;
  /** @type {AbortController | null} */
  let ping = null;

  /** Firefox delays each socket that follows a failed one, by up to a minute. So ask first. */
  async function openOnceAnswered() {
    drop();
    ping = new AbortController();
    const { signal } = ping;
    timer = window.setTimeout(retry, PING_PATIENCE_MS);
    const answer = await fetch("/ping", { signal, cache: "no-store" }).catch(() => null);
    if (signal.aborted) return;
    if (answer?.ok) open();
    else retry();
  }

  function open() {
    drop();
    socket = new WebSocket(url);
    let heard = false;
    socket.onmessage = (event) => {
      expectSound();
      if (!heard) {
        heard = true;
        failures = 0;
        onStatus("open");
      }
      onMessage(JSON.parse(event.data));
    };
    socket.onclose = (event) => {
      const status = FINAL_CLOSES[event.code];
      if (!status) return retry();
      stopped = true;
      drop();
      onStatus(status);
      if (status === "signed-out") onSignedOut();
    };
    expectSound();
  }

  function expectSound() {
    clearTimeout(timer);
    timer = window.setTimeout(retry, SILENCE_MS);
  }

  function retry() {
    drop();
    onStatus("reconnecting");
    // Jitter keeps a restarted server from meeting all of its players at once.
    const pause = Math.min(LONGEST_PAUSE_MS, 250 * 2 ** failures++) * (0.5 + Math.random() / 2);
    timer = window.setTimeout(openOnceAnswered, pause);
  }

  function drop() {
    clearTimeout(timer);
    ping?.abort();
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function hurry() {
    if (!stopped && !resting && !socket) openOnceAnswered();
  }

  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", () => document.hidden || hurry());
  // A page kept for the Back button must not go on counting as present.
  addEventListener("pagehide", drop);
  addEventListener("pageshow", (event) => event.persisted && hurry());
  onStatus("connecting");
  open();

  return {
    /**
     * @param {object} message
     * @returns {boolean} False if there is no connection to send it on.
     */
    send(message) {
      if (socket?.readyState !== WebSocket.OPEN) return false;
      socket.send(JSON.stringify(message));
      return true;
    },
    /** @param {boolean} wanted whether to stay disconnected until further notice */
    rest(wanted) {
      if (stopped || wanted === resting) return;
      resting = wanted;
      drop();
      onStatus(resting ? "resting" : "connecting");
      hurry();
    },
  };
}

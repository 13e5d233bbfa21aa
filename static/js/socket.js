/** A JSON WebSocket that comes back by itself. */

/** @typedef {"connecting" | "open" | "reconnecting" | "signed-out" | "gone" | "crowded"} Status */

/** @type {Record<number, Status | undefined>} */
const FINAL_CLOSES = { 4401: "signed-out", 4404: "gone", 4429: "crowded" };
/** The server is never silent for over five seconds, so this much silence is a dead line. */
const SILENCE_MS = 7000;
const LONGEST_PAUSE_MS = 2000;

/**
 * @param {string} path
 * @param {{onMessage: (message: any) => void, onStatus?: (status: Status) => void}} handlers
 */
export function connect(path, { onMessage, onStatus = () => {} }) {
  const url = new URL(path, location.href.replace(/^http/, "ws"));
  /** @type {WebSocket | null} */
  let socket = null;
  let failures = 0;
  let timer = 0;
  let stopped = false;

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
      close();
      onStatus(status);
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
    timer = window.setTimeout(open, pause);
  }

  function drop() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function close() {
    stopped = true;
    drop();
  }

  function hurry() {
    if (!stopped && !socket) open();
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
    close,
  };
}

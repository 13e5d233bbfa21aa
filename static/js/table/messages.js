/** What the table says: aloud to a screen reader, and in a passing note to everyone. */

import { element, part } from "./dom.js";

const NOTE_MS = 5000;
const LINES_KEPT = 12;

/** @typedef {ReturnType<typeof createMessages>} Messages */

/** @param {HTMLElement} root */
export function createMessages(root) {
  const log = part(root, "announcer");
  const note = part(root, "note");
  let timer = 0;

  /**
   * @param {string} text
   * @param {{alone?: boolean}} [how] `alone` drops the lines before it, which no longer apply
   */
  function announce(text, { alone = false } = {}) {
    if (alone) log.replaceChildren();
    log.append(element("p", "", text));
    if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  }

  function dismiss() {
    clearTimeout(timer);
    note.hidden = true;
  }

  /**
   * A note for the eye alone.
   * @param {string} text
   * @param {number} [duration] in milliseconds
   */
  function display(text, duration = NOTE_MS) {
    dismiss();
    note.textContent = text;
    note.hidden = false;
    timer = window.setTimeout(dismiss, duration);
  }

  /**
   * @param {string} text
   * @param {number} [duration]
   */
  function show(text, duration) {
    display(text, duration);
    announce(text);
  }

  // Django's messages, from the request that led here.
  const flash = part(root, "flash").textContent;
  if (flash) show(flash);

  return { announce, dismiss, display, show };
}

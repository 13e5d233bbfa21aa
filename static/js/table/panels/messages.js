/** What the table says: aloud to a screen reader, and to everyone in a note or the coach's line. */

import { element, part } from "../../lib/dom.js";
import { later } from "../../lib/lifetime.js";
import { unbroken } from "../../tiles/tile.js";

const NOTE_MS = 5000;
const LINES_KEPT = 12;

/** @typedef {ReturnType<typeof createMessages>} Messages */

export function createMessages() {
  const log = part("announcer");
  const note = part("note");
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

  /** A note for the eye alone. @param {string} text */
  function display(text) {
    dismiss();
    note.replaceChildren(...unbroken(text));
    note.hidden = false;
    timer = later(dismiss, NOTE_MS);
  }

  /** @param {string} text */
  function show(text) {
    display(text);
    announce(text);
  }

  /**
   * @param {string} line
   * @param {{aloud?: boolean}} [how]
   */
  function coach(line, { aloud = true } = {}) {
    part("coach-line").replaceChildren(...unbroken(line));
    if (aloud) announce(line);
  }

  // Django's messages, from the request that led here.
  const flash = part("flash").textContent;
  if (flash) show(flash);

  return { announce, coach, dismiss, display, show };
}

/** The keyboard. `games/table/keys.html` lists these keys for players. */

import { remembersPasses } from "../../boards/boards.js";
import { options, setOption } from "../../device/options.js";
import { dialog, main, part } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { listen } from "../../lib/lifetime.js";
import {
  readCounts,
  readEnds,
  readHand,
  readLastMove,
  readLegal,
  readPasses,
  readStanding,
} from "../words/readouts.js";

/** @import {BoardView} from "../../boards/view.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Hand} from "../hand/hand.js" */
/** @import {Messages} from "../panels/messages.js" */
/** @import {TileSelection} from "./selection.js" */

/** @type {Record<string, number>} */
const STEPS = {
  ArrowLeft: -1,
  ArrowUp: -1,
  ArrowRight: 1,
  ArrowDown: 1,
  Home: -Infinity,
  End: Infinity,
};

/** @param {KeyboardEvent} event */
export function isForTheTable(event) {
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  return !modified && !event.defaultPrevented && !document.querySelector("dialog[open]");
}

/** The first key that could work the table brings out what a keyboard's user needs. */
export function noticeKeyboard() {
  /** @param {KeyboardEvent} event */
  function notice({ key, ctrlKey, metaKey, altKey }) {
    const isOfUse = key in STEPS || ["Tab", "Enter"].includes(key) || key?.length === 1;
    if (!isOfUse || ctrlKey || metaKey || altKey || main().classList.contains("uses-keys")) return;
    main().classList.add("uses-keys");
    part("keyboard-options").toggleAttribute("open", true);
  }
  listen(document, "keydown", notice);
}

/**
 * Single letters, which a player can turn off.
 * @param {Record<string, () => void>} actions by key, in lower case
 */
export function enableShortcuts(actions) {
  listen(document, "keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.repeat || !options.shortcuts || !isForTheTable(event)) return;
    event.preventDefault();
    action();
  });
}

/**
 * The keys that read out the table, and the others that work on one which is only looked at.
 * @param {{hand: Hand, messages: Messages}} parts
 */
export function enableReadouts({ hand, messages }) {
  /** @param {(state: State) => string} read */
  const readOut = (read) => () => messages.show(read(hand.state));
  enableShortcuts({
    e: readOut(readEnds),
    h: readOut(() => readHand(hand.tiles().map(hand.nameOf))),
    p: readOut(readLegal),
    c: readOut(readCounts),
    s: readOut(readStanding),
    l: readOut(readLastMove),
    ...(remembersPasses(hand.state) && { n: readOut(readPasses) }),
    m() {
      setOption("sound", !options.sound);
      messages.show(options.sound ? gettext("Sound on.") : gettext("Sound off."));
    },
    "?": () => dialog("keys-dialog").showModal(),
  });
}

/**
 * Arrows move through the hand, or through the ends once a tile is chosen.
 * @param {{hand: Hand, board: BoardView, selection: TileSelection, messages: Messages}} parts
 */
export function enableArrows({ hand, board, selection, messages }) {
  /**
   * @param {number} step
   * @param {boolean} carrying whether the focused tile moves too
   */
  function stepThroughHand(step, carrying) {
    const tile = hand.focused();
    if (!tile) return hand.focus();
    const tiles = carrying ? hand.rows()[hand.rowOf(tile)] : hand.tiles();
    const from = tiles.indexOf(tile);
    if (!carrying) return hand.focus(tiles[stepped(from, step, tiles.length)]);
    const to = Math.max(0, Math.min(from + step, tiles.length - 1));
    hand.move(tile, hand.rowOf(tile), to);
    const values = { tile: hand.nameOf(tile), position: to + 1, count: tiles.length };
    messages.announce(format(gettext("%(tile)s is now %(position)s of %(count)s."), values));
  }

  listen(document, "keydown", (event) => {
    if (!isForTheTable(event)) return;
    const { tile } = selection.marks;
    if (event.key === "Escape" && tile) {
      selection.clear();
      hand.focus(tile);
    }
    const step = STEPS[event.key];
    // With no hand in view, the arrows are left to scroll the summary.
    if (!step || hand.tray.offsetHeight === 0) return;
    if (document.activeElement?.closest("[data-scrolls]")) return;
    event.preventDefault();
    const targets = board.ends.targets();
    const from = targets.findIndex((end) => end.matches(":focus"));
    if (from >= 0) targets[stepped(from, step, targets.length)].focus();
    else stepThroughHand(step, event.shiftKey);
  });
}

/**
 * @param {number} from
 * @param {number} step
 * @param {number} count
 */
function stepped(from, step, count) {
  if (Number.isFinite(step)) return (from + step + count) % count;
  return step < 0 ? 0 : count - 1;
}

/** The keyboard. `games/table/keys.html` lists these keys for players. */

import { format, gettext } from "../i18n.js";

/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Messages} from "./messages.js" */
/** @import {Options} from "./options.js" */
/** @import {Selection} from "./selection.js" */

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

/**
 * Single letters, which a player can turn off.
 * @param {Record<string, () => void>} actions by key, in lower case
 * @param {Options} options
 */
export function enableShortcuts(actions, options) {
  document.addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    if (!action || event.repeat || !options.get("shortcuts") || !isForTheTable(event)) return;
    event.preventDefault();
    action();
  });
}

/**
 * Arrows move through the hand, or through the ends once a tile is chosen.
 * @param {{hand: Hand, board: Board, selection: Selection, messages: Messages}} parts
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

  document.addEventListener("keydown", (event) => {
    if (!isForTheTable(event)) return;
    const { tile } = selection.marks();
    if (event.key === "Escape" && tile) {
      selection.clear();
      hand.focus(tile);
    }
    const step = STEPS[event.key];
    // With no hand in view, the arrows are left to scroll the summary.
    if (!step || hand.tray.offsetHeight === 0) return;
    if (document.activeElement?.closest("[data-scrolls]")) return;
    event.preventDefault();
    const targets = board.targets();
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

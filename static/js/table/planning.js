/** Planning a train in the hand. While it lasts, a tap on a tile moves or flips it and never plays it. */

import { format, gettext } from "../i18n.js";
import { holdOffTaps } from "../taps.js";
import { part } from "./dom.js";
import { enableShortcuts, isForTheTable } from "./keys.js";

/** @import {Hand} from "./hand.js" */
/** @import {Messages} from "./messages.js" */
/** @import {Options} from "./options.js" */
/** @import {Selection} from "./selection.js" */

/**
 * @param {HTMLElement} root
 * @param {{hand: Hand, selection: Selection, messages: Messages, options: Options}} parts
 */
export function createPlanning(root, { hand, selection, messages, options }) {
  const isOn = () => root.classList.contains("is-planning");

  /** @param {boolean} on */
  function turn(on) {
    if (on === isOn()) return;
    root.classList.toggle("is-planning", on);
    hand.offerPlan(on);
    // One set of buttons has taken the place of another.
    for (const button of root.querySelectorAll(".prompt button")) holdOffTaps(button);
  }

  function readPlan() {
    const tiles = hand.rows().plan.map(hand.nameOf).join(", ");
    const text = tiles ? gettext("Your plan: %(tiles)s.") : gettext("Your plan is empty.");
    messages.announce(format(text, { tiles }));
  }

  /**
   * @param {string | undefined} tile
   * @param {"plan" | "rest"} row
   */
  function send(tile, row) {
    if (tile && hand.rowOf(tile) !== row) hand.move(tile, row, Infinity);
    readPlan();
  }

  /** @param {string | undefined} tile */
  function flip(tile) {
    if (!tile) return;
    hand.flip(tile);
    messages.announce(format(gettext("Flipped to %(tile)s."), { tile: hand.nameOf(tile) }));
  }

  function finish() {
    turn(false);
    hand.focus();
  }

  part(root, "plan").addEventListener("click", () => {
    selection.clear();
    turn(true);
    hand.focus();
    messages.announce(
      gettext("Planning. Choose a tile to add it to your plan, or to flip it there."),
    );
  });
  part(root, "plan-undo").addEventListener("click", () => send(hand.rows().plan.at(-1), "rest"));
  part(root, "plan-done").addEventListener("click", finish);
  enableShortcuts({ f: () => flip(hand.focused()) }, options);
  hand.tray.addEventListener("keydown", (event) => {
    if (!event.shiftKey || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    send(hand.focused(), event.key === "ArrowUp" ? "plan" : "rest");
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape" && isOn() && isForTheTable(event)) finish();
  });

  return {
    isOn,
    stop: () => turn(false),
    /** @param {string} tile */
    choose: (tile) => (hand.rowOf(tile) === "plan" ? flip(tile) : send(tile, "plan")),
  };
}

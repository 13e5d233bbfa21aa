/** Planning a row in the hand. While it lasts, a tap moves or flips a tile and never plays it. */

import { main, onPress } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { listen } from "../../lib/lifetime.js";
import { holdOffTaps } from "../../lib/taps.js";
import { enableShortcuts, isForTheTable } from "./keys.js";

/** @import {Hand, RowName} from "../hand/hand.js" */
/** @import {Messages} from "../panels/messages.js" */
/** @import {TileSelection} from "./selection.js" */

/** @param {{hand: Hand, selection: TileSelection, messages: Messages}} parts */
export function createPlanning({ hand, selection, messages }) {
  const isOn = () => main().classList.contains("is-planning");

  /** @param {boolean} on */
  function turn(on) {
    if (on === isOn()) return;
    main().classList.toggle("is-planning", on);
    hand.offerPlan(on);
    // One set of buttons has taken the place of another.
    for (const button of document.querySelectorAll(".prompt button")) holdOffTaps(button);
  }

  function readPlan() {
    const tiles = hand.rows().plan.map(hand.nameOf).join(", ");
    const text = tiles ? gettext("Your plan: %(tiles)s.") : gettext("Your plan is empty.");
    messages.announce(format(text, { tiles }));
  }

  /**
   * @param {string | undefined} tile
   * @param {RowName} row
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

  function begin() {
    selection.clear();
    turn(true);
    hand.focus();
    messages.announce(
      gettext("Planning. Choose a tile to add it to your plan, or to flip it there."),
    );
  }

  const undo = () => send(hand.rows().plan.at(-1), "rest");
  onPress({ plan: begin, "plan-undo": undo, "plan-done": finish });
  enableShortcuts({ f: () => flip(hand.focused()) });
  hand.tray.addEventListener("keydown", (event) => {
    if (!event.shiftKey || !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    send(hand.focused(), event.key === "ArrowUp" ? "plan" : "rest");
  });
  listen(document, "keydown", (event) => {
    if (event.key === "Escape" && isOn() && isForTheTable(event)) finish();
  });

  return {
    isOn,
    stop: () => turn(false),
    /** @param {string} tile */
    choose: (tile) => (hand.rowOf(tile) === "plan" ? flip(tile) : send(tile, "plan")),
  };
}

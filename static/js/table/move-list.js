/** This round's moves, newest last. */

import { createTile, halvesOf } from "../tile.js";
import { element, redraw, spoken } from "./dom.js";
import { parseMove } from "./moves.js";
import { isColoured } from "./rules.js";
import { describeEvent, nameOf, wordsAroundTile } from "./words.js";

/** @import {MoveEvent, State} from "./types.js" */

/**
 * Fills every list on the page: a wide screen has one beside the table, a phone one in a dialog.
 * @param {HTMLElement} root
 * @param {State} state
 */
export function renderMoveLists(root, state) {
  for (const list of root.querySelectorAll(".move-list")) {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    redraw(list, state.events, () =>
      state.events.map((event) =>
        element("li", "", createMoveRow(state, event), spoken(describeEvent(state, event))),
      ),
    );
    if (atEnd) list.scrollTop = list.scrollHeight;
  }
}

/**
 * Keeps the newest move in view when a summary, or turning the device, resizes a list.
 * @param {HTMLElement} root
 */
export function followNewestMove(root) {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) target.scrollTop = target.scrollHeight;
  });
  for (const list of root.querySelectorAll(".move-list")) observer.observe(list);
}

/**
 * A move for the eye alone: the caller gives a screen reader the whole sentence.
 * @param {State} state
 * @param {MoveEvent} event
 */
export function createMoveRow(state, event) {
  const face = parseMove(event.move).tile ?? event.tile;
  const coloured = isColoured(state);
  const [before, after] = wordsAroundTile(state, event);
  const row = element(
    "span",
    "move",
    element("span", "move-name", nameOf(state, event.seat)),
    before ? element("span", "move-note", before) : "",
    face ? createTile(halvesOf(face), { coloured }) : "",
    after ? element("span", "move-note", after) : "",
    event.points && face ? element("span", "badge badge-accent", `+${event.points}`) : "",
  );
  row.setAttribute("aria-hidden", "true");
  return row;
}

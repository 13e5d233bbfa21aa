/** This round's moves, newest last. */

import { element, redraw, spoken, unspoken } from "../../lib/dom.js";
import { onResize } from "../../lib/lifetime.js";
import { nameTag } from "../../state/name-tags.js";
import { isColoured, parseMove } from "../../state/queries.js";
import { createTile, halvesOf } from "../../tiles/tile.js";
import { describeEvent, wordsAroundTile } from "../words/play.js";

/** @import {MoveEvent, State} from "../../state/types.js" */

/**
 * Fills every list on the page: a wide screen has one beside the table, a phone one in a dialog.
 * @param {State} state
 */
export function renderMoveLists(state) {
  for (const list of document.querySelectorAll(".move-list")) {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    redraw(list, state.events, () =>
      state.events.map((event) =>
        element("li", "", createMoveRow(state, event), spoken(describeEvent(state, event))),
      ),
    );
    if (atEnd) list.scrollTop = list.scrollHeight;
  }
}

/** Keeps the newest move in view when a summary, or turning the device, resizes a list. */
export function followNewestMove() {
  onResize(document.querySelectorAll(".move-list"), (entries) => {
    for (const { target } of entries) target.scrollTop = target.scrollHeight;
  });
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
  const namesPlace = parseMove(event.move).place !== null && !event.timeout;
  const row = element(
    "span",
    "move",
    element("span", "move-name", nameTag(state, event.seat)),
    before ? element("span", "move-note", before) : "",
    face ? createTile(halvesOf(face), { coloured }) : "",
    after ? element("span", namesPlace ? "move-note move-place" : "move-note", after) : "",
    event.points && face ? element("span", "badge badge-accent", `+${event.points}`) : "",
  );
  return unspoken(row);
}

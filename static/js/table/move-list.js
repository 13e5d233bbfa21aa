/** This round's moves, newest last. */

import { gettext } from "../i18n.js";
import { createTile, halvesOf } from "../tile.js";
import { element, redraw, spoken } from "./dom.js";
import { parseMove } from "./moves.js";
import { describeEvent, nameOf, placeName } from "./words.js";

/** @import {MoveEvent, State} from "./types.js" */

/**
 * Fills every list on the page: a wide screen has one beside the table, a phone one in a dialog.
 * @param {HTMLElement} root
 * @param {State} state
 */
export function renderMoveLists(root, state) {
  for (const list of root.querySelectorAll(".move-list")) {
    const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
    redraw(list, state.events, () => state.events.map((event) => createRow(state, event)));
    if (atEnd) list.scrollTop = list.scrollHeight;
  }
}

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
function createRow(state, event) {
  const { tile, place } = parseMove(event.move);
  const face = tile ?? event.tile;
  const coloured = state.table.kind === "trains";
  const brief = element(
    "span",
    "move",
    element("span", "move-name", nameOf(state, event.seat)),
    face ? createTile(halvesOf(face), { coloured }) : "",
    element("span", "move-note", tile ? whereLaid(state, event.seat, place) : withoutTile(event)),
    event.points ? element("span", "badge badge-accent", `+${event.points}`) : "",
  );
  brief.setAttribute("aria-hidden", "true");
  return element("li", "", brief, spoken(describeEvent(state, event)));
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {string | null} place
 */
function whereLaid(state, seat, place) {
  if (place === null) return gettext("opened");
  /** @type {Record<string, string>} */
  const names = {
    left: gettext("left"),
    right: gettext("right"),
    up: gettext("top"),
    down: gettext("bottom"),
    mexican: gettext("Mexican"),
    [seat]: gettext("own train"),
  };
  return names[place] ?? placeName(state, place);
}

/** @param {MoveEvent} event */
function withoutTile({ move, drew }) {
  if (move === "timeout") return drew ? gettext("timed out, drew") : gettext("timed out, passed");
  return drew ? gettext("drew") : gettext("passed");
}

/** Each seat's colour and initial, by which friends tell each other apart. */

import { element } from "./dom.js";

/** @import {State} from "./types.js" */

/**
 * @param {State} state
 * @param {number} seat
 */
export function initialOf(state, seat) {
  if (state.kind !== "private") return "";
  const letter = state.players[seat].name.match(/[\p{L}\p{N}]/u)?.[0] ?? "";
  const node = element("span", "initial");
  // Drawn by the stylesheet, so that it is no part of the name's text.
  Object.assign(node.dataset, { colour: String(seat), letter: letter.toLocaleUpperCase() });
  node.setAttribute("aria-hidden", "true");
  return node;
}

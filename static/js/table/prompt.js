/** The line above the hand: whose turn it is, and the buttons that are of use now. */

import { format, gettext } from "../i18n.js";
import { part, setText } from "./dom.js";
import { forcedMove, isMyTurn, mayStop, parseMove } from "./moves.js";
import { aboutPlace, describeTurn } from "./words.js";

/** @import {Marks} from "./selection.js" */
/** @import {State} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {State} state
 * @param {Marks} marks
 */
export function renderPrompt(root, state, marks) {
  root.classList.toggle("is-my-turn", isMyTurn(state));
  root.classList.toggle("is-confirming", marks.staged !== null);
  setText(part(root, "status"), statusOf(state, marks));
  part(root, "draw").hidden = forcedMove(state) !== "draw";
  part(root, "pass").hidden = forcedMove(state) !== "pass";
  part(root, "stop").hidden = !mayStop(state) || marks.staged !== null;
  part(root, "confirm").hidden = marks.staged === null;
  part(root, "cancel").hidden = marks.staged === null;
  part(root, "plan").hidden = state.table.kind !== "trains" || state.hand.length < 2;
  part(root, "sort").hidden = state.hand.length < 2;
}

/**
 * @param {State} state
 * @param {Marks} marks
 */
export function statusOf(state, { tile, staged }) {
  if (tile === null) return describeTurn(state);
  if (staged === null) return format(gettext("Choose an end for %(tile)s"), { tile });
  const { place } = parseMove(staged);
  if (place === null) return format(gettext("Open with %(tile)s?"), { tile });
  const texts = {
    end: gettext("%(tile)s on end %(letter)s?"),
    mexican: gettext("%(tile)s on the Mexican Train?"),
    mine: gettext("%(tile)s on your train?"),
    theirs: gettext("%(tile)s on %(owner)s’s train?"),
  };
  return aboutPlace(state, place, texts, { tile });
}

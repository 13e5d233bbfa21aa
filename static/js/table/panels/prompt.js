/** The lines above the hand: a hint, whose turn it is, and the buttons that are of use now. */

import { aboutPlace, boardOf } from "../../boards/boards.js";
import { element, main, part, redraw, setText } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { isMyTurn, parseMove } from "../../state/queries.js";
import { describeHint, describeTurn } from "../words/play.js";

/** @import {State} from "../../state/types.js" */

/**
 * @typedef {object} Marks
 * @property {string | null} tile the tile in hand that is picked up
 * @property {string | null} staged the move that awaits confirmation
 * @property {string | null} hint the move that is lit
 * @property {string} explanation of the hint, if it came with one
 */

/**
 * @param {State} state
 * @param {Marks} marks
 */
export function renderPrompt(state, marks) {
  main().classList.toggle("is-my-turn", isMyTurn(state));
  main().classList.toggle("is-confirming", marks.staged !== null);
  setText(part("status"), statusOf(state, marks));
  for (const move of ["draw", "pass", "stop", "cede"]) {
    part(move).hidden = !state.legal.includes(move) || marks.staged !== null;
    part(move).classList.toggle("is-hinted", marks.hint === move);
  }
  part("confirm").hidden = marks.staged === null;
  part("cancel").hidden = marks.staged === null;
  part("plan").hidden = !boardOf(state.table).planStart || state.hand.length < 2;
  part("sort").hidden = state.hand.length < 2;
  renderHint(state, marks);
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
  return aboutPlace(state, place, "question", { tile });
}

/**
 * @param {State} state
 * @param {Marks} marks
 */
function renderHint(state, { hint, explanation }) {
  const note = part("hint-note");
  const advice = hint && explanation ? describeHint(state, hint) : "";
  note.hidden = !advice;
  redraw(note, [advice, explanation], () => [element("strong", "", advice), ` ${explanation}`]);
}

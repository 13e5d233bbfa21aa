/** A hint in words, between the tiles in hand and the ends that it speaks of. */

import { format, gettext } from "../i18n.js";
import { element, part, redraw } from "./dom.js";
import { parseMove } from "./moves.js";
import { aboutPlace } from "./words.js";

/** @import {Marks} from "./selection.js" */
/** @import {State} from "./types.js" */

/**
 * @param {State} state
 * @param {string} move
 */
export function describeHint(state, move) {
  const { tile, place } = parseMove(move);
  if (move === "draw") return gettext("Draw a tile.");
  if (move === "stop") return gettext("Stop your run.");
  if (tile === null) return gettext("Pass.");
  if (place === null) return format(gettext("Open with %(tile)s."), { tile });
  const texts = {
    end: gettext("Play %(tile)s on end %(letter)s."),
    mexican: gettext("Play %(tile)s on the Mexican Train."),
    mine: gettext("Play %(tile)s on your train."),
    theirs: gettext("Play %(tile)s on %(owner)s’s train."),
  };
  return aboutPlace(state, place, texts, { tile });
}

/**
 * @param {HTMLElement} root
 * @param {State} state
 * @param {Marks} marks
 */
export function renderHint(root, state, { hint, explanation }) {
  const note = part(root, "hint-note");
  const advice = hint && explanation ? describeHint(state, hint) : "";
  note.hidden = !advice;
  redraw(note, [advice, explanation], () => [element("strong", "", advice), ` ${explanation}`]);
}

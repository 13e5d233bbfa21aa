/** A lesson: a set round on the real table, with a line for each of the learner's moves. */

import { format, gettext } from "../i18n.js";
import { setCoachLine } from "../table/coach.js";
import { part, setText } from "../table/dom.js";
import { parseMove } from "../table/moves.js";
import { withNames } from "../table/names.js";
import { createTable } from "../table/table.js";
import { aboutPlace, describeEvent, placeValues } from "../table/words.js";

/** @import {State} from "../table/types.js" */

/** @typedef {{line: string, move: string, states: State[]}} Step */

/** Long enough to follow each of the other players' moves. */
const MOVE_MS = 1000;

/**
 * @param {HTMLElement} root
 * @param {State} opening
 * @param {Step[]} steps
 */
export function teach(root, opening, steps) {
  const table = createTable(root, { onMove: attempt, onRender: showProgress });
  let shown = opening;
  let reached = 0;

  /** @param {string} move */
  function attempt(move) {
    const step = steps[reached];
    if (move === step.move) return playOut(step.states);
    table.highlight(step.move);
    table.refuse(correction(shown, step.move));
  }

  /** @param {State[]} states */
  function playOut([next, ...later]) {
    if (later.length === 0) return ask(reached + 1, next);
    show(next);
    say(describeEvent(shown, shown.events[shown.events.length - 1]));
    setTimeout(playOut, MOVE_MS, later);
  }

  /**
   * @param {number} index
   * @param {State} state
   */
  function ask(index, state) {
    reached = index;
    // Kept with the tab's history, so that a reload finds the same step.
    history.replaceState({ reached }, "");
    const step = steps[reached];
    part(root, "coach").hidden = !step;
    show(state);
    if (!step) return;
    const { place } = parseMove(step.move);
    const line = format(step.line, place ? placeValues(shown, place) : {});
    say(line);
    table.messages.announce(line);
    table.highlight(step.move);
  }

  /** @param {State} state */
  function show(state) {
    const isNext = state.version === shown.version + 1;
    shown = withNames(state);
    table.render(shown, { quiet: !isNext });
  }

  /** @param {string} line */
  const say = (line) => setCoachLine(root, line);

  function showProgress() {
    const values = { step: Math.min(reached + 1, steps.length), steps: steps.length };
    setText(part(root, "progress"), format(gettext("Lesson · %(step)s of %(steps)s"), values));
  }

  root.classList.add("is-lesson");
  part(root, "restart").addEventListener("click", () => ask(0, opening));
  const left = steps[history.state?.reached - 1]?.states.at(-1);
  ask(left ? history.state.reached : 0, left ?? opening);
}

/**
 * @param {State} state
 * @param {string} wanted
 */
function correction(state, wanted) {
  const { tile, place } = parseMove(wanted);
  const values = { tile: tile ?? "" };
  if (!place)
    return format(gettext("That is allowed too. For this lesson, open with %(tile)s."), values);
  const texts = {
    end: gettext("That is allowed too. For this lesson, play %(tile)s on end %(letter)s."),
    mexican: gettext("That is allowed too. For this lesson, play %(tile)s on the Mexican Train."),
    mine: gettext("That is allowed too. For this lesson, play %(tile)s on your train."),
    theirs: gettext("That is allowed too. For this lesson, play %(tile)s on %(owner)s’s train."),
  };
  return aboutPlace(state, place, texts, values);
}

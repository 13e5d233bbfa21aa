/** A lesson: a set round on the real table, with a line for each of the learner's moves. */

import { aboutPlace, boardOf } from "../boards/boards.js";
import { embedded, main, onPress, part, setText } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { parseMove } from "../state/queries.js";
import { withNames } from "../state/words.js";
import { readLastMove, TableView } from "../table/table.js";

/** @import {State} from "../state/types.js" */

/** @typedef {{line: string, move: string, states: State[]}} Step */

/** Long enough to follow each of the other players' moves. */
const MOVE_MS = 1000;

class Lesson {
  #reached = 0;

  /**
   * @param {State} opening
   * @param {Step[]} steps
   */
  constructor(opening, steps) {
    this.steps = steps;
    this.table = new TableView(opening, {
      onMove: (move) => this.#attempt(move),
      onRender: () => this.#showProgress(),
    });
    main().classList.add("is-lesson");
    onPress({ restart: () => this.#ask(0, opening) });
    const left = steps[history.state?.reached - 1]?.states.at(-1);
    this.#ask(left ? history.state.reached : 0, left ? withNames(left) : opening);
  }

  /** @param {string} move */
  #attempt(move) {
    const step = this.steps[this.#reached];
    if (move === step.move) return this.#playOut(step.states.map(withNames));
    this.table.highlight(step.move);
    this.table.refuse(correction(this.table.state, step.move));
  }

  /** @type {(states: State[]) => void} */
  #playOut([next, ...later]) {
    if (later.length === 0) return this.#ask(this.#reached + 1, next);
    // The learner may still be on turn, as between two draws, and has nothing to do yet.
    this.table.goTo({ ...next, legal: [] });
    this.table.messages.coach(readLastMove(next), { aloud: false });
    setTimeout(() => this.#playOut(later), MOVE_MS);
  }

  /** @type {(reached: number, state: State) => void} */
  #ask(reached, state) {
    const { table } = this;
    this.#reached = reached;
    // Kept with the tab's history, so that a reload finds the same step.
    history.replaceState({ reached }, "");
    const step = this.steps[reached];
    part("coach").hidden = !step;
    table.goTo(state);
    if (!step) return;
    const { place } = parseMove(step.move);
    const values = place ? boardOf(state.table).words.valuesAt(state, place) : {};
    table.messages.coach(format(step.line, values));
    table.highlight(step.move);
  }

  #showProgress() {
    const steps = this.steps.length;
    const values = { step: Math.min(this.#reached + 1, steps), steps };
    setText(part("progress"), format(gettext("Lesson · %(step)s of %(steps)s"), values));
  }
}

/**
 * @param {State} state
 * @param {string} wanted
 */
function correction(state, wanted) {
  const { tile, place } = parseMove(wanted);
  const values = { tile: tile ?? "" };
  if (place) return aboutPlace(state, place, "correction", values);
  return format(gettext("That is allowed too. For this lesson, open with %(tile)s."), values);
}

new Lesson(withNames(embedded("state")), embedded("lesson").steps);

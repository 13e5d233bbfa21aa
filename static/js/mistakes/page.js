/** Each move that the review marked, to be found again with the answer hidden. */

import { withTileLaid } from "../boards/boards.js";
import { embedded, part, setText } from "../lib/dom.js";
import { format, gettext, percentsApart } from "../lib/i18n.js";
import { holdOffTaps } from "../lib/taps.js";
import { isSound } from "../review/review.js";
import { describePosition, moveName } from "../review/words.js";
import { parseMove } from "../state/queries.js";
import { withNames } from "../state/words.js";
import { TableView } from "../table/table.js";

/** @import {Judgement, Outline, Prospect} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

/**
 * @typedef {object} Mistake
 * @property {State} state
 * @property {Judgement} judgement
 * @property {Prospect[]} prospects
 * @property {Record<string, string>} reasons what sets a move above the one that was played
 */

class Mistakes {
  #index = 0;

  /**
   * @param {Mistake[]} mistakes
   * @param {Outline} outline
   */
  constructor(mistakes, outline) {
    this.mistakes = mistakes.map((one) => ({ ...one, state: withNames(one.state) }));
    this.outline = outline;
    this.reveal = part("reveal");
    this.next = part("next-mistake");
    this.table = new TableView(this.mistakes[0].state, {
      onMove: (move) => this.#attempt(move),
      onRender: () => {
        const values = { number: this.#index + 1, count: mistakes.length };
        setText(part("progress"), format(gettext("Mistake %(number)s of %(count)s"), values));
      },
    });
    this.reveal.addEventListener("click", () => this.#showAnswer());
    this.next.addEventListener("click", () => {
      this.table.highlight(null);
      this.#ask((this.#index + 1) % mistakes.length);
      this.table.hand.focus();
    });
    this.#ask(mistakes[history.state?.index] ? history.state.index : 0);
  }

  /** @param {string} move */
  #prospectOf(move) {
    const found = this.mistakes[this.#index].prospects.find((prospect) => prospect.move === move);
    return /** @type {Prospect} */ (found);
  }

  /** @param {number} index */
  #ask(index) {
    this.#index = index;
    // Kept with the tab's history, so that a reload finds the same one.
    history.replaceState({ index }, "");
    const { state, judgement } = this.mistakes[index];
    this.table.render(state, { quiet: true });
    [this.reveal.hidden, this.next.hidden] = [false, true];
    holdOffTaps(this.reveal);
    const when = describePosition(this.outline, judgement.position + 1);
    const text = gettext("%(when)s: you chose %(played)s. Find a better move.");
    this.table.messages.coach(format(text, { when, played: moveName(state, judgement.played) }));
  }

  /** @param {string} move */
  #attempt(move) {
    const { state, judgement, reasons } = this.mistakes[this.#index];
    const [tried, before] = [this.#prospectOf(move), this.#prospectOf(judgement.played)];
    const figures = percentsApart(tried.chance, before.chance);
    const values = { chance: figures[0], before: figures[1] };
    if (isSound(tried) && tried.chance > before.chance) {
      this.table.render(withTileLaid(state, move, { isFinal: true }));
      const text = gettext(
        "Yes. %(reason)s Your chance to win rises from %(before)s to %(chance)s.",
      );
      return this.#finish(format(text, { ...values, reason: reasons[move] ?? "" }));
    }
    const isSame =
      parseMove(move).tile === parseMove(before.move).tile && tried.chance === before.chance;
    const text = isSame
      ? gettext("That is what you chose, for a chance of %(chance)s. Try another move.")
      : gettext("That gives a chance of %(chance)s, and there is better. Try again.");
    this.table.render(state, { quiet: true });
    this.table.sound.play("refused");
    this.table.messages.coach(format(text, values));
  }

  #showAnswer() {
    const { judgement, reasons } = this.mistakes[this.#index];
    const { played, better } = judgement;
    if (!better) return;
    const [best, own] = [this.#prospectOf(better.move), this.#prospectOf(played)];
    const [chance, before] = percentsApart(best.chance, own.chance);
    const text = gettext("The best move gives a chance of %(chance)s. Your move gave %(before)s.");
    this.#finish(format(text, { chance, before }));
    this.table.highlight(better.move, reasons[better.move]);
  }

  /** @param {string} line */
  #finish(line) {
    const isLast = this.#index === this.mistakes.length - 1;
    this.table.messages.coach(isLast ? `${line} ${gettext("That was the last one.")}` : line);
    setText(this.next, isLast ? gettext("Start again") : gettext("Next mistake"));
    [this.reveal.hidden, this.next.hidden] = [true, false];
    holdOffTaps(this.next);
    this.next.focus();
  }
}

new Mistakes(embedded("mistakes"), embedded("outline"));

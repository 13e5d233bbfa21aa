/** Each move that the review marked, to be found again with the answer hidden. */

import { format, gettext } from "../i18n.js";
import { isSound } from "../replay/grades.js";
import { describePosition, moveName, percent } from "../replay/words.js";
import { setCoachLine } from "../table/coach.js";
import { part, setText } from "../table/dom.js";
import { parseMove, withTileLaid } from "../table/moves.js";
import { withNames } from "../table/names.js";
import { createTable } from "../table/table.js";
import { holdOffTaps } from "../taps.js";

/** @import {Judgement, Outline, Prospect} from "../replay/types.js" */
/** @import {State} from "../table/types.js" */

/** @typedef {{state: State, judgement: Judgement, prospects: Prospect[]}} Mistake */

/**
 * @param {HTMLElement} root
 * @param {Mistake[]} mistakes
 * @param {Outline} outline
 */
export function retryMistakes(root, mistakes, outline) {
  const table = createTable(root, { onMove: attempt, onRender: showProgress });
  const [reveal, next] = [part(root, "reveal"), part(root, "next-mistake")];
  let index = 0;
  let state = mistakes[0].state;

  /** @param {string} line */
  function say(line) {
    setCoachLine(root, line);
    table.messages.announce(line);
  }

  /** @param {string} move */
  function prospectOf(move) {
    const found = mistakes[index].prospects.find((prospect) => prospect.move === move);
    return /** @type {Prospect} */ (found);
  }

  /** @param {number} wanted */
  function ask(wanted) {
    index = wanted;
    // Kept with the tab's history, so that a reload finds the same one.
    history.replaceState({ index }, "");
    const { position, played } = mistakes[index].judgement;
    state = withNames(mistakes[index].state);
    table.render(state, { quiet: true });
    [reveal.hidden, next.hidden] = [false, true];
    holdOffTaps(reveal);
    const values = {
      when: describePosition(outline, position + 1),
      played: moveName(state, played),
    };
    say(format(gettext("%(when)s: you chose %(played)s. Find a better move."), values));
  }

  /** @param {string} move */
  function attempt(move) {
    const { played } = mistakes[index].judgement;
    const [tried, before] = [prospectOf(move), prospectOf(played)];
    const values = { chance: percent(tried.chance), before: percent(before.chance) };
    if (isSound(tried) && tried.chance > before.chance) {
      const after = withTileLaid(state, move);
      // Only the server counts the ends, and its count is of those before this move.
      table.render({ ...after, table: { ...after.table, count: null } });
      const text = gettext(
        "Yes. Your chance to win is then %(chance)s. Your move gave %(before)s.",
      );
      return finish(format(text, values));
    }
    const isSame =
      parseMove(move).tile === parseMove(played).tile && tried.chance === before.chance;
    const text = isSame
      ? gettext("That is what you chose, for a chance of %(chance)s. Try another move.")
      : gettext("That gives a chance of %(chance)s, and there is better. Try again.");
    table.render(state, { quiet: true });
    table.sound.play("refused");
    say(format(text, values));
  }

  function showAnswer() {
    const { played, better } = mistakes[index].judgement;
    if (!better) return;
    const [chance, before] = [better.move, played].map((move) => percent(prospectOf(move).chance));
    const text = gettext("The best move gives a chance of %(chance)s. Your move gave %(before)s.");
    finish(format(text, { chance, before }));
    table.highlight(better.move, better.message);
  }

  /** @param {string} line */
  function finish(line) {
    const isLast = index === mistakes.length - 1;
    say(isLast ? `${line} ${gettext("That was the last one.")}` : line);
    setText(next, isLast ? gettext("Start again") : gettext("Next mistake"));
    [reveal.hidden, next.hidden] = [true, false];
    holdOffTaps(next);
    next.focus();
  }

  function showProgress() {
    const values = { number: index + 1, count: mistakes.length };
    setText(part(root, "progress"), format(gettext("Mistake %(number)s of %(count)s"), values));
  }

  reveal.addEventListener("click", showAnswer);
  next.addEventListener("click", () => {
    table.highlight(null);
    ask((index + 1) % mistakes.length);
    root.querySelector('.held[tabindex="0"]')?.closest("button")?.focus();
  });
  ask(mistakes[history.state?.index] ? history.state.index : 0);
}

/** The one useful thing that an ending says: drop the clock, go up a level, or learn from a move. */

import { rememberChoice } from "../device/choices.js";
import { winsInARow } from "../device/record.js";
import { part, setText } from "../lib/dom.js";
import { format, gettext, ngettext } from "../lib/i18n.js";
import { lifetime } from "../lib/lifetime.js";
import { holdOffTaps } from "../lib/taps.js";
import { isPending, momentsOf, pollReview } from "../review/review.js";
import { describeChoice, describeChoices } from "../review/words.js";
import { isOver } from "../state/queries.js";

/** @import {Review} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

const WINS_BEFORE_NEXT_LEVEL = 3;

/**
 * @param {boolean} mayAsk whether to ask for a review, which looking at an old match must not do
 * @param {(line: string) => void} announce
 */
export function createFollowUp(mayAsk, announce) {
  const noClock = part("offer-no-clock");
  const harder = part("offer-harder");
  const takeaway = /** @type {HTMLFormElement} */ (part("takeaway"));
  const link = /** @type {HTMLAnchorElement} */ (part("takeaway-link"));
  let isSaid = false;

  // What is accepted here holds for the next match from the home page too.
  noClock.addEventListener("submit", () => rememberChoice("clock", "off"));
  harder.addEventListener("submit", () => rememberChoice("level", harder.dataset.level));

  /** @param {number} wins */
  function offerHarder(wins) {
    const text = ngettext(
      "That is %(wins)s win in a row at this level.",
      "That is %(wins)s wins in a row at this level.",
      wins,
    );
    setText(part("run-of-wins"), format(text, { wins }));
    harder.hidden = false;
  }

  /** @param {State} state */
  async function findTakeaway(state) {
    const signal = lifetime();
    for await (const answer of pollReview(takeaway, { ask: mayAsk })) {
      if (signal.aborted) return;
      takeaway.hidden = "error" in answer || !(answer.review || isPending(answer));
      if ("review" in answer && answer.review) showTakeaway(state, answer.review);
      else setText(part("takeaway-line"), gettext("Looking for a move to learn from…"));
    }
  }

  /**
   * @param {State} state
   * @param {Review} review
   */
  function showTakeaway(state, review) {
    const [worst] = momentsOf(review).sort((a, b) => b.loss - a.loss);
    const line = worst
      ? [gettext("One move to learn from."), describeChoice(state, worst), worst.better?.message]
      : [describeChoices(review)];
    setText(part("takeaway-line"), line.join(" "));
    announce(line.join(" "));
    if (!worst) return;
    link.search = `?move=${worst.position}`;
    link.hidden = false;
    holdOffTaps(link);
  }

  /** @param {State} state once its result is on the device's record */
  return function render(state) {
    const { seat, winners, table } = state;
    if (isSaid || !isOver(state) || seat === null || state.voided) return;
    isSaid = true;
    const wins = winsInARow(state.id);
    const hasLost = Boolean(winners?.length) && !winners?.includes(seat);
    if (ranOutOfTime(state, seat)) noClock.hidden = false;
    else if (wins >= WINS_BEFORE_NEXT_LEVEL && harder.dataset.level) offerHarder(wins);
    else if (hasLost && table.round > 0 && takeaway.getAttribute("action")) findTakeaway(state);
  };
}

/**
 * @param {State} state
 * @param {number} seat
 */
function ranOutOfTime({ kind, players, result }, seat) {
  if (kind === "practice") return players[seat].timeouts > 0;
  return result?.reason === "timeouts" && result.seat === seat;
}

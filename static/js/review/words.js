/** What a review says, of a match and of its moves. */

import { aboutPlace } from "../boards/boards.js";
import { format, gettext, ngettext, pgettext } from "../lib/i18n.js";
import { parseMove } from "../state/queries.js";

/** @import {State} from "../state/types.js" */
/** @import {Judgement, Outline, Review} from "./review.js" */

/** A change in the chance of winning that is worth calling luck, or a cost. */
const NOTICEABLE = 0.08;
const LARGE = 0.25;

/**
 * A position, numbered as the table numbers the move that led to it: from 1 in each round.
 * @param {Outline} outline
 * @param {number} position
 */
export function placeInRound({ deals, last }, position) {
  const round = deals.filter((deal) => deal <= position).length;
  const [deal, next = last + 1] = deals.slice(round - 1);
  return { round, move: position - deal, moves: next - 1 - deal };
}

/**
 * @param {Outline} outline
 * @param {number} position
 */
export function describePosition(outline, position) {
  const { round, move } = placeInRound(outline, position);
  const [dealt, moved] =
    outline.deals.length > 1
      ? [gettext("Round %(round)s, the deal"), gettext("Round %(round)s, move %(move)s")]
      : [gettext("The deal"), gettext("Move %(move)s")];
  return format(move ? moved : dealt, { round, move });
}

/** @param {number} change in the chance of winning */
export function luckName(change) {
  if (change >= LARGE) return pgettext("luck", "Very good");
  if (change >= NOTICEABLE) return pgettext("luck", "Good");
  if (change <= -LARGE) return pgettext("luck", "Very poor");
  return change <= -NOTICEABLE ? pgettext("luck", "Poor") : pgettext("luck", "Average");
}

/** @param {number} cost in the chance of winning */
export function costName(cost) {
  if (cost >= LARGE) return pgettext("choices", "Very costly");
  return cost >= NOTICEABLE ? pgettext("choices", "Costly") : pgettext("choices", "Sound");
}

/** @param {Judgement["grade"]} grade */
export const gradeName = (grade) =>
  ({
    best: gettext("Best move"),
    good: gettext("Good move"),
    inaccuracy: gettext("Inaccuracy"),
    mistake: gettext("Mistake"),
    blunder: gettext("Blunder"),
  })[grade];

/**
 * @param {"inaccuracy" | "mistake" | "blunder"} grade
 * @param {number} count
 */
export function gradeCount(grade, count) {
  const texts = {
    inaccuracy: ngettext("%(count)s inaccuracy", "%(count)s inaccuracies", count),
    mistake: ngettext("%(count)s mistake", "%(count)s mistakes", count),
    blunder: ngettext("%(count)s blunder", "%(count)s blunders", count),
  };
  return format(texts[grade], { count });
}

/**
 * @param {State} state
 * @param {string} move
 */
export function moveName(state, move) {
  const { tile, place } = parseMove(move);
  if (move === "stop") return gettext("to stop your run");
  if (move === "cede") return gettext("to let your partner lead");
  if (tile === null || place === null) return move;
  return aboutPlace(state, place, "move", { tile });
}

/**
 * @param {State} state
 * @param {Judgement} moment
 */
export const describeChoice = (state, { played, better }) =>
  format(gettext("You chose %(played)s. Better was %(better)s."), {
    played: moveName(state, played),
    better: moveName(state, better?.move ?? played),
  });

/** @param {Review} review */
export function describeChoices({ judgements }) {
  const count = judgements.length;
  if (count === 0) return gettext("You never had a real choice, so there is nothing to judge.");
  const sound = judgements.filter(({ better }) => better === null).length;
  const text = ngettext(
    "You chose well in %(sound)s of your %(count)s real choice.",
    "You chose well in %(sound)s of your %(count)s real choices.",
    count,
  );
  return format(text, { sound, count });
}

/** @param {Review} review */
export function describeLuckAndSkill({ deal_luck, draw_luck, cost, judgements }) {
  const luck = deal_luck + draw_luck;
  let tiles = gettext("Your tiles were about average.");
  if (luck >= NOTICEABLE) tiles = gettext("The tiles were kind to you.");
  if (luck <= -NOTICEABLE) tiles = gettext("The tiles were against you.");
  if (judgements.length === 0) return tiles;
  let choices = gettext("Your choices cost you little.");
  if (cost === 0) choices = gettext("Your choices gave nothing away.");
  if (cost >= NOTICEABLE) choices = gettext("Better choices would have raised your chances.");
  return `${tiles} ${choices}`;
}

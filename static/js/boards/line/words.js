/** What is said of a line. Its ends go by letters, since an arm may finish anywhere. */

import { format, gettext, listOf, ngettext } from "../../lib/i18n.js";

/** @import {Words} from "../boards.js" */
/** @import {Count, Line} from "./chain.js" */

export const PLACES = ["left", "right", "up", "down"];

/** @param {string} place as the protocol has it */
export function letterOf(place) {
  // Translators: the names of the four ends of a line, one character each.
  const letters = [...gettext("ABCD")];
  return letters[PLACES.indexOf(place)];
}

/**
 * What a count scores for, such as "5 threes" and "3 fives".
 * @param {Count} count
 */
export const multiplesOf = ({ multiples }) =>
  Object.entries(multiples)
    .filter(([, count]) => count > 0)
    .map(([unit, count]) => {
      /** @type {Record<string, string>} */
      const names = {
        3: ngettext("%(count)s three", "%(count)s threes", count),
        5: ngettext("%(count)s five", "%(count)s fives", count),
      };
      return format(names[unit] ?? "%(count)s × %(unit)s", { count, unit });
    });

/** @param {Count} count */
function readCount(count) {
  const multiples = multiplesOf(count);
  const text =
    multiples.length > 0
      ? gettext("Count: %(total)s, which is %(multiples)s")
      : gettext("Count: %(total)s");
  return format(text, { total: count.total, multiples: listOf(multiples) });
}

/** @param {Count} count */
function explainCount({ multiples }) {
  const units = Object.keys(multiples);
  if (units.length === 0) {
    return gettext("Make the open ends add up to 5, 10, 15 and so on, and you score that at once.");
  }
  const text = gettext(
    "Make the ends add up to a multiple of %(units)s. You score 1 for each time that it goes in.",
  );
  return format(text, { units: listOf(units, "disjunction") });
}

/** @type {Words} */
export const words = {
  sentencesAt: () => ({
    name: gettext("end %(letter)s"),
    move: gettext("%(tile)s on end %(letter)s"),
    question: gettext("%(tile)s on end %(letter)s?"),
    hint: gettext("Play %(tile)s on end %(letter)s."),
    youPlayed: gettext("You played %(tile)s on end %(letter)s."),
    theyPlayed: gettext("%(name)s played %(tile)s on end %(letter)s."),
    fits: gettext("Your %(tile)s is lit because end %(letter)s needs its %(number)s."),
    correction: gettext("That is allowed too. For this lesson, play %(tile)s on end %(letter)s."),
  }),

  valuesAt: (_state, place) => ({ letter: letterOf(place) }),

  /** @param {{table: Line}} state */
  facts: ({ table: { spinner, count } }) => [
    ...(spinner ? [format(gettext("Spinner: %(tile)s"), { tile: spinner })] : []),
    ...(count ? [readCount(count)] : []),
  ],

  /** @param {{table: Line}} state */
  tips: ({ table: { count } }) => ({ last: { count: count !== null && explainCount(count) } }),
};

/** What is said of a line. Its ends go by letters, since an arm may finish anywhere. */

import { format, gettext } from "../../lib/i18n.js";

/** @import {Words} from "../boards.js" */
/** @import {Line} from "./chain.js" */

export const PLACES = ["left", "right", "up", "down"];

/** @param {string} place as the protocol has it */
export function letterOf(place) {
  // Translators: the names of the four ends of a line, one character each.
  const letters = [...gettext("ABCD")];
  return letters[PLACES.indexOf(place)];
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
    ...(count ? [format(gettext("Count: %(total)s"), { total: count.total })] : []),
  ],

  /** @param {{table: Line}} state */
  tips: ({ table }) => ({
    last: {
      count:
        Boolean(table.count) &&
        gettext("Make the open ends add up to 5, 10, 15 and so on, and you score that at once."),
    },
  }),
};

/** What is said of trains. A place is "mexican", or else the number of its owner's seat. */

import { format, gettext } from "../../lib/i18n.js";
import { mayStop } from "../../state/queries.js";
import { halvesOf } from "../../tiles/tile.js";

/** @import {State} from "../../state/types.js" */
/** @import {Sentences, Words} from "../boards.js" */
/** @import {Trains} from "./layout.js" */

/** @typedef {State & {table: Trains}} TrainState */

/**
 * The train whose double must be covered. A round can end with one open, and then nobody must.
 * @param {TrainState} state
 */
export const doubleToCover = ({ turn, table }) => (turn === null ? null : table.open_double);

/** @type {Words} */
export const words = {
  sentencesAt,
  valuesAt,
  whyNot,
  hasManyEnds: true,

  /** @param {TrainState} state */
  notesOn: (state, place) => [
    ...(state.table.markers.includes(Number(place)) ? [gettext("marked")] : []),
    ...(doubleToCover(state) === place ? [gettext("double to cover")] : []),
  ],

  demand: (state) => (doubleToCover(state) ? gettext("Your turn: cover the double") : undefined),

  tips: (state) => ({
    first: {
      cover:
        Boolean(doubleToCover(state)) &&
        gettext("A double must be covered before anyone plays anywhere else."),
    },
  }),

  passMark: () =>
    gettext("When you can’t play you pass, and a marker opens your train to everyone."),
};

/** @type {(state: State, place: string) => {owner: string}} */
function valuesAt({ players }, place) {
  return { owner: players[Number(place)]?.name ?? "" };
}

/** @type {(state: State, place: string, mover?: number) => Sentences & {cover: string}} */
function sentencesAt(state, place, mover) {
  if (place === "mexican") {
    return {
      name: gettext("the Mexican Train"),
      move: gettext("%(tile)s on the Mexican Train"),
      question: gettext("%(tile)s on the Mexican Train?"),
      hint: gettext("Play %(tile)s on the Mexican Train."),
      youPlayed: gettext("You played %(tile)s on the Mexican Train."),
      theyPlayed: gettext("%(name)s played %(tile)s on the Mexican Train."),
      fits: gettext("Your %(tile)s is lit because the Mexican Train needs its %(number)s."),
      correction: gettext(
        "That is allowed too. For this lesson, play %(tile)s on the Mexican Train.",
      ),
      cover: gettext("The double on the Mexican Train comes first: cover its %(value)s."),
    };
  }
  if (Number(place) === state.seat) {
    return {
      name: gettext("your train"),
      move: gettext("%(tile)s on your train"),
      question: gettext("%(tile)s on your train?"),
      hint: gettext("Play %(tile)s on your train."),
      youPlayed: gettext("You played %(tile)s on your train."),
      theyPlayed: gettext("%(name)s played %(tile)s on your train."),
      fits: gettext("Your %(tile)s is lit because your train needs its %(number)s."),
      correction: gettext("That is allowed too. For this lesson, play %(tile)s on your train."),
      cover: gettext("The double on your train comes first: cover its %(value)s."),
    };
  }
  const isMovers = Number(place) === mover;
  return {
    name: gettext("%(owner)s’s train"),
    move: isMovers ? gettext("%(tile)s on their train") : gettext("%(tile)s on %(owner)s’s train"),
    question: gettext("%(tile)s on %(owner)s’s train?"),
    hint: gettext("Play %(tile)s on %(owner)s’s train."),
    youPlayed: gettext("You played %(tile)s on %(owner)s’s train."),
    theyPlayed: isMovers
      ? gettext("%(name)s played %(tile)s on their own train.")
      : gettext("%(name)s played %(tile)s on %(owner)s’s train."),
    fits: gettext("Your %(tile)s is lit because %(owner)s’s train needs its %(number)s."),
    correction: gettext(
      "That is allowed too. For this lesson, play %(tile)s on %(owner)s’s train.",
    ),
    cover: gettext("The double on %(owner)s’s train comes first: cover its %(value)s."),
  };
}

/** @type {(state: TrainState, tile: string, place?: string) => string | undefined} */
function whyNot(state, tile, place) {
  const { ends, open_double: double } = state.table;
  if (double) {
    const values = { ...valuesAt(state, double), value: ends[double] };
    return format(sentencesAt(state, double).cover, values);
  }
  if (mayStop(state)) {
    const text = gettext(
      "Your run needs a tile with %(value)s, on your own train. Or you can stop.",
    );
    return format(text, { value: ends[String(state.seat)] });
  }
  const tried = place ? [place] : Object.keys(ends);
  const closed = tried.find((end) => halvesOf(tile).includes(ends[end]));
  if (closed) {
    const text = gettext("%(tile)s matches %(owner)s’s train, but that has no marker.");
    return format(text, { tile, ...valuesAt(state, closed) });
  }
  return place ? undefined : format(gettext("%(tile)s matches the end of no train."), { tile });
}

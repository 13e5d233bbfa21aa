/** What a beginner needs to hear in a position, the most pressing first. Pure. */

import { gettext } from "../i18n.js";
import { forcedMove, isMyTurn, parseMove } from "./moves.js";
import { hasPairs } from "./rules.js";
import { aboutPlace } from "./words.js";

/** @import {State} from "./types.js" */

/**
 * By topic. Each gives nothing in a position that it is not about.
 * @type {Record<string, (state: State) => string | false>}
 */
export const TIPS = {
  draw: (state) =>
    forcedMove(state) === "draw" &&
    gettext("None of your tiles can be played, so you must take one from the pile. Press Draw."),

  // A pass may go by itself, so this stays true once it has gone.
  pass: (state) => (forcedMove(state) === "pass" || hasJustPassed(state)) && explainPassing(state),

  open: (state) =>
    playsOf(state).some(({ place }) => place === null) &&
    gettext("You lay the first tile. Tap one that is lit."),

  cover: (state) =>
    Boolean(state.table.open_double && playsOf(state).length) &&
    gettext("A double must be covered before anyone plays anywhere else."),

  circles: (state) =>
    playsOf(state).some(({ place }) => place) &&
    gettext("Each circle is an open end, and shows the number that it needs. Tap a lit tile."),

  fit(state) {
    const [{ tile = null, place = null } = {}] = playsOf(state);
    if (tile === null || place === null) return false;
    const texts = {
      end: gettext("Your %(tile)s is lit because end %(letter)s needs its %(number)s."),
      mexican: gettext("Your %(tile)s is lit because the Mexican Train needs its %(number)s."),
      mine: gettext("Your %(tile)s is lit because your train needs its %(number)s."),
      theirs: gettext("Your %(tile)s is lit because %(owner)s’s train needs its %(number)s."),
    };
    return aboutPlace(state, place, texts, { tile, number: state.table.ends[place] });
  },

  goal: (state) => playsOf(state).length > 0 && explainWinning(state),

  count: (state) =>
    Boolean(state.table.count && playsOf(state).length) &&
    gettext("Make the open ends add up to 5, 10, 15 and so on, and you score that at once."),
};

/** @param {State} state */
const playsOf = ({ legal }) => legal.map(parseMove).filter(({ tile }) => tile);

/** @param {State} state */
function hasJustPassed(state) {
  const last = state.events.findLast(({ seat }) => seat === state.seat);
  return !isMyTurn(state) && state.turn !== null && last?.move === "pass";
}

/** @param {State} state */
function explainPassing({ table, rules }) {
  if (table.markers) {
    return gettext("When you can’t play you pass, and a marker opens your train to everyone.");
  }
  return rules.has_drawing
    ? gettext("When nothing fits and the pile is empty, you pass.")
    : gettext("Nobody draws in this game. When nothing fits, you pass.");
}

/** @param {State} state */
function explainWinning(state) {
  if (state.rules.low_score_wins) {
    return gettext("The round ends when a hand is empty. Pips left in yours count against you.");
  }
  if (hasPairs(state)) {
    return gettext("Your side wins the round if you or your partner is first to play every tile.");
  }
  return gettext(
    "Play all your tiles first to win the round. If nobody can play, fewer pips wins.",
  );
}

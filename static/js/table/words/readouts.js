/** The position in words, for the keys that read it out. */

import { aboutPlace, boardOf, describeEnd, numbersPassedOn } from "../../boards/boards.js";
import { format, gettext, listOf } from "../../lib/i18n.js";
import {
  forcedMove,
  hasPairs,
  mayCede,
  mayStop,
  overshootingMoves,
  parseMove,
  sidesFromViewer,
} from "../../state/queries.js";
import { about, nameOf, pointCount, secondCount, tileCount } from "../../state/words.js";
import { sideName } from "./pairs.js";
import { describeEvent, describeNeed, describeTurn } from "./play.js";

/** @import {State} from "../../state/types.js" */

/** @param {string[]} parts */
const sentences = (parts) => parts.map((text) => `${text}.`).join(" ");

/** @param {State} state */
export function readEnds(state) {
  const ends = Object.keys(state.table.ends).map((place) => describeEnd(state, place));
  if (ends.length === 0) return gettext("The table is empty.");
  return sentences([...ends, ...(boardOf(state.table).words.facts?.(state) ?? [])]);
}

/** @param {string[]} tiles in the order shown */
export function readHand(tiles) {
  if (tiles.length === 0) return gettext("You hold no tiles.");
  return format(gettext("You hold %(tiles)s."), { tiles: listOf(tiles) });
}

/** @param {State} state */
export function readLegal(state) {
  if (state.legal.length === 0) return sentences([describeTurn(state)]);
  if (forcedMove(state) === "draw") return gettext("You must draw.");
  if (forcedMove(state) === "pass") return gettext("You must pass.");
  let text = gettext("You can play %(plays)s.");
  if (mayStop(state)) text = gettext("You can play %(plays)s, or stop.");
  if (mayCede(state)) text = gettext("You can play %(plays)s, or let your partner lead.");
  const plays = listOf(playNames(state, state.legal), "disjunction");
  return `${format(text, { plays })} ${readOvershoots(state)}`.trim();
}

/** Empty unless a move would overshoot. @param {State} state */
export function readOvershoots(state) {
  const plays = playNames(state, overshootingMoves(state));
  if (plays.length === 0) return "";
  const text = gettext("You would overshoot with %(plays)s.");
  return format(text, { plays: listOf(plays, "disjunction") });
}

/** @type {(state: State, moves: string[]) => string[]} */
const playNames = (state, moves) =>
  moves.map(parseMove).flatMap(({ tile, place }) => {
    if (!tile) return [];
    return place ? aboutPlace(state, place, "move", { tile }) : tile;
  });

/** @param {State} state */
export function readCounts(state) {
  return sentences([
    ...state.hand_counts.map((count, seat) => `${nameOf(state, seat)}: ${tileCount(count)}`),
    ...(state.rules.has_drawing
      ? [format(gettext("Pile: %(tiles)s"), { tiles: tileCount(state.pile_count) })]
      : []),
  ]);
}

/** @param {State} state */
export function readScores(state) {
  if (state.goal === null) return gettext("This game has no score.");
  const sides = hasPairs(state) ? sidesFromViewer(state) : state.sides;
  return sentences(
    sides.map(([seat]) => `${sideName(state, seat)}: ${pointCount(state.scores[seat])}`),
  );
}

/** The scores, and what the viewer needs for an exact finish. @param {State} state */
export function readStanding(state) {
  const { rules, seat, winners } = state;
  const isRacing = rules.exact_goal && seat !== null && winners === null;
  return isRacing ? `${readScores(state)} ${describeNeed(state, seat)}` : readScores(state);
}

/** @param {State} state */
export function readPasses(state) {
  const lines = state.players.flatMap((_, seat) => {
    const numbers = numbersPassedOn(state, seat);
    const [mine, theirs] = [
      gettext("You passed on %(numbers)s."),
      gettext("%(name)s passed on %(numbers)s."),
    ];
    return numbers.length > 0 ? about(state, seat, mine, theirs, { numbers: listOf(numbers) }) : [];
  });
  return lines.join(" ") || gettext("Nobody has passed in this round.");
}

/**
 * @param {State} state
 * @param {number | null} seconds
 */
export function readClock(state, seconds) {
  const clock =
    seconds === null
      ? gettext("No clock is running")
      : format(gettext("%(time)s left"), { time: secondCount(seconds) });
  return sentences([describeTurn(state), clock]);
}

/** @param {State} state */
export function readLastMove(state) {
  const event = state.events.at(-1);
  return event ? describeEvent(state, event) : gettext("Nobody has moved yet.");
}

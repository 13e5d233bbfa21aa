/** What changed between two states, in words and sounds. */

import { boardOf } from "../../boards/boards.js";
import { format, gettext } from "../../lib/i18n.js";
import {
  hasPairs,
  hasWon,
  isKnock,
  isLastPerson,
  isMyTurn,
  isOurs,
  isOver,
  isPass,
  isTimeout,
  leavingForfeits,
  mayCede,
  shownRound,
  TIMEOUTS_FORGIVEN,
} from "../../state/queries.js";
import { cryForRound, readReckoning, roundCounting } from "./counting.js";
import { describeCorrido } from "./pairs.js";
import { describeEvent, describeNeed, describeTurn } from "./play.js";
import { readEnds, readHand, readLegal, readOvershoots, readScores } from "./readouts.js";
import { roundVerdict, verdictOf } from "./verdicts.js";

/** @import {SoundName} from "../../device/sound.js" */
/** @import {MoveEvent, State} from "../../state/types.js" */

/**
 * The moves made since `before`. Stepping backwards has none.
 * @param {State} before
 * @param {State} state
 */
export function newEvents(before, state) {
  if (state.table.round < before.table.round) return [];
  return state.events.slice(state.table.round === before.table.round ? before.events.length : 0);
}

/**
 * A move that leaves no trace on the table, and would go unseen without a note.
 * @param {State} state
 * @param {MoveEvent} event
 */
function isEasyToMiss(state, event) {
  // At a table of pairs the player's plate says so.
  const showsPasses = Boolean(boardOf(state.table).words.passMark) || hasPairs(state);
  if (isTimeout(event) || event.overshot) return true;
  if (event.seat === state.seat) return false;
  return event.move === "cede" || (isKnock(state, event) && !showsPasses);
}

/**
 * What follows from a move for whoever made it, if that needs saying.
 * @param {State} state
 * @param {MoveEvent} event
 */
function warningsAfter(state, event) {
  if (state.phase !== "playing") return [];
  const { seat } = event;
  const isLastTimeout =
    isTimeout(event) && seat === state.seat && state.players[seat].timeouts === TIMEOUTS_FORGIVEN;
  return [
    ...(event.overshot ? [describeNeed(state, seat)] : []),
    ...(isLastTimeout ? [costOfAnotherTimeout(state)] : []),
  ];
}

/** @param {State} state */
function costOfAnotherTimeout(state) {
  if (leavingForfeits(state, state.seat)) {
    return gettext("One more timeout in this round and you forfeit.");
  }
  return isLastPerson(state)
    ? gettext("One more timeout in this round and the match ends.")
    : gettext("One more timeout in this round and a computer takes your seat.");
}

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
function noteOn(state, event) {
  const { overshot } = event;
  // The tile itself is there to be seen, and a note has room for two lines.
  const news =
    overshot && !isTimeout(event)
      ? format(gettext("%(points)s overshoots, and doesn’t count."), { points: overshot })
      : describeEvent(state, event);
  return [news, ...warningsAfter(state, event)].join(" ");
}

/**
 * @param {State} before
 * @param {State} state
 * @returns {{lines: string[], sounds: SoundName[], note: string | null, cry: string | null}}
 */
export function commentOn(before, state) {
  const events = newEvents(before, state);
  const dealt = state.table.round > before.table.round;
  const lines = events.flatMap((event) => [
    describeEvent(state, event),
    ...warningsAfter(state, event),
  ]);
  /** @type {SoundName[]} */
  const sounds = [];
  if (dealt) {
    const round = format(gettext("Round %(round)s is dealt."), { round: state.table.round });
    sounds.push("shuffle");
    lines.unshift(round, ...(state.seat === null ? [] : [readHand(state.hand)]));
  }
  if (events.some((event) => event.drew)) sounds.push("draw");
  if (events.some((event) => isKnock(state, event))) sounds.push("pass");
  const corrido = events.find((event) => isPass(event) && event.points);
  if (corrido) lines.push(describeCorrido(state, corrido.seat, corrido.points ?? 0));
  if (events.some((event) => event.points)) {
    lines.push(readScores(state));
    sounds.push("score");
  }
  const round = shownRound(state);
  const hasEnded = round !== null && state.rounds.length > before.rounds.length;
  const cry = hasEnded ? cryForRound(state) : corrido ? gettext("Pase corrido!") : null;
  if (isOver(state) && !isOver(before)) {
    lines.push(...verdictOf(state), readReckoning(state));
    sounds.push(hasWon(state, state.seat) ? "triumph" : "ended");
  } else if (hasEnded) {
    lines.push(...roundVerdict(state), roundCounting(state, round));
    lines.push(readReckoning(state), readScores(state));
    sounds.push(round.winner !== null && isOurs(state, round.winner) ? "won" : "ended");
  } else if (isMyTurn(state) && (dealt || !isMyTurn(before))) {
    lines.push(`${describeTurn(state)}.`);
    if (boardOf(state.table).words.hasManyEnds || mayCede(state)) lines.push(readLegal(state));
    else lines.push(readEnds(state), readOvershoots(state));
    sounds.push("turn");
  } else if (isMyTurn(state) && events.length > 0) {
    lines.push(readLegal(state));
  }
  const missable = events.findLast((event) => isEasyToMiss(state, event));
  const note = missable ? noteOn(state, missable) : null;
  return { lines: lines.filter(Boolean), sounds, note, cry };
}

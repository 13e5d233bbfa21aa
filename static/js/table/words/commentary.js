/** What changed between two states, in words and sounds. */

import { boardOf } from "../../boards/boards.js";
import { format, gettext } from "../../lib/i18n.js";
import {
  hasPairs,
  hasWon,
  isMyTurn,
  isOurs,
  isOver,
  isPass,
  isTimeout,
  shownRound,
  TIMEOUTS_FORGIVEN,
} from "../../state/queries.js";
import { cryForRound, describeCorrido, readReckoning } from "./pairs.js";
import { describeEvent, describeTurn } from "./play.js";
import { readEnds, readHand, readLegal, readScores } from "./readouts.js";
import { roundCounting, roundVerdict, verdictOf } from "./verdicts.js";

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
  return isTimeout(event) || (isPass(event) && event.seat !== state.seat && !showsPasses);
}

/**
 * @param {State} state
 * @param {MoveEvent} event
 */
function isLastWarning({ seat: viewer, players, phase }, event) {
  const mine = isTimeout(event) && event.seat === viewer;
  return mine && phase === "playing" && players[event.seat].timeouts === TIMEOUTS_FORGIVEN;
}

/**
 * @param {State} before
 * @param {State} state
 * @returns {{lines: string[], sounds: SoundName[], note: string | null, cry: string | null}}
 */
export function commentOn(before, state) {
  const events = newEvents(before, state);
  const dealt = state.table.round > before.table.round;
  const lines = events.map((event) => describeEvent(state, event));
  /** @type {SoundName[]} */
  const sounds = [];
  if (dealt) {
    const round = format(gettext("Round %(round)s is dealt."), { round: state.table.round });
    lines.unshift(round, ...(state.seat === null ? [] : [readHand(state.hand)]));
  }
  if (dealt || events.some((event) => event.drew)) sounds.push("draw");
  if (events.some(isPass)) sounds.push("pass");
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
    sounds.push(hasWon(state, state.seat) ? "won" : "ended");
  } else if (hasEnded) {
    lines.push(...roundVerdict(state), roundCounting(state, round));
    lines.push(readReckoning(state), readScores(state));
    sounds.push(round.winner !== null && isOurs(state, round.winner) ? "won" : "ended");
  } else if (isMyTurn(state) && (dealt || !isMyTurn(before))) {
    lines.push(`${describeTurn(state)}.`);
    lines.push(boardOf(state.table).words.hasManyEnds ? readLegal(state) : readEnds(state));
    sounds.push("turn");
  } else if (isMyTurn(state) && events.length > 0) {
    lines.push(readLegal(state));
  }
  const last = events.at(-1);
  let note = last && isEasyToMiss(state, last) ? describeEvent(state, last) : null;
  if (last && isLastWarning(state, last)) {
    const warning = gettext("One more timeout in this round and you forfeit.");
    lines.push(warning);
    note = `${note} ${warning}`;
  }
  return { lines: lines.filter(Boolean), sounds, note, cry };
}

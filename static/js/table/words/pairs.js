/** The sentences of a game between two pairs. */

import { format, gettext, listOf } from "../../lib/i18n.js";
import { hasPairs, isOurs, sideOf } from "../../state/queries.js";
import { about, nameOf, pipCount } from "../../state/words.js";

/** @import {RoundResult, State} from "../../state/types.js" */

/**
 * @param {State} state
 * @param {number} seat
 */
const namesOfSide = (state, seat) =>
  listOf(sideOf(state, seat).map((each) => state.players[each].name));

/**
 * One of two sentences: about the viewer's side, or about another by its players' `names`.
 * @param {State} state
 * @param {number} seat
 * @param {string} ours
 * @param {string} theirs
 * @param {Record<string, string | number>} [values]
 */
function aboutSide(state, seat, ours, theirs, values = {}) {
  return format(isOurs(state, seat) ? ours : theirs, {
    names: namesOfSide(state, seat),
    ...values,
  });
}

/**
 * A heading for a seat's side, which without pairs is its player.
 * @param {State} state
 * @param {number} seat
 */
export function sideName(state, seat) {
  if (!hasPairs(state)) return nameOf(state, seat);
  if (state.seat === null) return namesOfSide(state, seat);
  return aboutSide(state, seat, gettext("Us"), gettext("Them"));
}

/**
 * @param {State} state
 * @param {number} winner
 */
export const pairWinsMatch = (state, winner) =>
  aboutSide(state, winner, gettext("Your side wins!"), gettext("%(names)s win"));

/**
 * @param {State} state
 * @param {number} winner
 */
export function pairWinsRound(state, winner) {
  const theirs =
    state.seat === null
      ? gettext("%(names)s win round %(round)s")
      : gettext("They win round %(round)s");
  const { round } = state.table;
  return aboutSide(state, winner, gettext("We win round %(round)s"), theirs, { round });
}

/**
 * The pass that completes a pase corrido carries its points, which go to the next seat's side.
 * @param {State} state
 * @param {number} passer
 * @param {number} points
 */
export function describeCorrido(state, passer, points) {
  const ours = gettext("Pase corrido: your side scores %(points)s.");
  const theirs = gettext("Pase corrido: %(names)s score %(points)s.");
  return aboutSide(state, (passer + 1) % state.players.length, ours, theirs, { points });
}

/**
 * Who blocked, and why that went the way it did.
 * @param {State} state
 * @param {RoundResult} round
 */
export function describeBlock(state, round) {
  const blocker = state.events.at(-1)?.seat ?? 0;
  const blocked = about(state, blocker, gettext("You blocked."), gettext("%(name)s blocked."));
  return `${blocked} ${blockVerdict(state, round, blocker)}`;
}

/**
 * @param {State} state
 * @param {RoundResult} round
 * @param {number} blocker
 */
function blockVerdict(state, { winner, pips }, blocker) {
  const held = pips ?? [];
  if (state.options.block === "team") {
    const totals = state.sides.map((side) => side.reduce((sum, seat) => sum + held[seat], 0));
    const values = { low: pipCount(Math.min(...totals)), high: Math.max(...totals) };
    const tied = gettext("Each side holds %(low)s.");
    const won = gettext("The lighter side holds %(low)s against %(high)s.");
    return format(winner === null ? tied : won, values);
  }
  if (state.options.block === "blocker") {
    const pair = [held[blocker], held[(blocker + 1) % held.length]];
    const values = { blocker: pipCount(pair[0]), next: pair[1] };
    return format(gettext("The blocker holds %(blocker)s, and the next player %(next)s."), values);
  }
  const values = { pips: pipCount(Math.min(...held)) };
  if (winner === null) return format(gettext("Each side has a lightest hand of %(pips)s."), values);
  const mine = gettext("Yours is the lightest hand, with %(pips)s.");
  const theirs = gettext("%(name)s has the lightest hand, with %(pips)s.");
  return about(state, winner, mine, theirs, values);
}

/**
 * A line of a round's reckoning.
 * @param {string} code
 */
export const itemName = (code) =>
  ({
    "opponents-pips": gettext("The pips in the losers’ hands"),
    "all-pips": gettext("The pips in all four hands"),
    capicua: gettext("Capicúa: the last tile fitted both ends"),
    chuchazo: gettext("Chuchazo: out with the double blank"),
    prize: gettext("This round’s prize"),
    game: gettext("A round won, with the other side on 0"),
    "back-to-love": gettext("The other side had a score, so both go back to 0"),
    simples: gettext("Simples: out with a plain tile"),
    carroca: gettext("Carroça: out with a double"),
    "la-e-lo": gettext("Lá-e-lô: the last tile fitted both ends"),
    cruzada: gettext("Cruzada: out with a double that fitted both ends"),
    block: gettext("A block won"),
  })[code] ?? code;

/**
 * How the round on the table was counted, to be read out.
 * @param {State} state
 */
export const readReckoning = ({ reckoning }) =>
  reckoning
    .map(({ code, points }) => (points ? `${itemName(code)}, ${points}.` : `${itemName(code)}.`))
    .join(" ");

/**
 * What a table would shout about the round that has just ended, if anything.
 * @param {State} state
 */
export function cryForRound({ reckoning, winners, goal }) {
  /** @type {Record<string, string>} */
  const cries = {
    capicua: gettext("Capicúa!"),
    chuchazo: gettext("Chuchazo!"),
    "la-e-lo": gettext("Lá-e-lô!"),
    cruzada: gettext("Cruzada!"),
    "back-to-love": gettext("Back to 0!"),
    game: winners && goal === 6 ? gettext("Six-love!") : "",
  };
  return reckoning.map(({ code }) => cries[code]).find(Boolean) ?? null;
}

/** How a round was counted: who won a block and why, and where the points came from. */

import { format, gettext, listOf, ngettext } from "../../lib/i18n.js";
import { hasPairs, isSixLove, opponentsOf } from "../../state/queries.js";
import { about, namesOf, pipCount } from "../../state/words.js";
import { aboutSide } from "./pairs.js";

/** @import {RoundResult, State} from "../../state/types.js" */

/** @type {(pips: number[], seats: number[]) => number} */
const pipsOf = (pips, seats) => seats.reduce((sum, seat) => sum + pips[seat], 0);

/**
 * A block, and why it went the way it did.
 * @param {State} state
 * @param {RoundResult} round
 */
export function describeBlock(state, { winner, pips }) {
  const { rules, options, events } = state;
  if (rules.low_score_wins || !rules.counts_pips || !pips) return gettext("Blocked: no tile fits.");
  if (!hasPairs(state)) return `${gettext("Blocked.")} ${compareHands(state, winner, pips)}`;
  // Who blocked matters only where there is a choice of ways to judge a block.
  if (!options.block) return `${gettext("Blocked.")} ${compareSides(state, winner, pips)}`;
  const blocker = events.at(-1)?.seat ?? 0;
  const blocked = about(state, blocker, gettext("You blocked."), gettext("%(name)s blocked."));
  if (options.block === "blocker") {
    const values = { blocker: pipCount(pips[blocker]), next: pips[(blocker + 1) % pips.length] };
    const text = gettext("The blocker holds %(blocker)s, and the next player %(next)s.");
    return `${blocked} ${format(text, values)}`;
  }
  const compare = options.block === "team" ? compareSides : compareHands;
  return `${blocked} ${compare(state, winner, pips)}`;
}

/** @type {(state: State, winner: number | null, pips: number[]) => string} */
function compareSides({ sides }, winner, pips) {
  const totals = sides.map((side) => pipsOf(pips, side));
  const tied = gettext("Each side holds %(low)s.");
  const won = gettext("The lighter side holds %(low)s against %(high)s.");
  const values = { low: pipCount(Math.min(...totals)), high: Math.max(...totals) };
  return format(winner === null ? tied : won, values);
}

/** @type {(state: State, winner: number | null, pips: number[]) => string} */
function compareHands(state, winner, pips) {
  const fewest = Math.min(...pips);
  const low = pipCount(fewest);
  if (winner === null) {
    const tied = [...pips.keys()].filter((seat) => pips[seat] === fewest);
    const text = gettext("%(names)s tie for the lightest hand, with %(low)s each.");
    return format(text, { names: namesOf(state, tied), low });
  }
  const others = opponentsOf(state, winner).map((seat) => pips[seat]);
  const mine = gettext("Yours is the lightest hand, with %(low)s against %(high)s.");
  const theirs = gettext("%(name)s has the lightest hand, with %(low)s against %(high)s.");
  return about(state, winner, mine, theirs, { low, high: listOf(others.sort((a, b) => a - b)) });
}

/** How the round's points were counted. @type {(state: State, round: RoundResult) => string} */
export const roundCounting = (state, round) =>
  [pipCounting(state, round), describeDoubleBlank(state), describeLove(state)]
    .filter(Boolean)
    .join(" ");

/** @type {(state: State, round: RoundResult) => string} */
function pipCounting(state, { winner, pips, awarded }) {
  const { goal, rules, reckoning } = state;
  if (goal === null || !pips) return "";
  if (rules.low_score_wins) return gettext("Everyone adds the pips left in their hand.");
  if (winner === null) {
    return rules.counts_pips
      ? gettext("A tie scores nothing.")
      : gettext("Nobody wins a blocked round, and the tiles that are left count for nothing.");
  }
  // The server itemises anything other than the losers' pips.
  if (reckoning.length > 0) return "";
  const losers = opponentsOf(state, winner);
  const held = pipsOf(pips, losers);
  const holding = ngettext(
    "The losing hand holds %(pips)s.",
    "The losing hands hold %(pips)s.",
    losers.length,
  );
  const rounding = gettext("That is rounded to the nearest %(step)s.");
  return [
    format(holding, { pips: pipCount(held) }),
    ...(held === awarded[winner] ? [] : [format(rounding, { step: rules.score_step })]),
    describeAward(state, winner, awarded[winner]),
  ].join(" ");
}

/** @type {(state: State, winner: number, points: number) => string} */
function describeAward(state, winner, points) {
  if (hasPairs(state)) {
    const theirs = gettext("%(names)s score %(points)s.");
    return aboutSide(state, winner, gettext("Your side scores %(points)s."), theirs, { points });
  }
  const theirs = gettext("%(name)s scores %(points)s.");
  return about(state, winner, gettext("You score %(points)s."), theirs, { points });
}

/**
 * What being caught with 0-0 cost, where that is more than its pips.
 * @param {State} state
 */
function describeDoubleBlank(state) {
  const seat = state.shown_hands?.findIndex((hand) => hand.includes("0-0")) ?? -1;
  const points = Number(state.options.double_blank);
  if (seat < 0 || !points) return "";
  const mine = gettext("You also add %(points)s for holding 0-0.");
  return about(state, seat, mine, gettext("%(name)s also adds %(points)s for holding 0-0."), {
    points,
  });
}

/**
 * Who has yet to win a round, where the others' scores stand only for as long as someone has not.
 * @param {State} state
 */
function describeLove(state) {
  const { scores } = state;
  const onLove = [...scores.keys()].filter((seat) => scores[seat] === 0);
  if (!isSixLove(state) || onLove.length === scores.length) return "";
  return format(gettext("On love, with 0: %(names)s."), { names: namesOf(state, onLove) });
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
    game: gettext("A round won"),
    "back-to-love": gettext("That leaves nobody on 0, so everyone goes back to 0"),
    "going-out": gettext("Going out"),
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
export function cryForRound(state) {
  const { reckoning, winners, goal } = state;
  /** @type {Record<string, string>} */
  const cries = {
    capicua: gettext("Capicúa!"),
    chuchazo: gettext("Chuchazo!"),
    "la-e-lo": gettext("Lá-e-lô!"),
    cruzada: gettext("Cruzada!"),
    "back-to-love": gettext("Back to 0!"),
    game: winners && goal === 6 && isSixLove(state) ? gettext("Six-love!") : "",
  };
  return reckoning.map(({ code }) => cries[code]).find(Boolean) ?? null;
}

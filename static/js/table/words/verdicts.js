/** The sentences that end a round or a match. */

import { format, gettext, listOf } from "../../lib/i18n.js";
import { hasPairs, hasWon, isOver, opponentsOf, shownRound, sideOf } from "../../state/queries.js";
import { about, namesOf, pointCount } from "../../state/words.js";
import { describeBlock } from "./counting.js";
import { pairWinsMatch, pairWinsRound } from "./pairs.js";
import { tournamentReason } from "./tournament.js";

/** @import {RoundResult, State} from "../../state/types.js" */

/**
 * The headline and the reason, for the match if it is over, or else for the round on the table.
 * @param {State} state
 * @returns {string[]} empty in mid-round
 */
export function verdictOf(state) {
  if (isOver(state)) {
    return [matchHeadline(state), `${matchReason(state)} ${matchCounting(state)}`.trim()];
  }
  return roundVerdict(state);
}

/** @param {State} state */
export function roundVerdict(state) {
  const round = shownRound(state);
  return round ? [roundHeadline(state, round), roundEnding(state, round)] : [];
}

/** @param {State} state */
export function matchHeadline(state) {
  const { winners } = state;
  if (state.voided) return gettext("Match voided");
  if (winners === null) return gettext("Match aborted");
  if (winners.length === 0) return gettext("A draw");
  if (state.seat !== null && winners.includes(state.seat) && !hasWon(state, state.seat)) {
    return gettext("The computer won in your seat");
  }
  if (hasPairs(state)) return pairWinsMatch(state, winners[0]);
  if (winners.length === 1) {
    return about(state, winners[0], gettext("You win!"), gettext("%(name)s wins"));
  }
  return format(gettext("%(names)s share the win"), { names: namesOf(state, winners) });
}

/** @param {State} state */
export function matchReason(state) {
  const ruled = tournamentReason(state);
  if (ruled) return ruled;
  const { seat = null, removal, resigned } = state.result ?? {};
  const reason = resigned ? "resigned" : (state.result?.reason ?? "");
  if (state.voided) return gettext("A moderator took this result back. It counts for nobody.");
  const round = shownRound(state);
  if (round && (reason === "went-out" || reason === "blocked")) return roundEnding(state, round);
  if (round && reason === "score") return `${roundEnding(state, round)} ${finalScore(state)}`;
  if (reason === "outage") return gettext("The site was down, and nobody came back.");
  if (reason === "moderator") return gettext("A moderator ended the match.");
  if (reason === "called-off") return gettext("The match was called off.");
  if (reason === "idle") return gettext("Nobody moved for 30 days.");
  if (seat === null) {
    return reason === "no-show"
      ? gettext("Not everyone was ready in time.")
      : gettext("Nobody is left at the table.");
  }
  /** @type {Record<string, [string, string]>} */
  const forfeits = {
    resigned: [gettext("You resigned."), gettext("%(name)s resigned.")],
    timeouts: [
      gettext("You ran out of time three times."),
      gettext("%(name)s ran out of time three times."),
    ],
    "no-show": [
      gettext("You weren’t there for the deal."),
      gettext("%(name)s wasn’t there for the deal."),
    ],
    removed: [
      gettext("You were banned from playing, which ended the match."),
      gettext("%(name)s was banned from playing, which ended the match."),
    ],
    left: [gettext("You left the match."), gettext("%(name)s left the match.")],
  };
  const forfeit =
    removal === "closed"
      ? gettext("One of the players closed their account.")
      : about(state, seat, ...(forfeits[reason] ?? forfeits.left));
  if (state.kind !== "arranged" || state.winners !== null) return forfeit;
  // A tournament counts the forfeit, though the match was never dealt.
  const point = opponentsOf(state, seat).includes(state.seat ?? -1)
    ? gettext("You get the point.")
    : gettext("The other side gets the point.");
  return `${forfeit} ${point}`;
}

/**
 * Whose result is not their side's: the partner of one who forfeits, and one whose stand-in wins.
 * @param {State} state
 */
export function matchCounting(state) {
  const { winners, result, seat, rated, voided } = state;
  if (voided || !winners) return "";
  const leaver = result?.seat ?? null;
  if (rated && leaver !== null && seat !== null && seat !== leaver) {
    const isSpared = sideOf(state, leaver).includes(seat);
    return isSpared ? gettext("It doesn’t count as a loss for you.") : "";
  }
  const mine = gettext("You gave up your seat, so it counts as a loss for you.");
  const theirs = gettext("%(name)s gave up their seat, so it counts as a loss for them.");
  return winners
    .filter((winner) => !hasWon(state, winner))
    .map((winner) => about(state, winner, mine, theirs))
    .join(" ");
}

/** @param {State} state */
function finalScore({ rules, scores, sides, goal }) {
  if (rules.low_score_wins) {
    const points = pointCount(Math.min(...scores));
    return format(gettext("The lowest total wins: %(points)s."), { points });
  }
  const [high, ...others] = sides.map(([seat]) => scores[seat]).sort((a, b) => b - a);
  const text = rules.exact_goal
    ? gettext("First to exactly %(goal)s, by %(high)s to %(low)s.")
    : gettext("First to %(goal)s, by %(high)s to %(low)s.");
  return format(text, { goal: String(goal), high, low: listOf(others) });
}

/**
 * @param {State} state
 * @param {RoundResult} round
 */
function roundHeadline(state, { winner }) {
  const { rules } = state;
  const { round } = state.table;
  if (winner === null) {
    const isTie = rules.counts_pips && !rules.low_score_wins;
    const text = isTie ? gettext("Round %(round)s is tied") : gettext("Round %(round)s is over");
    return format(text, { round });
  }
  if (hasPairs(state)) return pairWinsRound(state, winner);
  const theirs = gettext("%(name)s wins round %(round)s");
  return about(state, winner, gettext("You win round %(round)s"), theirs, { round });
}

/**
 * @param {State} state
 * @param {RoundResult} round
 */
function roundEnding(state, round) {
  const { ending, winner } = round;
  if (ending === "target") return gettext("The last tile’s count reached the target.");
  if (ending === "blocked" || winner === null) return describeBlock(state, round);
  const out = sideOf(state, winner).filter((seat) => state.hand_counts[seat] === 0);
  if (out.length > 1) {
    return format(gettext("%(names)s both went out."), { names: namesOf(state, out) });
  }
  return about(state, winner, gettext("You went out."), gettext("%(name)s went out."));
}

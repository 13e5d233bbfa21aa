/** The sentences that end a round or a match. */

import { format, gettext } from "../i18n.js";
import { isLastPerson, leavingForfeits } from "./moves.js";
import { describeBlock, pairWinsMatch, pairWinsRound } from "./pair-words.js";
import { hasPairs, opponentsOf } from "./rules.js";
import { about, listOf, nameOf, pipCount, pointCount } from "./words.js";

/** @import {RoundResult, State} from "./types.js" */

/**
 * The result of the round on the table, if it was played to its end.
 * @param {State} state
 */
export const shownRound = (state) => state.rounds[state.table.round - 1] ?? null;

/** @param {State} state */
export function matchHeadline(state) {
  const { winners } = state;
  if (state.voided) return gettext("Match voided");
  if (winners === null) return gettext("Match aborted");
  if (winners.length === 0) return gettext("A draw");
  if (hasPairs(state)) return pairWinsMatch(state, winners[0]);
  if (winners.length === 1) {
    return about(state, winners[0], gettext("You win!"), gettext("%(name)s wins"));
  }
  const mineFirst = [...winners].sort(
    (a, b) => Number(b === state.seat) - Number(a === state.seat),
  );
  const names = listOf(mineFirst.map((seat) => nameOf(state, seat)));
  return format(gettext("%(names)s share the win"), { names });
}

/** @param {State} state */
export function matchReason(state) {
  const { reason = "", seat = null, removal } = state.result ?? {};
  if (state.voided) return gettext("A moderator took this result back. It counts for nobody.");
  if (removal === "closed") return gettext("One of the players closed their account.");
  const round = shownRound(state);
  if (round && (reason === "went-out" || reason === "blocked")) return roundEnding(state, round);
  if (round && reason === "score" && hasPairs(state)) {
    return `${roundEnding(state, round)} ${finalScore(state)}`;
  }
  if (reason === "score") return finalScore(state);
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
  const forfeit = about(state, seat, ...(forfeits[reason] ?? forfeits.left));
  if (state.kind !== "arranged" || state.winners !== null) return forfeit;
  // A tournament counts the forfeit, though the match was never dealt.
  const point = opponentsOf(state, seat).includes(state.seat ?? -1)
    ? gettext("You get the point.")
    : gettext("The other side gets the point.");
  return `${forfeit} ${point}`;
}

/**
 * What resigning would do now.
 * @param {State} state
 */
export function resignCost(state) {
  if (state.kind === "practice") return gettext("The match ends here, and can’t be continued.");
  if (state.table.round === 0 && state.kind === "arranged") {
    return gettext("The match ends here, and counts as a loss.");
  }
  if (state.table.round === 0 && state.kind === "private") {
    return gettext("Nothing is dealt yet, so the match is called off for everyone.");
  }
  if (state.table.round === 0) {
    return gettext(
      "Nothing is dealt yet, so the match is called off. You will have missed its start.",
    );
  }
  if (state.rated && hasPairs(state)) {
    return gettext("Your side loses. That moves your rating, but not your partner’s.");
  }
  if (state.rated) return gettext("It counts as a loss, and moves your rating.");
  if (leavingForfeits(state, state.seat))
    return gettext("The match ends here, and counts as a loss.");
  return isLastPerson(state)
    ? gettext("You are the last person at the table, so the match ends here for everyone.")
    : gettext("A computer will play your seat. You can take it back while anyone else is playing.");
}

/** @param {State} state */
function finalScore(state) {
  if (state.rules.low_score_wins) {
    const points = pointCount(Math.min(...state.scores));
    return format(gettext("The lowest total wins: %(points)s."), { points });
  }
  const [high, low] = state.sides.map(([seat]) => state.scores[seat]).sort((a, b) => b - a);
  const text = gettext("First to %(goal)s, by %(high)s to %(low)s.");
  return format(text, { goal: String(state.goal), high, low });
}

/**
 * @param {State} state
 * @param {RoundResult} round
 */
export function roundHeadline(state, { winner }) {
  const round = state.table.round;
  if (winner === null) {
    const text = state.rules.low_score_wins
      ? gettext("Round %(round)s is over")
      : gettext("Round %(round)s is tied");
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
export function roundEnding(state, round) {
  const { ending, winner, pips } = round;
  if (ending === "went-out" && winner !== null) {
    return about(state, winner, gettext("You went out."), gettext("%(name)s went out."));
  }
  if (ending === "target") return gettext("The last tile’s count reached the target.");
  if (state.rules.low_score_wins || !pips) return gettext("Blocked: no tile fits.");
  if (hasPairs(state)) return describeBlock(state, round);
  const totals = pips.map((total, seat) =>
    about(state, seat, gettext("You hold %(pips)s."), gettext("%(name)s holds %(pips)s."), {
      pips: pipCount(total),
    }),
  );
  return [gettext("Blocked."), ...totals].join(" ");
}

/**
 * How the round's points were counted.
 * @param {State} state
 * @param {RoundResult} round
 */
export function roundCounting(state, { winner, pips, awarded }) {
  if (state.goal === null || !pips) return "";
  if (state.rules.low_score_wins) return gettext("Everyone adds the pips left in their hand.");
  if (winner === null) return gettext("Equal pips score nothing.");
  // The server itemises anything more than one hand's pips.
  if (state.reckoning.length > 0) return "";
  const held = opponentsOf(state, winner).reduce((sum, seat) => sum + pips[seat], 0);
  const values = { points: awarded[winner], pips: pipCount(held) };
  if (state.rules.score_step === 5) {
    return about(
      state,
      winner,
      gettext("You score %(points)s: the other hand’s %(pips)s, to the nearest five."),
      gettext("%(name)s scores %(points)s: the other hand’s %(pips)s, to the nearest five."),
      values,
    );
  }
  return about(
    state,
    winner,
    gettext("You score the %(pips)s in the other hand."),
    gettext("%(name)s scores the %(pips)s in the other hand."),
    values,
  );
}

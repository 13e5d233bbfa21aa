/** Why a tournament's match was stopped, by whom, and what that does to its point. */

import { format, gettext, listOf } from "../../lib/i18n.js";
import { about } from "../../state/words.js";

/** @import {State} from "../../state/types.js" */

/**
 * Empty where the match ended as any other might.
 * @param {State} state
 */
export function tournamentReason(state) {
  if (state.kind !== "arranged" || !state.result) return "";
  const { reason, seat, ruling } = state.result;
  const { sides, players } = state;
  if (ruling === "cancelled") {
    return reason === "moderator"
      ? gettext("A moderator cancelled the tournament, so this match counts for nothing.")
      : gettext("The organiser cancelled the tournament, so this match counts for nothing.");
  }
  if (seat !== null && (ruling === "removed" || ruling === "withdrew")) {
    const others = sides.filter((side) => !side.includes(seat));
    return `${goingOut(state, seat, ruling)} ${pointTo(state, others)}`;
  }
  if (ruling) {
    const winners = { first: [sides[0]], second: [sides[1]] }[ruling] ?? [];
    const points =
      ruling === "draw" ? gettext("Each side gets half a point.") : pointTo(state, winners);
    return `${gettext("The organiser set this match’s result.")} ${points}`;
  }
  if (reason === "moderator") {
    return gettext(
      "A moderator stopped the match. Neither side gets a point, unless the organiser sets a result.",
    );
  }
  if (reason === "outage") {
    return gettext(
      "The site was down, and nobody came back in time. That costs nobody a point: the same sides start again.",
    );
  }
  if (reason !== "no-show" || seat !== null) return "";
  const absences = players.flatMap(({ ready }, at) => (ready ? [] : [absence(state, at)]));
  const present = sides.filter((side) => side.every((at) => players[at].ready));
  return [...absences, pointTo(state, present)].join(" ");
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {"removed" | "withdrew"} ruling
 */
function goingOut(state, seat, ruling) {
  if (ruling === "withdrew") {
    const theirs = gettext("%(name)s withdrew from the tournament.");
    return about(state, seat, gettext("You withdrew from the tournament."), theirs);
  }
  const theirs = gettext("The organiser took %(name)s out of the tournament.");
  return about(state, seat, gettext("The organiser took you out of the tournament."), theirs);
}

/**
 * @param {State} state
 * @param {number} seat
 */
function absence(state, seat) {
  const theirs = gettext("%(name)s wasn’t there for the deal.");
  return about(state, seat, gettext("You weren’t there for the deal."), theirs);
}

/**
 * @param {State} state
 * @param {number[][]} winners one side, or none
 */
function pointTo({ seat, players }, [side]) {
  if (!side) return gettext("Neither side gets a point.");
  if (seat !== null && side.includes(seat)) return gettext("You get the point.");
  const names = listOf(side.map((at) => players[at].name));
  return format(gettext("The point goes to %(names)s."), { names });
}

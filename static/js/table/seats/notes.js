/** The words on a plate. Each list has what matters most first, as a narrow plate drops the rest. */

import { numbersPassedOn, remembersPasses } from "../../boards/boards.js";
import { options } from "../../device/options.js";
import { format, gettext, listOf, ngettext, pgettext } from "../../lib/i18n.js";
import { describeComputer } from "../../state/name-tags.js";
import { isOurs, isPass, parseMove } from "../../state/queries.js";
import { levelName } from "../../state/words.js";

/** @import {State} from "../../state/types.js" */

/** `meaning` says in full what `text` says in short. */
/** @typedef {{kind: string, text: string, meaning?: string}} Note */

/** @type {(state: State, seat: number) => boolean} */
export const isAway = ({ players, phase }, seat) => phase === "playing" && !players[seat].present;

/** Yet to win a round, where that matters. @type {(state: State, seat: number) => boolean} */
export const isOnLove = (state, seat) =>
  state.options.scoring === "six-love" && state.scores[seat] === 0 && state.scores.some(Boolean);

/**
 * Who holds the seat.
 * @param {State} state
 * @param {number} seat
 * @returns {Note[]}
 */
export function detailsOf(state, seat) {
  const { rating, computer, stand_in, label, bot } = state.players[seat];
  /** @type {Note[]} */
  const notes = [];
  if (bot) notes.push({ kind: "bot", text: gettext("Bot") });
  if (computer) {
    const meaning = stand_in
      ? gettext("A computer is playing this seat")
      : describeComputer(computer);
    notes.push({ kind: "computer", text: levelName(computer), meaning });
  }
  if (label?.kind === "named-guest" && seat !== state.seat) {
    notes.push({ kind: "guest", text: pgettext("of any gender", "Guest") });
  }
  if (rating) {
    const elo = rating.elo + (state.voided ? 0 : (rating.elo_change ?? 0));
    notes.push({ kind: "rating", text: `${elo}${rating.provisional ? "?" : ""}` });
  }
  return notes;
}

/**
 * How the seat stands in this round.
 * @param {State} state
 * @param {number} seat
 * @returns {Note[]}
 */
export function marksOf(state, seat) {
  const { ready, computer, stand_in, timeouts } = state.players[seat];
  const lead = state.events.find(({ move }) => parseMove(move).tile);
  const isCrowd = state.players.length > 2 && remembersPasses(state);
  const late = ngettext("%(count)s timeout", "%(count)s timeouts", timeouts);
  const marks = {
    "stand-in": stand_in && gettext("Stand-in"),
    ready: state.phase === "waiting" && ready && !computer && gettext("Ready"),
    timeouts: timeouts > 0 && format(late, { count: timeouts }),
    love: isOnLove(state, seat) && gettext("On love"),
    partner: seat !== state.seat && isOurs(state, seat) && gettext("Partner"),
    led: isCrowd && state.turn !== null && lead?.seat === seat && gettext("Led"),
  };
  const notes = Object.entries(marks).flatMap(([kind, text]) => (text ? { kind, text } : []));
  return [...passMarks(state, seat), ...notes];
}

/** @type {(state: State, seat: number) => Note[]} */
function passMarks(state, seat) {
  if (state.turn === null || !remembersPasses(state)) return [];
  // A partner who is out passes at every turn, which tells nobody anything.
  if (state.hand_counts[seat] === 0) return [{ kind: "out", text: gettext("Out") }];
  const last = state.events.findLast((event) => event.seat === seat);
  const numbers = options.passes ? numbersPassedOn(state, seat) : [];
  const notes = [];
  if (numbers.length > 0) {
    notes.push({
      kind: "lacks",
      text: format(gettext("no %(numbers)s"), { numbers: numbers.join(" ") }),
      meaning: format(gettext("Passed on %(numbers)s"), { numbers: listOf(numbers) }),
    });
  }
  if (state.turn !== seat && last && isPass(last)) {
    notes.push({ kind: "passed", text: pgettext("said on passing", "Pass") });
  }
  return notes;
}

/** The words on a plate. Each list has what matters most first, as a narrow plate drops the rest. */

import { numbersPassedOn, remembersPasses } from "../../boards/boards.js";
import { options } from "../../device/options.js";
import { format, gettext, listOf, ngettext, pgettext } from "../../lib/i18n.js";
import { isOurs, isPass, parseMove } from "../../state/queries.js";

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
  const { rating, computer, stand_in } = state.players[seat];
  /** @type {Record<string, string>} */
  const levels = { easy: gettext("Easy"), medium: gettext("Medium"), expert: gettext("Expert") };
  const notes = [];
  if (computer) {
    notes.push({ kind: "level", text: stand_in ? gettext("Computer") : levels[computer] });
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
  const { ready, computer, timeouts } = state.players[seat];
  const lead = state.events.find(({ move }) => parseMove(move).tile);
  const isCrowd = state.players.length > 2 && remembersPasses(state);
  const late = ngettext("%(count)s timeout", "%(count)s timeouts", timeouts);
  const marks = {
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

/** Coaches a device's unrated matches, a line at a time, until one is played to its end. */

import { aboutPlace, boardOf } from "../boards/boards.js";
import { hasRecord } from "../device/record.js";
import { part } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";
import {
  forcedMove,
  hasPairs,
  isMyTurn,
  isOver,
  isSeated,
  isSittingOut,
  isSixLove,
  leadsOf,
  mayCede,
  parseMove,
} from "../state/queries.js";

/** @import {Tips} from "../boards/boards.js" */
/** @import {State} from "../state/types.js" */
/** @import {TableView} from "../table/table.js" */

/**
 * `said` has the moment at which each topic came up, so that a reload shows the same line.
 * `begun` keeps the coaching going after a resignation has put a result on the record.
 * @typedef {object} Coaching
 * @property {number} version
 * @property {string} match
 * @property {Record<string, string>} said
 * @property {boolean} off
 * @property {boolean} [begun]
 */

const KEY = "dominoes.coach";
const VERSION = 1;
const PLAYED_OUT = ["went-out", "blocked", "score"];

/**
 * @param {TableView} table
 * @returns {(state: State) => void}
 */
export function createCoach({ messages, hand }) {
  const box = part("coach");
  /** Stands in for storage that is blocked. @type {Coaching | null} */
  let memory = null;

  /** @param {Coaching} coaching */
  function keep(coaching) {
    memory = coaching;
    save(KEY, coaching);
  }

  /**
   * @param {State} state
   * @returns {Coaching | null} null if this match is not the one to coach
   */
  function coachingOf(state) {
    const stored = load(KEY) ?? memory;
    if (stored && (stored.version !== VERSION || stored.off)) return null;
    if (stored?.match === state.id) return { ...stored, said: Object(stored.said) };
    const isWanted = !state.rated && !isOver(state) && (stored?.begun || !hasRecord());
    if (!isWanted) return null;
    return { version: VERSION, match: state.id, said: {}, off: false, begun: true };
  }

  /** @param {State} state */
  function lineFor(state) {
    const coaching = isSeated(state) && coachingOf(state);
    if (!coaching) return "";
    if (PLAYED_OUT.includes(state.result?.reason ?? "")) {
      keep({ ...coaching, off: true });
      return "";
    }
    const { said } = coaching;
    const now = momentOf(state);
    const tips = tipsFor(state);
    const topics = Object.keys(tips).filter((topic) => tips[topic]);
    const topic = topics.find((each) => said[each] === now) ?? topics.find((each) => !said[each]);
    if (!topic) return "";
    const line = String(tips[topic]);
    keep({ ...coaching, said: { ...said, [topic]: now } });
    // A tip is read out after the commentary on the position that it is about.
    if (!said[topic]) queueMicrotask(() => messages.announce(line));
    return line;
  }

  part("coach-off").addEventListener("click", () => {
    if (memory) keep({ ...memory, off: true });
    box.hidden = true;
    hand.focus();
  });

  return (state) => {
    const line = lineFor(state);
    box.hidden = !line;
    messages.coach(line, { aloud: false });
  };
}

/**
 * Changes with each tile that the player lays or draws.
 * @param {State} state
 */
function momentOf({ table, events, seat }) {
  const own = events.filter((event) => event.seat === seat && event.move !== "pass");
  return `${table.round}.${own.length}`;
}

/** What a beginner needs to hear now, the most pressing first. @type {(state: State) => Tips} */
function tipsFor(state) {
  const forced = forcedMove(state);
  const { tile, place } = state.legal.map(parseMove).find((move) => move.tile) ?? {};
  if (!tile) {
    const draw = gettext(
      "None of your tiles can be played, so you must draw from the pile. Press Draw.",
    );
    // A pass may go by itself, so this stays true once it has gone.
    const isPassing = forced === "pass" || hasJustPassed(state);
    return { draw: forced === "draw" && draw, pass: isPassing && explainPassing(state) };
  }
  const { first, last } = boardOf(state.table).words.tips?.(state) ?? {};
  /** @type {Tips} */
  const how = place
    ? {
        circles: gettext(
          "Each circle is an open end, and shows the number that it needs. Tap a lit tile.",
        ),
        fit: aboutPlace(state, place, "fits", { tile, number: state.table.ends[place] }),
      }
    : explainLeading(state);
  const love = gettext(
    "A round won scores 1, but if that leaves nobody on 0, everyone goes back to 0.",
  );
  return { ...first, ...how, goal: explainWinning(state), love: isSixLove(state) && love, ...last };
}

/** @type {(state: State) => Tips} */
function explainLeading(state) {
  const forced = gettext(
    "The highest double leads or, if nobody has one, the heaviest tile. Tap the lit tile.",
  );
  const cede = gettext("Tap a tile to lead it or, if your hand is poor, let your partner lead.");
  const free = gettext("You lay the first tile. Tap one that is lit.");
  if (mayCede(state)) return { cede };
  return leadsOf(state).length === 1 ? { forced } : { open: free };
}

/** @param {State} state */
function hasJustPassed(state) {
  const last = state.events.findLast(({ seat }) => seat === state.seat);
  return (
    !isMyTurn(state) && state.turn !== null && last?.move === "pass" && !isSittingOut(state, last)
  );
}

/** @param {State} state */
function explainPassing({ table, rules }) {
  const { passMark } = boardOf(table).words;
  if (passMark) return passMark();
  return rules.has_drawing
    ? gettext("When nothing fits and the pile is empty, you pass.")
    : gettext("Nobody draws in this game. When nothing fits, you pass.");
}

/** @param {State} state */
function explainWinning(state) {
  const { rules, goal } = state;
  if (rules.exact_goal) {
    const text = gettext(
      "You must reach exactly %(goal)s. A score that would go past it doesn’t count.",
    );
    return format(text, { goal: String(goal) });
  }
  if (rules.low_score_wins) {
    return gettext(
      "The round ends when a hand is empty. The pips (dots) left in yours count against you.",
    );
  }
  if (hasPairs(state)) {
    return gettext("Your side wins the round if you or your partner is first to play every tile.");
  }
  return gettext(
    "Play all your tiles first to win the round. If nobody can play, the fewest pips (dots) win.",
  );
}

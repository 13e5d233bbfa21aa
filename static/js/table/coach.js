/** Coaches a device's first unrated match, a line at a time. Each topic comes up once. */

import { hasRecord } from "../record.js";
import { load, save } from "../storage.js";
import { part } from "./dom.js";
import { isSeated } from "./moves.js";
import { TIPS } from "./tips.js";

/** @import {State} from "./types.js" */

/**
 * `said` has the moment at which each topic came up, so that a reload shows the same line.
 * @typedef {{version: number, match: string, said: Record<string, string>, off: boolean}} Coaching
 */

const KEY = "dominoes.coach";
const VERSION = 1;

/**
 * @param {HTMLElement} root
 * @param {(line: string) => void} announce
 * @returns {(state: State) => void}
 */
export function createCoach(root, announce) {
  const box = part(root, "coach");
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
    if (!stored) {
      const isFirst = !state.rated && !hasRecord();
      return isFirst ? { version: VERSION, match: state.id, said: {}, off: false } : null;
    }
    const isOurs = stored.version === VERSION && stored.match === state.id && !stored.off;
    return isOurs ? { ...stored, said: Object(stored.said) } : null;
  }

  /** @param {State} state */
  function lineFor(state) {
    const coaching = isSeated(state) && coachingOf(state);
    if (!coaching) return "";
    const { said } = coaching;
    const now = momentOf(state);
    const topics = Object.keys(TIPS).filter((topic) => TIPS[topic](state));
    const topic = topics.find((each) => said[each] === now) ?? topics.find((each) => !said[each]);
    if (!topic) return "";
    const line = String(TIPS[topic](state));
    keep({ ...coaching, said: { ...said, [topic]: now } });
    if (!said[topic]) announce(line);
    return line;
  }

  part(root, "coach-off").addEventListener("click", () => {
    if (memory) keep({ ...memory, off: true });
    box.hidden = true;
    root.querySelector('.held[tabindex="0"]')?.closest("button")?.focus();
  });

  return (state) => {
    const line = lineFor(state);
    box.hidden = !line;
    setCoachLine(root, line);
  };
}

/**
 * @param {HTMLElement} root
 * @param {string} line
 */
export function setCoachLine(root, line) {
  // A tile's name, such as 7-2, must not break at its hyphen.
  const pieces = line.split(/(\d+-\d+)/).map((text, index) => {
    return index % 2 ? Object.assign(document.createElement("span"), { textContent: text }) : text;
  });
  part(root, "coach-line").replaceChildren(...pieces);
}

/**
 * Changes with each tile that the player lays or draws.
 * @param {State} state
 */
function momentOf({ table, events, seat }) {
  const own = events.filter((event) => event.seat === seat && event.move !== "pass");
  return `${table.round}.${own.length}`;
}

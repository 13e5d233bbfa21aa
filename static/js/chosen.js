/** The game, level, length, clock and house rules last chosen on this device. */

import { hasEarlyResults } from "./record.js";
import { load, save } from "./storage.js";

const KEY = "dominoes.choices";
const VERSION = 1;
/** Only changes are stored, so whoever was content with these has nothing stored to say so. */
const EARLY_DEFAULTS = { level: "medium", clock: "on" };

/** @returns {Record<string, unknown>} */
export function loadChoices() {
  const stored = load(KEY);
  return { ...(hasEarlyResults() && EARLY_DEFAULTS), ...(stored?.version === VERSION && stored) };
}

/**
 * @param {string} choice
 * @param {unknown} value
 */
export function rememberChoice(choice, value) {
  if (load(KEY)?.version > VERSION) return;
  save(KEY, { ...loadChoices(), version: VERSION, [choice]: value });
}

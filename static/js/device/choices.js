/** What was last chosen on this device: for practice, with any house rules, and in the lobby. */

import { load, save } from "../lib/storage.js";

const KEY = "dominoes.choices";
const VERSION = 1;
const LOBBY_KEY = "dominoes.lobby.v1";

/** @returns {Record<string, unknown>} */
export function loadChoices() {
  const stored = load(KEY);
  return stored?.version === VERSION ? stored : {};
}

/**
 * @param {string} choice
 * @param {unknown} value
 */
export function rememberChoice(choice, value) {
  if (load(KEY)?.version > VERSION) return;
  save(KEY, { ...loadChoices(), version: VERSION, [choice]: value });
}

/** @returns {Record<string, unknown>} */
export const loadLobbyChoices = () => Object(load(LOBBY_KEY));

/** @param {Record<string, string | string[]>} choices */
export const saveLobbyChoices = (choices) => save(LOBBY_KEY, choices);

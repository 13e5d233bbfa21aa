// This device's record against the computer. docs/device-storage.md describes the stored format.
// It is a list of results rather than counters, so that writing one twice changes nothing.
import { load, save } from "./storage.js";

const KEY = "dominoes.record";
const VERSION = 1;

/**
 * @typedef {{id: string, game: string, won: boolean, level?: string | null}} Result
 * @typedef {{wins: number, streak: number, bestStreak: number}} Tally
 * @typedef {object} MatchState The keys of a socket `state` that the record needs.
 * @property {string} id
 * @property {string} game
 * @property {string} kind
 * @property {string} phase
 * @property {number | null} seat
 * @property {{computer: string | null}[]} players
 * @property {number[] | null} winners
 * @property {{reason: string} | null} result
 * @property {{round: number}} table
 */

/** @returns {Result[] | null} Oldest first; null if a later release wrote them. */
function loadResults() {
  const stored = load(KEY);
  if (typeof stored?.version === "number" && stored.version > VERSION) return null;
  /** @type {any[]} */
  const results = Array.isArray(stored?.results) ? stored.results : [];
  return results.filter(
    (one) =>
      typeof one?.id === "string" && typeof one.game === "string" && typeof one.won === "boolean",
  );
}

/**
 * @param {MatchState} state
 * @param {number} seat
 * @returns {boolean | null} Whether the seat won; null for a draw, or a match that didn't count.
 */
function hasWon({ phase, winners, result, table }, seat) {
  if (phase === "finished") return winners?.length ? winners.includes(seat) : null;
  // Resigning a Mexican Train leaves no person at the table, which aborts the match.
  return result?.reason === "resigned" && table.round > 0 ? false : null;
}

/**
 * @param {string} [game] One game's key, or nothing for all of them.
 * @returns {Tally}
 */
export function readRecord(game) {
  const tally = { wins: 0, streak: 0, bestStreak: 0 };
  for (const result of loadResults() ?? []) {
    if (game && result.game !== game) continue;
    tally.wins += Number(result.won);
    tally.streak = result.won ? tally.streak + 1 : 0;
    tally.bestStreak = Math.max(tally.bestStreak, tally.streak);
  }
  return tally;
}

/**
 * The record over all games, if this match is on it.
 * @param {string} match
 */
export function readRecordWith(match) {
  return loadResults()?.some(({ id }) => id === match) ? readRecord() : null;
}

/**
 * The run of wins at one game and level that this match is the latest of, or else 0.
 * @param {string} match
 */
export function winsInARow(match) {
  const results = loadResults() ?? [];
  const last = results.find(({ id }) => id === match);
  const alike = results.filter(({ game, level }) => game === last?.game && level === last.level);
  if (alike.at(-1) !== last) return 0;
  return alike.length - 1 - alike.findLastIndex(({ won }) => !won);
}

export const hasRecord = () => loadResults()?.length !== 0;

/** Whether this device has results from when practice began at Medium, on the clock. */
export const hasEarlyResults = () => Boolean(loadResults()?.some(({ level }) => !level));

/**
 * Count a practice match, once, when it is over. Call it with any state.
 * @param {MatchState} state
 * @returns {Tally | null} The record over all games; null until there is a result to put on it,
 *   and where this device can't keep one.
 */
export function recordResult(state) {
  const over = state.phase === "finished" || state.phase === "aborted";
  if (!over || state.kind !== "practice" || state.seat === null) return null;
  const results = loadResults();
  if (!results) return null;
  const won = hasWon(state, state.seat);
  if (won !== null && !results.some(({ id }) => id === state.id)) {
    const level = state.players.find(({ computer }) => computer)?.computer;
    results.push({ id: state.id, game: state.game, won, level });
    if (!save(KEY, { version: VERSION, results })) return null;
  }
  return readRecord();
}

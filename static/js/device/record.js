/**
 * This device's record against the computer, and the matches whose results it has yet to see.
 * It is a list of results rather than counters, so that writing one twice changes nothing.
 */

import { load, save } from "../lib/storage.js";
import { hasPairs, isOver } from "../state/queries.js";
import { MIGRATION } from "./migrations.js";

/** @import {State} from "../state/types.js" */

const KEY = "dominoes.record";
const AWAITED_KEY = "dominoes.awaited";
const VERSION = 1;
const MOST_AWAITED = 8;

/**
 * @typedef {object} Result
 * @property {string} id
 * @property {string} game
 * @property {boolean} won
 * @property {string | null} [level]
 * @property {string} [players] how many played, or "pairs". Without it, the game's usual number
 */

/**
 * @typedef {{wins: number, streak: number, bestStreak: number}} Tally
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
 * @param {State} state
 * @param {number} seat
 * @returns {boolean | null} Whether the seat won; null for a draw, or a match that didn't count.
 */
function countsAsWin({ phase, winners, result, table }, seat) {
  if (phase === "finished") return winners?.length ? winners.includes(seat) : null;
  // Where a computer would take the seat, resigning leaves no person, which aborts the match.
  return result?.reason === "resigned" && table.round > 0 ? false : null;
}

/**
 * @param {(result: Result) => boolean} [counts] Which results to count, if not all of them.
 * @returns {Tally}
 */
export function readRecord(counts = () => true) {
  const tally = { wins: 0, streak: 0, bestStreak: 0 };
  for (const result of loadResults()?.filter(counts) ?? []) {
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
 * The run of wins at one game, level and number of players that this match is the latest of, or
 * else 0. A result that names no number is taken to be at a table of two.
 * @param {string} match
 */
export function winsInARow(match) {
  const results = loadResults() ?? [];
  const last = results.find(({ id }) => id === match);
  const alike = results.filter(
    ({ game, level, players = "2" }) =>
      game === last?.game && level === last.level && players === (last.players ?? "2"),
  );
  if (alike.at(-1) !== last) return 0;
  return alike.length - 1 - alike.findLastIndex(({ won }) => !won);
}

export const hasRecord = () => loadResults()?.length !== 0;

/**
 * Count a practice match, once, when it is over. Call it with any state.
 * @param {State} state
 * @returns {Tally | null} The record over all games; null until there is a result to put on it,
 *   and where this device can't keep one.
 */
export function recordResult(state) {
  if (!isOver(state) || state.kind !== "practice" || state.seat === null) return null;
  const results = loadResults();
  if (!results) return null;
  const won = countsAsWin(state, state.seat);
  if (won !== null && !results.some(({ id }) => id === state.id)) {
    const level = state.players.find(({ computer }) => computer)?.computer;
    const players = hasPairs(state) ? "pairs" : String(state.players.length);
    results.push({ id: state.id, game: state.game, won, level, players });
    if (!save(KEY, { version: VERSION, migration: MIGRATION, results })) return null;
  }
  return readRecord();
}

/** @returns {string[]} the matches' ids, oldest first */
export function awaitedMatches() {
  const stored = load(AWAITED_KEY);
  const isReadable = stored?.version === VERSION && Array.isArray(stored.matches);
  return isReadable ? stored.matches.filter(isId) : [];
}

/** @param {unknown} id */
const isId = (id) => typeof id === "string" && /^\w+$/.test(id);

/** @param {string[]} matches */
function keepAwaiting(matches) {
  if (load(AWAITED_KEY)?.version > VERSION) return;
  save(AWAITED_KEY, { version: VERSION, matches: matches.slice(-MOST_AWAITED) });
}

/** @param {string} match */
export const stopAwaiting = (match) => keepAwaiting(awaitedMatches().filter((id) => id !== match));

/**
 * Call with each state that a table shows.
 * @param {State} state
 * @param {boolean} sawItLive whether this page did. If not, it may have been played elsewhere
 * @returns the device's record, once this match is over and has been counted
 */
export function followResult(state, sawItLive) {
  if (state.kind !== "practice" || state.seat === null) return null;
  const awaited = awaitedMatches();
  const isAwaited = awaited.includes(state.id);
  if (state.result === null) {
    // Someone who has moved on to another match needs no leading back to one that is counted.
    if (!isAwaited) keepAwaiting([...awaited.filter((id) => !readRecordWith(id)), state.id]);
    return null;
  }
  if (isAwaited) stopAwaiting(state.id);
  return sawItLive || isAwaited ? recordResult(state) : readRecordWith(state.id);
}

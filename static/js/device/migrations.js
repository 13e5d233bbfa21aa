/**
 * Brings what earlier releases stored up to date, so that nothing else needs to know of them.
 *
 * A value's `migration` says that this has been done. Its `version` can't, since an earlier
 * release that is still open in another tab would then stop saving results. Such a tab leaves
 * `migration` out of what it writes, and that is migrated in its turn.
 */

import { load, save } from "../lib/storage.js";

export const MIGRATION = 1;

/** @type {Record<string, (stored: any) => object | null>} by key. Null is to be tried again */
const MIGRATIONS = {
  // A result with no level dates from when practice began at Medium, on the clock. Whoever was
  // content with those had nothing stored to say so.
  "dominoes.record"(record) {
    const results = Array.isArray(record.results) ? record.results : [];
    if (!results.some((/** @type {any} */ one) => one?.game && !one.level)) return record;
    const stored = load("dominoes.choices");
    if (stored?.version > 1) return record;
    const choices = {
      version: 1,
      level: "medium",
      clock: "on",
      ...(stored?.version === 1 && stored),
    };
    return save("dominoes.choices", choices) ? record : null;
  },
  // How many play Mexican Train was once one of its house rules.
  "dominoes.choices"(choices) {
    const { seats, ...rules } = Object(choices["rules:mexican-train"]);
    if (!seats) return null;
    return { ...choices, "players:mexican-train": seats, "rules:mexican-train": rules };
  },
};

export function migrateStorage() {
  for (const [key, migrate] of Object.entries(MIGRATIONS)) {
    const stored = load(key);
    if (!stored || stored.version > 1 || stored.migration >= MIGRATION) continue;
    const migrated = migrate(stored);
    if (migrated) save(key, { ...migrated, migration: MIGRATION });
  }
}

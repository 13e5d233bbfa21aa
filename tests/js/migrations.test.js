import assert from "node:assert/strict";
import { test } from "node:test";
import {
  loadChoices,
  loadLobbyChoices,
  rememberChoice,
  saveLobbyChoices,
} from "../../static/js/device/choices.js";
import { migrateStorage } from "../../static/js/device/migrations.js";
import { loadOptions } from "../../static/js/device/options.js";
import { readRecord, recordResult, winsInARow } from "../../static/js/device/record.js";
import { loadArrangement } from "../../static/js/table/hand/arrangement.js";

const won = (id, more) => ({ id, game: "duel", won: true, ...more });

/** As release d1450d2 wrote them, for a player who never changed the home page's choices. */
const FIRST = {
  "dominoes.record": { version: 1, results: [won("a"), won("b")] },
  "dominoes.lobby.v1": { game: "draw", length: "quick", clock: "on" },
  "dominoes.hands": { format: 1, hands: [{ match: "c", round: 2, tiles: ["6-4", "1-0"] }] },
  "dominoes.table": { format: 1, sound: false, confirm: true },
};

/** As release 3c974ed wrote them. */
const SECOND = {
  "dominoes.record": { version: 1, results: [won("a", { level: "easy" })] },
  "dominoes.choices": { version: 1, game: "mexican-train", "rules:mexican-train": { seats: "6" } },
  "dominoes.lobby.v1": { game: "draw", length: "quick", clock: "30" },
};

/** Gives this process a device that holds `values`. Writes to its `refused` keys throw. */
function device(values) {
  const held = { values: structuredClone(values), writes: 0, refused: [] };
  const storage = {
    getItem: (key) => JSON.stringify(held.values[key]) ?? null,
    setItem(key, text) {
      if (held.refused.includes(key)) throw new Error("Storage is full");
      held.values[key] = JSON.parse(text);
      held.writes += 1;
    },
  };
  Object.defineProperty(globalThis, "localStorage", { get: () => storage, configurable: true });
  return held;
}

function win(id) {
  const players = [{ computer: null }, { computer: "easy" }];
  return recordResult({
    id,
    sides: [[0], [1]],
    game: "duel",
    kind: "practice",
    phase: "finished",
    seat: 0,
    winners: [0],
    players,
  });
}

test("what the first release stored opens whole, with the defaults that it played by", () => {
  device(FIRST);
  migrateStorage();
  assert.deepEqual(loadChoices(), { version: 1, level: "medium", clock: "on" });
  assert.deepEqual(loadLobbyChoices(), FIRST["dominoes.lobby.v1"]);
  assert.deepEqual(readRecord(), { wins: 2, streak: 2, bestStreak: 2 });
  const arrangement = loadArrangement({ id: "c", table: { round: 2 } });
  assert.deepEqual(arrangement, { tiles: ["6-4", "1-0"], planned: [], flipped: [] });
  const { sound, confirm, autoPass } = loadOptions();
  assert.deepEqual([sound, confirm, autoPass], [false, true, true]);
});

test("a choice that was made stands over an early default", () => {
  device({ ...FIRST, "dominoes.choices": { version: 1, game: "draw", level: "expert" } });
  migrateStorage();
  assert.deepEqual(loadChoices(), { version: 1, game: "draw", level: "expert", clock: "on" });
});

test("what the second release stored opens whole, and gains no early default", () => {
  device(SECOND);
  migrateStorage();
  assert.deepEqual(loadChoices(), {
    version: 1,
    migration: 1,
    game: "mexican-train",
    "players:mexican-train": "6",
    "rules:mexican-train": {},
  });
  assert.deepEqual(loadLobbyChoices(), SECOND["dominoes.lobby.v1"]);
  assert.equal(readRecord().wins, 1);
});

test("a run of wins goes on from an earlier release's, at a table of two only", () => {
  const { values } = device(SECOND);
  win("b");
  assert.equal(winsInARow("b"), 2);
  values["dominoes.record"].results.push(won("c", { level: "easy", players: "4" }));
  assert.equal(winsInARow("c"), 1);
});

test("it happens once, whatever this release stores afterwards", () => {
  const held = device(FIRST);
  migrateStorage();
  win("c");
  rememberChoice("level", "easy");
  saveLobbyChoices({ game: ["duel"], length: "any" });
  held.writes = 0;
  migrateStorage();
  assert.deepEqual([held.writes, loadChoices().level], [0, "easy"]);
});

test("nothing is written to a new device", () => {
  const held = device({});
  migrateStorage();
  assert.deepEqual(held.values, {});
});

test("a tab of an earlier release can still save, and what it saves is migrated in its turn", () => {
  const { values } = device(SECOND);
  migrateStorage();
  // Both releases refuse to touch a value whose version is above 1, and write each one afresh.
  const { version, results } = values["dominoes.record"];
  assert.deepEqual([version, values["dominoes.choices"].version], [1, 1]);
  values["dominoes.record"] = { version: 1, results: [...results, won("late")] };
  migrateStorage();
  assert.deepEqual([readRecord().wins, loadChoices().level], [2, "medium"]);
});

test("a migration that could not be stored is tried again", () => {
  const held = device(FIRST);
  held.refused = ["dominoes.choices"];
  migrateStorage();
  assert.deepEqual([loadChoices(), readRecord().wins], [{}, 2]);
  held.refused = [];
  migrateStorage();
  assert.equal(loadChoices().level, "medium");
});

test("what a later release stored is left alone", () => {
  const later = { version: 2, results: [won("a")] };
  for (const key of ["dominoes.record", "dominoes.choices"]) {
    const { values } = device({ ...FIRST, [key]: later });
    migrateStorage();
    assert.deepEqual(values[key], later);
  }
});

test("storage that is blocked seems empty", () => {
  Object.defineProperty(globalThis, "localStorage", {
    get() {
      throw new Error("Storage is blocked");
    },
    configurable: true,
  });
  migrateStorage();
  assert.deepEqual([loadChoices(), loadLobbyChoices(), win("a")], [{}, {}, null]);
});

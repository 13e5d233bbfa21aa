import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { createWitness } from "../../static/js/fair/witness.js";

let stored;

beforeEach(() => {
  stored = new Map();
  globalThis.localStorage = {
    getItem: (key) => stored.get(key) ?? null,
    setItem: (key, value) => stored.set(key, value),
    removeItem: (key) => stored.delete(key),
  };
});

function seedOfNewTab(round, commitments) {
  const witness = createWitness("match");
  witness.noteDeal({ round, commitments });
  return witness.seedFor(round);
}

test("two tabs that hear of a deal before either has stored it give the same seed", () => {
  seedOfNewTab(1, ["a"]);
  const before = new Map(stored);
  const first = seedOfNewTab(2, ["b"]);
  stored = before;
  assert.equal(seedOfNewTab(2, ["b"]), first);
});

test("a tab that overwrites the other's record of a deal gives its seed again", () => {
  const first = seedOfNewTab(1, ["a"]);
  stored.delete("dominoes.deal.match.1");
  assert.equal(seedOfNewTab(1, ["a"]), first);
});

test("a seed that the server knows is never given for other commitments", () => {
  const seeds = [seedOfNewTab(1, ["a", "b"])];
  createWitness("match").forget(1);
  seeds.push(seedOfNewTab(1, ["a", "c"]));
  localStorage.setItem = () => assert.fail("full");
  seeds.push(seedOfNewTab(2, ["d"]), seedOfNewTab(3, ["e"]));
  assert.equal(new Set(seeds).size, 4);
  for (const seed of seeds) assert.match(seed, /^[0-9a-f]{32}$/);
});

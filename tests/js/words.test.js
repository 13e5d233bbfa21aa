import assert from "node:assert/strict";
import { test } from "node:test";
import { describeEvent, wordsAroundTile } from "../../static/js/table/words.js";

const STATE = { seat: 0, players: [{ name: "Ana" }, { name: "Ben" }, { name: "Cy" }] };

test("a row of the move list reads in order, around its tile", () => {
  const rows = [
    [{ seat: 0, move: "6-4" }, "opened with", ""],
    [{ seat: 1, move: "6-1@up" }, "", "on end C"],
    [{ seat: 0, move: "draw", drew: true, tile: "3-2" }, "drew", ""],
    [{ seat: 1, move: "draw", drew: true }, "drew a tile", ""],
    [{ seat: 0, move: "timeout", drew: true, tile: "3-2" }, "timed out, drew", ""],
    [{ seat: 1, move: "timeout" }, "timed out, passed", ""],
    [{ seat: 1, move: "pass" }, "passed", ""],
    [{ seat: 0, move: "9-1@0" }, "", "on your train"],
    [{ seat: 1, move: "9-1@1" }, "", "on their train"],
    [{ seat: 1, move: "9-1@2" }, "", "on Cy’s train"],
  ];
  for (const [event, ...words] of rows) assert.deepEqual(wordsAroundTile(STATE, event), words);
});

test("a player's own train is not named after them", () => {
  const sentence = describeEvent(STATE, { seat: 1, move: "9-1@1" });
  assert.equal(sentence, "Ben played 9-1 on their own train.");
});

import assert from "node:assert/strict";
import { test } from "node:test";
import "../../static/js/boards/line/board.js";
import "../../static/js/boards/trains/board.js";
import { describeEvent, whyNot, wordsAroundTile } from "../../static/js/table/words/play.js";

const players = [{ name: "Ana" }, { name: "Ben" }, { name: "Cy" }];
const on = (kind) => ({
  seat: 0,
  players,
  hand_counts: [3, 3, 3],
  table: { kind, ends: { left: 6, right: 4 } },
});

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
  for (const [event, ...words] of rows) {
    const state = on(/@\d/.test(event.move) ? "trains" : "line");
    assert.deepEqual(wordsAroundTile(state, event), words);
  }
});

test("a player's own train is not named after them", () => {
  const sentence = describeEvent(on("trains"), { seat: 1, move: "9-1@1" });
  assert.equal(sentence, "Ben played 9-1 on their own train.");
});

test("a tile that is pressed while a move awaits its answer is not called a misfit", () => {
  for (const kind of ["line", "trains"]) {
    assert.equal(whyNot({ ...on(kind), turn: 0, legal: [] }, "6-1"), "It isn’t your turn yet.");
  }
});

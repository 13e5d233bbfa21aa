import assert from "node:assert/strict";
import { test } from "node:test";
import "../../static/js/boards/trains/board.js";
import { forcedMove, isPass } from "../../static/js/state/queries.js";
import { describeEvent, whyNot, wordsAroundTile } from "../../static/js/table/words/play.js";

const RUNNING = {
  seat: 0,
  turn: 0,
  players: [{ name: "Ana" }, { name: "Ben" }],
  legal: ["8-7@0", "stop"],
  table: { kind: "trains", ends: { 0: 8, 1: 9, mexican: 9 }, open_double: null },
};

test("stopping is never forced, and is not a pass", () => {
  assert.equal(forcedMove(RUNNING), undefined);
  const events = [{ move: "stop" }, { move: "timeout", stopped: true }, { move: "timeout" }];
  assert.deepEqual(events.map(isPass), [false, false, true]);
});

test("a timeout that stopped a run says so", () => {
  const event = { seat: 1, move: "timeout", stopped: true };
  assert.equal(describeEvent(RUNNING, event), "Time ran out. Ben stopped their run.");
  assert.deepEqual(wordsAroundTile(RUNNING, event), ["timed out, stopped", ""]);
});

test("in a run, a tile for another train is told what the run needs", () => {
  assert.match(whyNot(RUNNING, "9-1"), /^Your run needs a tile with 8, on your own train\./);
});

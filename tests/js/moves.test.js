import assert from "node:assert/strict";
import { test } from "node:test";
import "../../static/js/boards/line/board.js";
import { boardOf, numbersPassedOn, withTileLaid } from "../../static/js/boards/boards.js";

const { onlyRealChoice } = boardOf({ kind: "line" });
const laid = (tile, place, outer) => ({ tile, place, outer });
const THREES = {
  kind: "line",
  laid: [laid("4-3", null, 3), laid("6-4", "left", 6), laid("6-3", "left", 3)],
  ends: { left: 3, right: 3 },
  spinner: null,
};

test("equal ends are no choice, and the shorter arm takes the tile", () => {
  assert.equal(onlyRealChoice(THREES, ["3-1@left", "3-1@right"]), "3-1@right");
});

test("different ends are a choice", () => {
  const table = { kind: "line", laid: [laid("4-3", null, 3)], ends: { left: 4, right: 3 } };
  assert.equal(onlyRealChoice(table, ["4-3@left", "4-3@right"]), null);
});

test("equal ends are a choice when they count differently", () => {
  const table = { ...THREES, count: { terms: { left: 6, right: 3 } } };
  assert.equal(onlyRealChoice(table, ["3-1@left", "3-1@right"]), null);
});

test("covering a blank spinner is a choice, though it counts the same as a blank", () => {
  const table = {
    kind: "line",
    laid: [laid("0-0", null, 0), laid("1-0", "left", 1), laid("2-1", "left", 2)],
    ends: { left: 0, right: 0 },
    spinner: "0-0",
    count: { terms: { left: 0, right: 0 } },
  };
  table.laid.push(laid("2-0", "left", 0));
  assert.equal(onlyRealChoice(table, ["3-0@left", "3-0@right"]), null);
});

test("a move shown early lays the tile with its other half open", () => {
  const state = { seat: 1, hand: ["3-1", "5-5"], hand_counts: [4, 2], legal: [], table: THREES };
  const next = withTileLaid(state, "3-1@left");
  assert.deepEqual([next.hand, next.hand_counts], [["5-5"], [4, 1]]);
  assert.deepEqual(next.table.ends, { left: 1, right: 3 });
  assert.deepEqual(next.table.laid.at(-1), laid("3-1", "left", 1));
  assert.equal(state.table.laid.length, 3);
});

test("a first tile shown early opens both of its ends", () => {
  const table = { kind: "line", laid: [], ends: {} };
  const next = withTileLaid({ seat: 0, hand: ["6-4"], hand_counts: [1], table }, "6-4");
  assert.deepEqual(next.table.ends, { left: 6, right: 4 });
});

test("a count that the server will never bring up to date is left out", () => {
  const table = { ...THREES, count: { total: 6 } };
  const state = { seat: 0, hand: ["3-1"], hand_counts: [1], table };
  assert.equal(withTileLaid(state, "3-1@left").table.count.total, 6);
  assert.equal(withTileLaid(state, "3-1@left", { isFinal: true }).table.count, null);
});

test("a pass gives away the numbers that were open at the time", () => {
  const moves = ["4-3", "pass", "6-4@left", "6-3@left", "pass"];
  const events = moves.map((move, index) => ({ seat: index % 3, move }));
  const state = { events, table: THREES, hand_counts: [5, 7, 6] };
  assert.deepEqual(numbersPassedOn(state, 1), [3, 4]);
  assert.deepEqual(numbersPassedOn(state, 0), []);
});

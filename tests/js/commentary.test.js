import assert from "node:assert/strict";
import { test } from "node:test";
import "../../static/js/boards/line/board.js";
import { commentOn } from "../../static/js/table/words/commentary.js";

const TABLE = { kind: "line", round: 1, laid: [{}], ends: { left: 6, right: 4 }, count: null };
const BEFORE = {
  phase: "playing",
  goal: 100,
  seat: 0,
  turn: 1,
  players: [{ name: "Ana" }, { name: "Ben" }],
  sides: [[0], [1]],
  scores: [0, 10],
  legal: [],
  overshooting: {},
  hand_counts: [7, 7],
  leaving: "forfeit",
  events: [],
  rounds: [],
  table: TABLE,
};
const after = (event) => ({ ...BEFORE, turn: 0, legal: ["6-1@left"], events: [event] });

test("a move is announced with its score, the turn and the ends", () => {
  const { lines, sounds, note } = commentOn(BEFORE, after({ seat: 1, move: "6-4", points: 10 }));
  assert.deepEqual(lines, [
    "Ben opened with 6-4. That scores 10.",
    "You: 0 points. Ben: 10 points.",
    "Your turn.",
    "End A: 6. End B: 4.",
  ]);
  assert.deepEqual([sounds, note], [["score", "turn"], null]);
});

test("a pass or a timeout, which moves no tile, gets a note", () => {
  const noteOn = (move) => commentOn(BEFORE, after({ seat: 1, move })).note;
  assert.equal(noteOn("pass"), "Ben passed.");
  assert.equal(noteOn("timeout"), "Time ran out. Ben passed.");
});

test("the viewer is warned at their second timeout, and not before", () => {
  const noteAt = (timeouts) => {
    const players = [{ name: "Ana", timeouts }, { name: "Ben" }];
    return commentOn(BEFORE, { ...after({ seat: 0, move: "timeout" }), players }).note;
  };
  assert.equal(noteAt(1), "Time ran out. You passed.");
  assert.match(noteAt(2), /One more timeout in this round and you forfeit/);
});

test("the same state again, or an earlier one, says nothing", () => {
  const state = after({ seat: 1, move: "pass" });
  const silence = { lines: [], sounds: [], note: null, cry: null };
  assert.deepEqual(commentOn(state, state), silence);
  assert.deepEqual(commentOn(state, BEFORE), silence);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { matchHeadline, matchReason, resignCost } from "../../static/js/table/verdicts.js";
import { whyNot } from "../../static/js/table/words.js";

globalThis.document = { documentElement: { lang: "en" } };

const players = ["Ana", "Ben", "Cy", "Di"].map((name) => ({ name }));
const sides = players.map((_, seat) => [seat]);
const OVER = { seat: 1, players, sides, rules: {}, rounds: [], table: { kind: "line", round: 1 } };

test("the headline names every winner, the viewer first", () => {
  const headline = (winners) => matchHeadline({ ...OVER, winners });
  assert.deepEqual([[1], [0], [], null, [0, 1, 3]].map(headline), [
    "You win!",
    "Ana wins",
    "A draw",
    "Match aborted",
    "You, Ana, and Di share the win",
  ]);
});

test("a block gives both pip totals", () => {
  const rounds = [{ ending: "blocked", winner: 1, pips: [14, 1] }];
  assert.equal(
    matchReason({ ...OVER, rounds, result: { reason: "blocked", seat: null } }),
    "Blocked. Ana holds 14 pips. You hold 1 pip.",
  );
});

test("a forfeit says who and how", () => {
  const reason = (name, seat) => matchReason({ ...OVER, result: { reason: name, seat } });
  assert.equal(reason("resigned", 1), "You resigned.");
  assert.equal(reason("left", 0), "Ana left the match.");
  assert.equal(reason("timeouts", 0), "Ana ran out of time three times.");
  assert.equal(reason("no-show", null), "Not everyone was ready in time.");
});

test("a tournament's match that was never dealt says who gets the point", () => {
  const result = { reason: "no-show", seat: 0 };
  const missed = {
    ...OVER,
    kind: "arranged",
    winners: null,
    sides: [
      [0, 2],
      [1, 3],
    ],
    result,
  };
  const absence = "Ana wasn’t there for the deal.";
  assert.equal(matchReason(missed), `${absence} You get the point.`);
  for (const seat of [2, null]) {
    assert.equal(matchReason({ ...missed, seat }), `${absence} The other side gets the point.`);
  }
  assert.equal(matchReason({ ...missed, kind: "public" }), absence);
});

test("a tile that fits no open train says why", () => {
  const table = { kind: "trains", ends: { 0: 9, 1: 4, 2: 4, 3: 4, mexican: 7 }, open_double: null };
  const state = { seat: 1, turn: 1, players, legal: [], table: { ...table, laid: [{}] } };
  assert.equal(whyNot(state, "9-2"), "9-2 matches Ana’s train, but that has no marker.");
  assert.equal(whyNot(state, "3-2"), "3-2 matches the end of no train.");
  assert.equal(whyNot(state, "4-2", "mexican"), "4-2 doesn’t fit: it has no 7.");
  assert.equal(whyNot({ ...state, turn: 0 }, "4-2"), "It isn’t your turn yet.");
  assert.equal(
    whyNot({ ...state, table: { ...state.table, open_double: "mexican" } }, "4-2"),
    "The double on the Mexican Train comes first: cover its 7.",
  );
});

test("a ban, a closed account and a void are each called what they are", () => {
  const removed = (removal, seat) =>
    matchReason({ ...OVER, result: { reason: "removed", seat, removal } });
  assert.match(removed("banned", 1), /^You were banned/);
  assert.match(removed("banned", 0), /^Ana was banned/);
  assert.equal(removed("closed", 0), "One of the players closed their account.");
  assert.equal(matchHeadline({ ...OVER, winners: [1], voided: true }), "Match voided");
});

test("only someone who leaves another person at the table is promised their seat back", () => {
  const table = { kind: "trains", round: 1 };
  const cost = (...computers) =>
    resignCost({ kind: "private", table, players: computers.map((computer) => ({ computer })) });
  assert.match(cost(null, null, "easy"), /take it back/);
  assert.match(cost(null, "medium", "easy"), /the match ends here/);
});

test("in an arranged match, the last person of a side is told that leaving loses it", () => {
  const pairs = {
    ...OVER,
    kind: "arranged",
    leaving: "stand-in",
    sides: [
      [0, 2],
      [1, 3],
    ],
  };
  const cost = (standIn) =>
    resignCost({ ...pairs, players: players.map((_, seat) => ({ computer: seat === standIn })) });
  assert.match(cost(0), /take it back/);
  assert.match(cost(3), /counts as a loss/);
});

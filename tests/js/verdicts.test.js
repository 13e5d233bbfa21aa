import assert from "node:assert/strict";
import { test } from "node:test";
import "../../static/js/boards/trains/board.js";
import { seriesNote } from "../../static/js/live/afterwards.js";
import { costOfLeaving, resignCost } from "../../static/js/live/leaving.js";
import { nameOf, withNames } from "../../static/js/state/words.js";
import { whyNot } from "../../static/js/table/words/play.js";
import { matchCounting, matchHeadline, matchReason } from "../../static/js/table/words/verdicts.js";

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
  const duel = { sides: [[0], [1]], rules: { counts_pips: true } };
  assert.equal(
    matchReason({ ...OVER, ...duel, rounds, result: { reason: "blocked", seat: null } }),
    "Blocked. Yours is the lightest hand, with 1 pip against 14.",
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
  const state = { seat: 1, turn: 1, players, legal: ["draw"], table: { ...table, laid: [{}] } };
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

test("resigning before the deal is not called an absence", () => {
  const result = { reason: "no-show", seat: 0, resigned: true };
  assert.equal(matchReason({ ...OVER, result }), "Ana resigned.");
});

test("the partner of one who forfeits a rated match is told that it is no loss", () => {
  const sides = [
    [0, 2],
    [1, 3],
  ];
  const over = {
    ...OVER,
    sides,
    rated: true,
    winners: [1, 3],
    result: { reason: "left", seat: 0 },
  };
  assert.deepEqual(
    [0, 1, 2, null].map((seat) => matchCounting({ ...over, seat })),
    ["", "", "It doesn’t count as a loss for you.", ""],
  );
});

test("a stand-in's win is no win for whoever gave up the seat", () => {
  const over = {
    ...OVER,
    winners: [1],
    players: players.with(1, { name: "Ben", outcome: "loss" }),
  };
  assert.equal(matchHeadline(over), "The computer won in your seat");
  assert.match(matchCounting(over), /^You gave up your seat/);
  assert.match(matchCounting({ ...over, seat: 0 }), /^Ben gave up their seat/);
  assert.equal(
    seriesNote({ ...over, series: [1, 0, 0, 0] }),
    "Series: You (0), Cy (0), Di (0), Ana (1).",
  );
});

test("someone who leaves is promised no more time than their timeouts allow", () => {
  const promised = (timeouts, more) => {
    const playing = { ...OVER, phase: "playing", leaving: "forfeit", turn: 1, turn_seconds: 15 };
    const state = { ...playing, players: players.with(1, { timeouts }), ...more };
    return Number(costOfLeaving(state, 3).match(/\d+/)[0]);
  };
  assert.deepEqual([promised(0), promised(1), promised(2)], [30, 18, 3]);
  assert.equal(promised(2, { turn: 0 }), 15);
  assert.equal(promised(2, { turn: 0, turn_seconds: 60 }), 30);
  assert.equal(promised(2, { turn: null, phase: "waiting" }), 30);
});

test("a bot is marked in a sentence, and a person is not", () => {
  const state = withNames({ seat: null, players: [{ name: "marvin", bot: true }, players[0]] });
  assert.deepEqual([nameOf(state, 0), nameOf(state, 1)], ["marvin (bot)", "Ana"]);
});

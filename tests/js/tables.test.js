/** What is said and pegged at each kind of table, over matches that the engine played. */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import "../../static/js/boards/line/board.js";
import { numbersPassedOn } from "../../static/js/boards/boards.js";
import { scoreBefore } from "../../static/js/table/panels/pegging.js";
import { commentOn } from "../../static/js/table/words/commentary.js";
import { roundCounting } from "../../static/js/table/words/counting.js";
import { describeEvent, describeTurn } from "../../static/js/table/words/play.js";
import { readEnds, readLegal, readStanding } from "../../static/js/table/words/readouts.js";
import { roundVerdict, verdictOf } from "../../static/js/table/words/verdicts.js";

globalThis.document = { documentElement: { lang: "en" } };

const NAMES = ["Ana", "Ben", "Cy", "Di"];
const MATCHES = JSON.parse(readFileSync(process.env.MATCHES, "utf8"));

/** An engine's view with what the server adds to it. */
function asSent(view) {
  const inPlay = view.turn === null ? "waiting" : "playing";
  return {
    ...view,
    kind: "private",
    leaving: view.scores.length > 2 ? "stand-in" : "forfeit",
    phase: view.winners ? "finished" : inPlay,
    result: view.winners && { reason: "score", seat: null },
    players: view.scores.map((_, seat) => ({ name: NAMES[seat], timeouts: 0 })),
  };
}

const watched = (state) => ({ ...state, seat: null, hand: [], legal: [], overshooting: {} });
const stepsOf = (table) =>
  MATCHES[table].flatMap((views) => {
    const states = views.map(asSent);
    return states.slice(1).map((state, index) => ({ before: states[index], state }));
  });
const ending = (state) => state.rounds[state.table.round - 1];
const last = (state) => state.events.at(-1) ?? {};
const said = ({ before, state }) => commentOn(before, state).lines.join(" ");
const pips = (count) => (count === 1 ? "1 pip" : `${count} pips`);

/** Every step that `wanted` accepts, of which there must be some. */
function where(table, wanted) {
  const found = stepsOf(table).filter(({ state }) => wanted(state, ending(state) ?? {}));
  assert.ok(found.length > 0, `no match of ${table} has such a position`);
  return found;
}

for (const table of Object.keys(MATCHES)) {
  test(`${table}: no sentence has a hole in it, or calls a spectator "you"`, () => {
    const everything = (before, state) => [
      said({ before, state }),
      commentOn(before, state).note ?? "",
      ...[readEnds, readLegal, readStanding].map((read) => read(state)),
      ...verdictOf(state),
    ];
    const isWorthReading = ({ state }, index) => state.turn === null || index < 200;
    for (const { before, state } of stepsOf(table).filter(isWorthReading)) {
      assert.doesNotMatch(everything(before, state).join(" "), /undefined|NaN|null|%\(|: \./);
      const seen = { ...watched(state), events: state.events.map(({ tile, ...rest }) => rest) };
      const overheard = everything(watched(before), seen).join(" ");
      assert.doesNotMatch(overheard, /undefined|NaN|%\(|\b(you|your|yours|we|us|them)\b/i);
    }
  });
}

test("a block among three goes to the lightest hand, which scores both of the others", () => {
  const wanted = (_, round) => round.ending === "blocked" && round.winner === 1;
  for (const { state } of where("block for three", wanted)) {
    const [ana, ben, cy] = ending(state).pips;
    const others = `${Math.min(ana, cy)} and ${Math.max(ana, cy)}`;
    assert.deepEqual(roundVerdict(state), [
      `Ben wins round ${state.table.round}`,
      `Blocked. Ben has the lightest hand, with ${pips(ben)} against ${others}.`,
    ]);
    assert.equal(
      roundCounting(state, ending(state)),
      `The losing hands hold ${ana + cy} pips. Ben scores ${ana + cy}.`,
    );
  }
});

test("a tie between two of three names those two", () => {
  const wanted = (_, { winner, pips }) => winner === null && new Set(pips).size === 2;
  for (const { state } of where("block for three", wanted)) {
    const held = ending(state).pips;
    const fewest = Math.min(...held);
    const [one, other] = ["You", "Ben", "Cy"].filter((_, seat) => held[seat] === fewest);
    assert.deepEqual(roundVerdict(state), [
      `Round ${state.table.round} is tied`,
      `Blocked. ${one} and ${other} tie for the lightest hand, with ${pips(fewest)} each.`,
    ]);
  }
});

test("a pair scores its opponents' pips together, rounded, and never a partner's", () => {
  const wanted = (_, { winner, pips }) => winner === 2 && pips?.[0] && (pips[1] + pips[3]) % 5;
  for (const { state } of where("all fives in pairs", wanted)) {
    const round = ending(state);
    const held = `The losing hands hold ${round.pips[1] + round.pips[3]} pips. That is rounded to the nearest 5.`;
    assert.equal(roundCounting(state, round), `${held} Your side scores ${round.awarded[0]}.`);
    assert.equal(
      roundCounting(watched(state), round),
      `${held} Ana and Cy score ${round.awarded[0]}.`,
    );
  }
});

test("the final score has every side's", () => {
  for (const { state } of where("all fives for four", ({ winners }) => winners)) {
    const [a, b, c, d] = state.scores.toSorted((one, other) => other - one);
    assert.ok(verdictOf(state)[1].endsWith(`First to 100, by ${a} to ${b}, ${c}, and ${d}.`));
  }
});

test("cut-throat says who is on love, and when everyone goes back to 0", () => {
  for (const step of where(
    "cut-throat",
    ({ scores }, round) => round.pips && `${scores}` === "0,1,0",
  )) {
    assert.match(said(step), /On love, with 0: You and Cy\./);
  }
  for (const step of where(
    "cut-throat",
    ({ reckoning }) => reckoning[0]?.code === "back-to-love",
  )) {
    assert.match(said(step), /everyone goes back to 0\. You: 0 points\. Ben: 0 points\. Cy: 0/);
    assert.doesNotMatch(said(step), /On love/);
    assert.equal(commentOn(step.before, step.state).cry, "Back to 0!");
  }
});

test("six rounds won are no six-love where nobody need be on love", () => {
  for (const step of where("block by rounds", ({ winners }) => winners)) {
    assert.equal(commentOn(step.before, step.state).cry, null);
    assert.doesNotMatch(said(step), /love|on 0/);
  }
});

test("Fives and Threes never speaks of pips, and its block is no tie", () => {
  for (const table of ["fives and threes for three", "fives and threes in pairs"]) {
    for (const step of stepsOf(table)) assert.doesNotMatch(said(step), /\bpips?\b|\btied?\b/);
    for (const step of where(
      table,
      ({ winners }, round) => round.ending === "blocked" && !winners,
    )) {
      assert.match(said(step), /is over Blocked: no tile fits\. Nobody wins a blocked round/);
    }
  }
});

test("a count is read with what it scores for", () => {
  const counting = (total) =>
    where("fives and threes for three", ({ table }) => table.count.total === total)[0].state;
  assert.match(readEnds(counting(15)), /Count: 15, which is 5 threes and 3 fives\.$/);
  assert.match(readEnds(counting(5)), /Count: 5, which is 1 five\.$/);
  assert.match(readEnds(counting(7)), /Count: 7\.$/);
});

test("an overshoot is foretold, and then explained with what is needed", () => {
  const table = "fives and threes in pairs";
  const mayOvershoot = ({ overshooting }) => Object.keys(overshooting).length > 0;
  for (const { state } of where(table, mayOvershoot)) {
    const need = 31 - state.scores[0];
    assert.equal(describeTurn(state), `Your turn: you need ${need}, and more would overshoot`);
    const [, warned] = readLegal(state).split("You would overshoot with ");
    assert.equal(warned.match(/\d-\d/g).length, Object.keys(state.overshooting).length);
  }
  const overshot = (state) =>
    last(state).overshot && !last(state).timeout && last(state).seat === 1;
  for (const { before, state } of where(table, (state) => overshot(state) && state.turn !== null)) {
    assert.equal(
      commentOn(before, state).note,
      `${last(state).overshot} overshoots, and doesn’t count. Ben and Di need exactly ${31 - state.scores[1]} to finish.`,
    );
  }
});

test("a partner who is out neither knocks nor gives numbers away, and both go out together", () => {
  const table = "fives and threes in pairs";
  const sitsOut = (state) =>
    last(state).move === "pass" && last(state).seat === 2 && !state.hand_counts[2];
  for (const { before, state } of where(table, sitsOut)) {
    const { lines, sounds } = commentOn(before, state);
    assert.equal(lines[0], "Cy is out, and passes.");
    assert.ok(!sounds.includes("pass"));
    assert.deepEqual(numbersPassedOn(state, 2), numbersPassedOn(before, 2));
  }
  for (const step of where(
    table,
    (_, round) => round.ending === "went-out" && round.winner === 2,
  )) {
    assert.match(said(step), /You and Cy both went out\..* Going out, 1\./);
  }
});

test("a forced lead is named, and so is the tile that the clock lays", () => {
  for (const { state } of where(
    "draw",
    (state) => state.table.round === 1 && state.legal.length && !state.events.length,
  )) {
    assert.equal(describeTurn(state), `Your turn: lead the ${state.legal[0]}`);
  }
  for (const step of where(
    "draw for three",
    (state) => last(state).timeout && last(state).seat === 1,
  )) {
    assert.match(
      commentOn(step.before, step.state).note,
      /^Time ran out\. Ben (played|opened with) \d-\d/,
    );
  }
});

test("the last warning of the clock says what becomes of the seat", () => {
  const [{ before, state }] = where(
    "draw for three",
    (state) => last(state).timeout && last(state).seat === 0 && state.turn !== null,
  );
  const warning = (computer) => {
    const players = state.players.map((one, seat) => ({
      ...one,
      timeouts: 2,
      computer: seat > 0 && computer,
    }));
    return commentOn(before, { ...state, players }).note;
  };
  assert.match(warning(null), /and a computer takes your seat\.$/);
  assert.match(warning("easy"), /and the match ends\.$/);
});

test("a ceded lead is offered, and told to each seat as no pass", () => {
  const [{ state: offered }] = where("jamaican", ({ legal }) => legal.includes("cede"));
  assert.equal(describeTurn(offered), "Your lead");
  assert.match(readLegal(offered), /, or let your partner lead\.$/);
  const [{ before, state }] = where(
    "jamaican",
    (state) => last(state).move === "cede" && last(state).seat === 2,
  );
  assert.deepEqual(
    [2, 0, 1, null].map((seat) => describeEvent({ ...state, seat }, last(state))),
    [
      "You left the lead to your partner.",
      "Cy left the lead to you.",
      "Cy left the lead to their partner.",
      "Cy left the lead to their partner.",
    ],
  );
  const { note, sounds } = commentOn(before, state);
  assert.deepEqual([note, sounds], ["Cy left the lead to you.", ["turn"]]);
  assert.equal(describeTurn(state), "Your turn: open with any tile");
});

test("the rear peg stands where the front one stood before a tile scored", () => {
  const scored = (state) => last(state).points && state.turn !== null;
  for (const { before, state } of where("fives and threes in pairs", scored)) {
    const side = last(state).seat % 2;
    assert.equal(scoreBefore(state, side), before.scores[side]);
  }
});

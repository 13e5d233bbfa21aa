import assert from "node:assert/strict";
import { test } from "node:test";
import { matchReason } from "../../static/js/table/words/verdicts.js";

globalThis.document = { documentElement: { lang: "en" } };

/** What the viewer in `seat` reads. Ana and Cy play Ben and Di. */
function told(seat, result, absent = []) {
  return matchReason({
    kind: "arranged",
    seat,
    players: ["Ana", "Ben", "Cy", "Di"].map((name) => ({ name, ready: !absent.includes(name) })),
    sides: [
      [0, 2],
      [1, 3],
    ],
    rounds: [],
    table: { round: 0 },
    winners: null,
    result: { reason: "called-off", seat: null, ...result },
  });
}

test("a removal or a withdrawal names who went, and who gets the point", () => {
  const removed = { ruling: "removed", seat: 0 };
  assert.match(told(0, removed), /^The organiser took you out.* goes to Ben and Di\.$/);
  assert.match(told(2, removed), /^The organiser took Ana out.* goes to Ben and Di\.$/);
  const withdrew = { reason: "resigned", ruling: "withdrew", seat: 0 };
  assert.equal(told(1, withdrew), "Ana withdrew from the tournament. You get the point.");
});

test("a cancellation says whose it was", () => {
  assert.match(told(0, { ruling: "cancelled" }), /^The organiser cancelled/);
  assert.match(told(0, { ruling: "cancelled", reason: "moderator" }), /^A moderator cancelled/);
});

test("a result that was set says what it gives", () => {
  const gives = (ruling) => told(0, { ruling }).split("result. ")[1];
  assert.deepEqual(["first", "second", "draw", "none"].map(gives), [
    "You get the point.",
    "The point goes to Ben and Di.",
    "Each side gets half a point.",
    "Neither side gets a point.",
  ]);
});

test("a moderator's stop and an outage say what becomes of the point", () => {
  assert.match(told(null, { reason: "moderator" }), /Neither side gets a point/);
  assert.match(told(0, { reason: "outage" }), /costs nobody a point/);
});

test("of several absences each is named", () => {
  const absences = "Ana wasn’t there for the deal. Ben wasn’t there for the deal.";
  const noShow = { reason: "no-show" };
  assert.equal(told(2, noShow, ["Ana", "Ben"]), `${absences} Neither side gets a point.`);
  assert.match(told(1, noShow, ["Ana", "Cy"]), /You get the point\.$/);
});

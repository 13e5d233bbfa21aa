import assert from "node:assert/strict";
import { test } from "node:test";
import { holeOf, layOutLane, progressOf } from "../../static/js/table/panels/pegging.js";

/** One lane of two and of four, on a phone and on a desktop. */
const SPACES = [
  { width: 190, height: 15 },
  { width: 190, height: 7.5 },
  { width: 700, height: 29 },
  { width: 700, height: 14.5 },
];

test("every score has a hole of its own on its lap, and only the goal is in the finish", () => {
  for (const space of SPACES) {
    for (let goal = 1; goal <= 1000; goal++) {
      const lane = layOutLane(goal, space);
      const taken = new Set();
      for (let score = 1; score <= goal; score++) {
        const { x, y } = holeOf(lane, score);
        if (!(x > 0 && x < space.width && y > 0 && y < space.height))
          assert.fail(`${score} of ${goal}`);
        taken.add(progressOf(lane, score).lap * 1e7 + Math.round(y) * 1e4 + Math.round(x));
      }
      assert.equal(taken.size, goal);
      assert.equal(holeOf(lane, goal), lane.finish);
      assert.equal(progressOf(lane, goal).lap, lane.laps - 1);
    }
  }
});

test("61 is once round sixty holes in fives, and 121 is twice", () => {
  const [once, twice] = [61, 121].map((goal) => layOutLane(goal, SPACES[0]));
  assert.deepEqual([once.holes.length, once.laps, twice.holes.length, twice.laps], [60, 1, 60, 2]);
  const steps = once.holes.slice(1, 11).map(({ x }, index) => x - once.holes[index].x);
  const gaps = steps.flatMap((step, index) => (step > once.pitch * 1.1 ? [index + 1] : []));
  assert.deepEqual(gaps, [5, 10]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  facesOf,
  inOrder,
  rowsOf,
  sorted,
  withMove,
} from "../../static/js/table/hand/arrangement.js";
import { fitHand } from "../../static/js/table/hand/size.js";

const LIMITS = { smallest: 22, largest: 38 };
const UNTOUCHED = { tiles: [], planned: [], flipped: [] };

test("a hand of up to 30 tiles fits a phone, each in a cell that a finger can hit", () => {
  const room = { width: 360, height: 220 };
  for (let count = 1; count <= 30; count += 1) {
    const { width, height, columns, fits } = fitHand({ upright: count, planned: 0 }, room, LIMITS);
    assert.ok(fits && width >= 44 && height >= 44, `${count} tiles`);
    assert.ok(columns * width <= room.width, `${count} tiles`);
    assert.ok(Math.ceil(count / columns) * height <= room.height, `${count} tiles`);
  }
});

test("a hand too long for its room scrolls rather than shrink past reading", () => {
  const { half, fits } = fitHand({ upright: 45, planned: 0 }, { width: 360, height: 150 }, LIMITS);
  assert.deepEqual({ half, fits }, { half: 22, fits: false });
});

test("the search for a size ends when the stylesheet that sets its limits is missing", () => {
  const limits = { smallest: Number.NaN, largest: Number.NaN };
  const { fits } = fitHand({ upright: 7, planned: 0 }, { width: 360, height: Number.NaN }, limits);
  assert.equal(fits, false);
});

test("a drawn tile joins the end of the player's order, and junk in the order is ignored", () => {
  const order = ["6-6", 7, null, "3-1", "5-0"];
  assert.deepEqual(inOrder(["5-0", "2-2", "3-1", "1-0"], order), ["3-1", "5-0", "2-2", "1-0"]);
});

test("sorting goes by number, and again by weight", () => {
  const once = sorted(["5-5", "12-0", "6-0", "6-1"]);
  assert.deepEqual(once, { tiles: ["12-0", "6-1", "6-0", "5-5"], byWeight: false });
  assert.deepEqual(sorted(once.tiles), { tiles: ["12-0", "5-5", "6-1", "6-0"], byWeight: true });
});

test("a tile moves either way along the hand", () => {
  const hand = ["1-0", "2-0", "3-0"];
  const moved = (tile, index) => withMove(UNTOUCHED, hand, { tile, row: "rest", index }).tiles;
  assert.deepEqual(moved("1-0", 2), ["2-0", "3-0", "1-0"]);
  assert.deepEqual(moved("3-0", 0), ["3-0", "1-0", "2-0"]);
});

test("a tile that joins the plan turns to match the train's end, or the tile before it", () => {
  const hand = ["9-4", "7-4", "7-2", "12-1", "5-5"];
  let arrangement = UNTOUCHED;
  for (const tile of ["7-2", "7-4", "9-4", "12-1"]) {
    arrangement = withMove(arrangement, hand, { tile, row: "plan", index: Infinity }, 2);
  }
  const { plan, rest } = rowsOf([...hand, "3-3"], arrangement);
  const lying = plan.map((tile) => facesOf(tile, arrangement).join("-"));
  assert.deepEqual(lying, ["2-7", "7-4", "4-9", "12-1"]);
  assert.deepEqual(rest, ["5-5", "3-3"]);
});

test("a dealt hand fits a phone however much of it is planned", () => {
  for (let planned = 1; planned <= 15; planned += 1) {
    const counts = { upright: 15 - planned, planned };
    const { plan, fits } = fitHand(counts, { width: 360, height: 220 }, LIMITS);
    assert.ok(fits && plan.width >= 44 && plan.height >= 44, `${planned} planned`);
  }
});

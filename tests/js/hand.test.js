import assert from "node:assert/strict";
import { test } from "node:test";
import { fitHand, inOrder, moved, sorted } from "../../static/js/table/hand-layout.js";

test("a hand of up to 30 tiles fits a phone, each in a cell that a finger can hit", () => {
  const room = { width: 360, height: 220 };
  for (let count = 1; count <= 30; count += 1) {
    const { width, height, columns, fits } = fitHand(count, room, 38);
    assert.ok(fits && width >= 44 && height >= 44, `${count} tiles`);
    assert.ok(columns * width <= room.width, `${count} tiles`);
    assert.ok(Math.ceil(count / columns) * height <= room.height, `${count} tiles`);
  }
});

test("a hand too long for its room scrolls rather than shrink past reading", () => {
  const { half, fits } = fitHand(45, { width: 360, height: 150 }, 38);
  assert.deepEqual({ half, fits }, { half: 22, fits: false });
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
  assert.deepEqual(moved(["a", "b", "c"], "a", 2), ["b", "c", "a"]);
  assert.deepEqual(moved(["a", "b", "c"], "c", 0), ["c", "a", "b"]);
});

import assert from "node:assert/strict";
import { test } from "node:test";
import { liveriesOf } from "../../static/js/boards/trains/liveries.js";

test("people keep their colours, and computers take those that are left", () => {
  assert.deepEqual(liveriesOf([null, "blue", null, "teal"]), ["red", "blue", "purple", "teal"]);
});

test("eight people of one colour get eight trains that can be told apart", () => {
  const liveries = liveriesOf(Array(8).fill("pink"));
  assert.equal(liveries[0], "pink");
  assert.equal(new Set(liveries).size, 8);
  assert.ok(!liveries.includes("undefined"));
});

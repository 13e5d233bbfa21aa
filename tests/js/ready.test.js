import assert from "node:assert/strict";
import { test } from "node:test";
import { createReadiness } from "../../static/js/live/presence.js";

globalThis.document = new EventTarget();

for (const [kind, clocked, closes] of [
  ["private", true, true],
  ["private", false, false],
  ["practice", true, false],
]) {
  test(`a summary closes by itself: ${closes} (${kind}, clocked: ${clocked})`, ({ mock }) => {
    mock.timers.enable({ apis: ["setTimeout"] });
    const sent = [];
    const readiness = createReadiness((round) => sent.push(round));
    readiness.update({ phase: "waiting", round: 2, seat: 0, players: [{}], kind, clocked });
    mock.timers.tick(600_000);
    assert.deepEqual(sent, closes ? [2] : []);
    readiness.allow(2);
    assert.deepEqual(sent, [2]);
  });
}

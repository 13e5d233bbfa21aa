import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { endLifetime, later, listen, repeat } from "../../static/js/lib/lifetime.js";

const ROOT = new URL("../../static/js/", import.meta.url);
/** All that is built again for a rematch, and so would be doubled by each. */
const OF_A_TABLE = /^(live|table|boards|fair)\/.*\.js$/;
const OUTLIVING =
  /(document\.|window\.|[^.])addEventListener\(|set(Timeout|Interval)\(|new \w+Observer\(/;

test("a table sets up nothing that would outlive it, but through lifetime.js", () => {
  const names = readdirSync(ROOT, { recursive: true }).filter((name) => OF_A_TABLE.test(name));
  assert.ok(names.includes("live/clock.js"));
  const faulty = names.filter((name) => OUTLIVING.test(readFileSync(new URL(name, ROOT), "utf8")));
  assert.deepEqual(faulty, []);
});

test("the end of a lifetime stops what was set up in it, and nothing that comes after", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout", "setInterval"] });
  const [target, heard] = [new EventTarget(), []];
  function setUp(name) {
    listen(target, "press", () => heard.push(`${name} listener`));
    later(() => heard.push(`${name} timer`), 10);
    repeat(() => heard.push(`${name} tick`), 20);
  }
  setUp("old");
  endLifetime();
  setUp("new");
  target.dispatchEvent(new Event("press"));
  t.mock.timers.tick(20);
  assert.deepEqual(heard, ["new listener", "new timer", "new tick"]);
});

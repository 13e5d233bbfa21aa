import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = new URL("../../static/js/notifications/worker.js", import.meta.url);
const SITE = "https://dominoes.test";

/** What a tap does, with windows open at those paths. No browser lets a test tap for real. */
async function tap(url, paths) {
  const [done, listeners] = [[], {}];
  const windows = paths.map((path) => ({
    url: SITE + path,
    focus: () => done.push(`focus ${path}`),
  }));
  const self = {
    addEventListener: (type, listener) => Object.assign(listeners, { [type]: listener }),
    clients: { matchAll: async () => windows, openWindow: (to) => done.push(`open ${to}`) },
  };
  runInNewContext(readFileSync(SOURCE, "utf8"), { self, URL, location: new URL(SITE) });
  const notification = { data: url, close: () => done.push("close") };
  await new Promise((waitUntil) => listeners.notificationclick({ notification, waitUntil }));
  return done;
}

test("a tap brings up the window that is at its match", async () => {
  const done = await tap("/matches/b/", ["/matches/a/", "/matches/b/?from=home"]);
  assert.deepEqual(done, ["close", "focus /matches/b/?from=home"]);
});

test("a tap opens a window, and takes none from another match", async () => {
  assert.deepEqual(await tap("/matches/b/", ["/matches/a/"]), ["close", `open ${SITE}/matches/b/`]);
});

test("a tap never leads off the site", async () => {
  for (const url of ["https://example.org/a", "//example.org/a", null]) {
    assert.deepEqual(await tap(url, []), ["close", `open ${SITE}/`]);
  }
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../../static/js/offline/worker.js", import.meta.url), "utf8");
const PAGE = "https://dominoes.example/offline/";

/** What the worker gives a browser that opens a page, when the network answers with `status`. */
function answerTo(method, status) {
  const self = Object.assign(new EventTarget(), { kept: { page: PAGE, assets: [] } });
  const fetch = async () => new Response("the answer", { status });
  const caches = { match: async () => new Response("the offline page") };
  runInNewContext(SOURCE, { self, fetch, caches, Response });
  const event = Object.assign(new Event("fetch"), { request: { method, destination: "document" } });
  let answer = fetch();
  event.respondWith = (given) => {
    answer = given;
  };
  self.dispatchEvent(event);
  return answer;
}

test("a proxy's word that the site is out of reach becomes the offline page", async () => {
  for (const status of [502, 504]) {
    assert.equal(await (await answerTo("GET", status)).text(), "the offline page");
    assert.equal((await answerTo("POST", status)).headers.get("Location"), `${PAGE}#unsent`);
  }
});

test("the site's own errors are left alone", async () => {
  for (const status of [404, 500, 503]) {
    assert.equal((await answerTo("GET", status)).status, status);
    assert.equal((await answerTo("POST", status)).status, status);
  }
});

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../../static/js/offline/worker.js", import.meta.url), "utf8");
const PAGE = "https://dominoes.example/offline/";

const CHROME = "AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0.0.0 Safari/537.36";
const SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Safari/605.1.15";

/** The worker's answer to a request, or null if it leaves that to the browser. */
function ask(request, fetch, userAgent = CHROME) {
  const self = Object.assign(new EventTarget(), { kept: { page: PAGE, assets: [] } });
  const caches = { match: async () => new Response("the offline page") };
  runInNewContext(SOURCE, { self, fetch, caches, Response, URL, navigator: { userAgent } });
  const event = Object.assign(new Event("fetch"), { request });
  let answer = null;
  event.respondWith = (given) => {
    answer = given;
  };
  self.dispatchEvent(event);
  return answer;
}

/** What the worker gives a browser that opens a page, when the network answers with `status`. */
const answerTo = (method, status) =>
  ask({ method, url: PAGE, destination: "document" }, async () => new Response("", { status }));

test("in WebKit alone, a static file is asked for afresh, so that the HTTP cache can answer", () => {
  const fetched = (path, userAgent) =>
    ask({ url: `https://dominoes.example${path}` }, (asked) => asked, userAgent);
  assert.equal(fetched("/static/1/a.js", SAFARI), "https://dominoes.example/static/1/a.js");
  assert.equal(fetched("/static/1/a.js", CHROME), null);
  assert.equal(fetched("/ping", SAFARI), null);
});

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

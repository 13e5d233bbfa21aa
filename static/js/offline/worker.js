// The service worker, which `/service-worker.js` imports as a classic script.
// It keeps the offline page and nothing else, so no match or stale page is ever shown from it.

/** @typedef {{page: string, version: string, assets: string[]}} Kept */

const worker = /** @type {ServiceWorkerGlobalScope & {kept: Kept}} */ (
  /** @type {unknown} */ (self)
);
const { page, version, assets } = worker.kept;
const CACHE = `dominoes.offline ${page} ${version}`;
/** What a proxy answers when the site behind it is restarting, or takes too long. */
const UNREACHABLE = [502, 504];
/** WebKit passes over its HTTP cache for what a worker leaves alone, and after a form is sent. */
const FORGETS_CACHE = !/(Chrome|Firefox)\//.test(navigator.userAgent);

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([page, ...assets]);
  await worker.skipWaiting();
}

async function activate() {
  const outdated = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function open(request) {
  const answer = await fetch(request).catch(() => Response.error());
  if (answer.type !== "error" && !UNREACHABLE.includes(answer.status)) return answer;
  // At the form's own address, a reload would send it again unasked.
  if (request.method !== "GET") return Response.redirect(`${page}#unsent`, 303);
  return (await caches.match(page)) ?? answer;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.destination === "document") {
    event.respondWith(open(request));
  } else if (assets.includes(pathname)) {
    event.respondWith(caches.match(request).then((kept) => kept ?? fetch(request)));
  } else if (FORGETS_CACHE && /^\/(static|jsi18n)\//.test(pathname)) {
    event.respondWith(fetch(request.url));
  }
});

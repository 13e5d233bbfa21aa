/** Replacing part of a page without disturbing its reader. */

import { watchControls } from "../lib/taps.js";

/** @type {Promise<boolean> | null} */
let loading = null;

/**
 * Most pages never change while they are open, so they load htmx only if they do.
 * @param {string} src
 * @returns {Promise<boolean>} whether it is ready
 */
export function loadHtmx(src) {
  // It sets itself up only once the page has loaded.
  if (document.readyState !== "complete") {
    return new Promise((done) => addEventListener("load", () => done(loadHtmx(src))));
  }
  if ("htmx" in window) return Promise.resolve(true);
  loading ??= new Promise((done) => {
    const onerror = () => {
      loading = null;
      done(false);
    };
    const onload = () => done(true);
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
  return loading;
}

/** Its words and where it leads, without the token that differs each time. @param {Element} node */
function gistOf(node) {
  const links = [...node.querySelectorAll("a")].map((link) => link.getAttribute("href"));
  return JSON.stringify([node.textContent?.replace(/\s+/g, ""), links, node.childElementCount]);
}

/** What each steady part said when it came, before anyone pressed Copy in it. */
const gists = new Map(
  [...document.querySelectorAll("[data-steady]")].map((part) => [part.id, gistOf(part)]),
);

/**
 * A steady part is replaced only if it says something new, so no form is rebuilt under a finger.
 * @param {{target: Element, shouldSwap: boolean}} swap
 * @param {() => Element} fresh
 */
function keepIfSame(swap, fresh) {
  if (!swap.shouldSwap || !gists.has(swap.target.id)) return;
  const gist = gistOf(fresh());
  swap.shouldSwap = gist !== gists.get(swap.target.id);
  gists.set(swap.target.id, gist);
}

let afterSwap = () => {};
/** @type {string[]} */
let unfolded = [];

document.addEventListener("htmx:beforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  // After a switch of language in another tab, a fresh part would not match the page around it.
  const language = detail.xhr.getResponseHeader("Content-Language");
  const isRefresh = detail.shouldSwap && detail.requestConfig.triggeringEvent?.type === "stale";
  const isForeign = language && language !== document.documentElement.lang;
  if (isRefresh && isForeign && detail.target.id !== "banner") location.reload();
  keepIfSame(
    detail,
    () => new DOMParser().parseFromString(detail.serverResponse, "text/html").body,
  );
  afterSwap = watchControls(document.body);
  unfolded = [...document.querySelectorAll("details[id][open]")].map(({ id }) => id);
});

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  keepIfSame(detail, () => detail.fragment.firstElementChild);
});

document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  afterSwap();
});

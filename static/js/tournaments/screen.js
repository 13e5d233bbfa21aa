/** Nobody touches the big screen, so it turns the pages of a long list itself, and stays awake. */

const PAGE_MS = 8000;
/** A little of the last page stays in view, so that no line falls between two. */
const PAGE_SHARE = 0.8;

const lists = () => [...document.querySelectorAll("[data-pages]")];

/** @type {Map<string, number>} */
let scrolled = new Map();
document.addEventListener("htmx:beforeSwap", () => {
  scrolled = new Map(lists().map(({ id, scrollTop }) => [id, scrollTop]));
});
document.addEventListener("htmx:afterSwap", () => {
  for (const list of lists()) list.scrollTop = scrolled.get(list.id) ?? 0;
});

setInterval(() => {
  for (const list of lists()) {
    const isAtEnd = list.scrollTop + list.clientHeight >= list.scrollHeight - 1;
    const headings = [...list.querySelectorAll("h2, thead")];
    const room = headings.reduce((left, one) => left - one.clientHeight, list.clientHeight);
    list.scrollTop = isAtEnd ? 0 : list.scrollTop + PAGE_SHARE * room;
  }
}, PAGE_MS);

// The browser lets go of the lock whenever the page is hidden, and may refuse it.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

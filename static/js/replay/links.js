/** Links to moves: in lists, in the address bar and on the clipboard. */

import { element, main } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { copyToClipboard } from "../lib/sharing.js";

/** Browsers refuse a page that rewrites its address as fast as a drag moves. */
const SETTLE_MS = 250;
let timer = 0;

/** @param {number} position */
const addressOf = (position) => `${location.origin}${location.pathname}?move=${position}`;

/**
 * @param {number} position
 * @param {...(Node | string)} children
 */
export function linkTo(position, ...children) {
  const link = element("a", "", ...children);
  link.href = addressOf(position);
  link.dataset.move = String(position);
  return link;
}

/**
 * Follow links to moves without loading the page again, unless a new tab is asked for.
 * @param {(position: number) => void} goTo
 */
export function followLinks(goTo) {
  main().addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a[data-move]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    goTo(Number(link.getAttribute("data-move")));
  });
}

/** @param {number} position */
export function showInAddressBar(position) {
  clearTimeout(timer);
  const rewrite = () => history.replaceState(null, "", addressOf(position) + location.hash);
  timer = window.setTimeout(rewrite, SETTLE_MS);
}

/**
 * @param {number} position
 * @param {(note: string) => void} say
 */
export function copyLink(position, say) {
  copyToClipboard(addressOf(position), () => say(gettext("Copied a link to this move.")));
}

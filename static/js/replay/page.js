/** The replay page's entry point. */

import { startReplay } from "./replay.js";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const root = document.getElementById("main");
const parts = document.getElementById("replay-parts");
if (root && parts instanceof HTMLTemplateElement) {
  for (const node of [...document.importNode(parts.content, true).children]) {
    root.querySelector(node.getAttribute("data-replaces") ?? "")?.replaceWith(node);
  }
  startReplay(root, embedded("state"), embedded("outline"), embedded("review-status"));
}

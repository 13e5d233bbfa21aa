/** The replay page's entry point. */

import { startReplay } from "./replay.js";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const root = document.getElementById("main");
if (root) startReplay(root, embedded("state"), embedded("outline"), embedded("review-status"));

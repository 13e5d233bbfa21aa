/** The replay page's entry point. */

import { withNames } from "../table/names.js";
import { startReplay } from "./replay.js";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

const root = document.getElementById("main");
if (root)
  startReplay(root, withNames(embedded("state")), embedded("outline"), embedded("review-status"));

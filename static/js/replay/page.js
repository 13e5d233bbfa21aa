/** The replay page's entry point. */

import { embedded } from "../embedded.js";
import { withNames } from "../table/names.js";
import { startReplay } from "./replay.js";

const root = document.getElementById("main");
if (root)
  startReplay(root, withNames(embedded("state")), embedded("outline"), embedded("review-status"));

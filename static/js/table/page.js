/** The match page's entry point. */

import { playLive } from "./live.js";
import { withNames } from "./names.js";

const root = document.getElementById("main");
const state = document.getElementById("state")?.textContent;
if (root && state) playLive(root, withNames(JSON.parse(state)), root.dataset.socket ?? "");

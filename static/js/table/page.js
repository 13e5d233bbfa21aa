/** The match page's entry point. */

import { playLive } from "./live.js";

const root = document.getElementById("main");
const state = document.getElementById("state")?.textContent;
if (root && state) playLive(root, JSON.parse(state), root.dataset.socket ?? "");

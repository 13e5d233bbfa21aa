/** The puzzle page's entry point. */

import { embedded } from "../embedded.js";
import { playPuzzle } from "./puzzle.js";

const root = document.getElementById("main");
if (root) playPuzzle(root, embedded("standing"));

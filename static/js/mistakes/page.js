/** The entry point of "Learn from your mistakes". */

import { embedded } from "../embedded.js";
import { retryMistakes } from "./mistakes.js";

const root = document.getElementById("main");
if (root) retryMistakes(root, embedded("mistakes"), embedded("outline"));

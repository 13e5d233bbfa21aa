/** The lesson page's entry point. */

import { withNames } from "../table/names.js";
import { teach } from "./lesson.js";

/** @param {string} id */
const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

const root = document.getElementById("main");
if (root) teach(root, withNames(embedded("state")), embedded("lesson").steps);

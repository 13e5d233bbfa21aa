/** The lesson page's entry point. */

import { embedded } from "../embedded.js";
import { withNames } from "../table/names.js";
import { teach } from "./lesson.js";

const root = document.getElementById("main");
if (root) teach(root, withNames(embedded("state")), embedded("lesson").steps);

/** Large print and numerals. The stylesheets do the rest, given a class on the table. */

import { holdOffTaps } from "../taps.js";
import { part } from "./dom.js";

/**
 * @param {HTMLElement} root
 * @param {import("./options.js").Options} options
 */
export function enablePrintChoices(root, options) {
  const button = part(root, "large-print");
  function show() {
    root.classList.toggle("with-numerals", options.get("numerals"));
    root.classList.toggle("large-print", options.get("largePrint"));
    button.setAttribute("aria-pressed", String(options.get("largePrint")));
  }
  button.addEventListener("click", () => {
    options.set("largePrint", !options.get("largePrint"));
    // Everything has moved under the finger.
    holdOffTaps(root);
  });
  options.onChange(show);
  show();
}

/** The ends' letters stay out of sight until they are of use. One such time is found here. */

import { main } from "../../lib/dom.js";
import { onMutation } from "../../lib/lifetime.js";
import { letterOf, PLACES } from "./words.js";

/** Where the table puts a sentence for the eye. */
const LINES = ["status", "hint-note", "note", "coach-line", "takeaway-line"];

/**
 * Marks the table for as long as a sentence in sight names an end. The sentences are read, since
 * they come from lessons, hints and reviews alike, and from the server as well as the page.
 */
export function showLettersWhenNamed() {
  // A letter that stands alone. At the start of a sentence it is a word, as in "A double".
  const naming = new RegExp(`[^.!?:]\\s[${PLACES.map(letterOf).join("")}](?![\\p{L}\\p{N}])`, "u");
  const lines = [...main().querySelectorAll(LINES.map((name) => `[data-part="${name}"]`).join())];
  /** @param {Element} line */
  const namesAnEnd = (line) => !line.closest("[hidden]") && naming.test(line.textContent ?? "");
  const update = () => main().classList.toggle("names-an-end", lines.some(namesAnEnd));
  const changes = { subtree: true, childList: true, attributeFilter: ["hidden"] };
  onMutation([main()], changes, update);
}

/** The ends of a line go by letters, since an arm that starts leftwards may finish anywhere. */

import { gettext } from "../i18n.js";

/**
 * @param {string} place as the protocol has it
 * @returns {string | undefined} none for a train
 */
export function letterOf(place) {
  // Translators: the names of the four ends of a line, one character each.
  const letters = [...gettext("ABCD")];
  return letters[["left", "right", "up", "down"].indexOf(place)];
}

/** What the strip above a line shows: the count of its ends, what that scored, and the spinner. */

import { element, redraw } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { lastPlay } from "../../state/queries.js";
import { tileFact } from "../../tiles/placing.js";
import { multiplesOf } from "./words.js";

/** @import {State} from "../../state/types.js" */
/** @import {Count, Line} from "./chain.js" */

/** @type {(strip: HTMLElement, state: State & {table: Line}) => void} */
export function drawFacts(strip, state) {
  const { count, spinner } = state.table;
  const isOvershot = Boolean(lastPlay(state)?.overshot);
  redraw(strip, [count, spinner, isOvershot], () => {
    if (!count || Object.keys(count.terms).length === 0) return [];
    return [countFact(count, isOvershot), ...(spinner ? [spinnerFact(spinner)] : [])];
  });
}

/**
 * @param {Count} count
 * @param {boolean} isOvershot
 */
function countFact(count, isOvershot) {
  const label = element("span", "fact-label", gettext("Count"));
  const total = element("strong", "count-total", String(count.total));
  const sum = ` ${Object.values(count.terms).join(" + ")} = `;
  const fact = element("span", "fact fact-count", label, sum, total);
  fact.classList.toggle("is-scored", count.points > 0 && !isOvershot);
  if (Object.keys(count.multiples).length === 0) return fact;
  const points = element(isOvershot ? "s" : "b", "", String(count.points));
  const worth = count.points
    ? [`${multiplesOf(count).join(" + ")} = `, points]
    : [gettext("No score")];
  fact.append(" ", element("span", "count-worth", ...worth));
  return fact;
}

/** @param {string} spinner */
function spinnerFact(spinner) {
  const fact = tileFact(gettext("Spinner"), spinner, false);
  fact.classList.add("fact-spinner");
  return fact;
}

/** The finished review: accuracy, luck and skill, and the moves to learn from. */

import { format, gettext } from "../i18n.js";
import { element, part, setText, spoken } from "../table/dom.js";
import { gradeMark, momentsOf } from "./grades.js";
import { linkTo } from "./links.js";
import {
  describeChoice,
  describeChoices,
  describeLuckAndSkill,
  gradeCount,
  gradeName,
  percent,
  signed,
} from "./words.js";

/** @import {State} from "../table/types.js" */
/** @import {Judgement, Review} from "./types.js" */

/** The change of chance that fills a bar, unless one is larger. */
const FULL_BAR = 0.4;
const MARKS = /** @type {const} */ (["blunder", "mistake", "inaccuracy"]);

/**
 * @param {HTMLElement} root
 * @param {State} state any, for the players' names
 * @param {Review} review
 */
export function renderReport(root, state, review) {
  const dial = part(root, "accuracy");
  setText(dial, review.accuracy === null ? "–" : percent(review.accuracy / 100));
  dial.style.setProperty("--share", `${review.accuracy ?? 0}%`);
  setText(part(root, "choices"), describeChoices(review));
  setText(part(root, "story"), describeLuckAndSkill(review));
  renderLedger(root, review);
  const moments = momentsOf(review);
  part(root, "tally").replaceChildren(...tally(moments));
  part(root, "moments").replaceChildren(...moments.map((moment) => momentRow(state, moment)));

  const [offer, report] = [part(root, "ask"), part(root, "report")];
  if (offer.contains(document.activeElement)) report.parentElement?.focus();
  offer.hidden = true;
  report.hidden = false;
}

/**
 * @param {HTMLElement} root
 * @param {Review} review
 */
function renderLedger(root, { deal_luck, draw_luck, cost }) {
  const changes = { "deal-luck": deal_luck, "draw-luck": draw_luck, cost: -cost };
  const full = Math.max(FULL_BAR, ...Object.values(changes).map(Math.abs));
  for (const [name, change] of Object.entries(changes)) {
    const bar = element("span", change < 0 ? "swing is-loss" : "swing");
    bar.style.setProperty("--size", String(Math.abs(change) / full));
    part(root, name).replaceChildren(bar, element("b", "", signed(change)));
  }
}

/** @param {Judgement[]} moments */
function tally(moments) {
  if (moments.length === 0) return [gettext("None: the computer found nothing clearly better.")];
  return MARKS.map((grade) => {
    const count = moments.filter((moment) => moment.grade === grade).length;
    return element("span", "", gradeMark(grade), ` ${gradeCount(grade, count)} `);
  });
}

/**
 * @param {State} state
 * @param {Judgement} moment
 */
function momentRow(state, moment) {
  const { position, grade, loss } = moment;
  const values = { grade: gradeName(grade), move: position + 1 };
  const link = linkTo(
    position,
    gradeMark(grade),
    element("strong", "", format(gettext("%(grade)s at move %(move)s"), values)),
    element("b", "", spoken(` ${gettext("Chance of winning:")} `), signed(-loss)),
    element("span", "why", ` ${describeChoice(state, moment)}`),
  );
  return element("li", "", link);
}

/**
 * @param {HTMLElement} root
 * @param {number} position
 */
export function markCurrentMoment(root, position) {
  for (const link of root.querySelectorAll(".moments a")) {
    link.setAttribute("aria-current", String(link.getAttribute("data-move") === String(position)));
  }
}

/** The finished review: accuracy, luck and skill, and the moves to learn from. */

import { format, gettext } from "../i18n.js";
import { element, part, setText } from "../table/dom.js";
import { gradeMark, momentsOf } from "./grades.js";
import { linkTo } from "./links.js";
import {
  costName,
  describeChoices,
  describeLuckAndSkill,
  describePosition,
  gradeCount,
  gradeName,
  luckName,
  moveName,
  percent,
} from "./words.js";

/** @import {State} from "../table/types.js" */
/** @import {Judgement, Outline, Review} from "./types.js" */

/** The change of chance that fills a bar, unless one is larger. */
const FULL_BAR = 0.4;
const MARKS = /** @type {const} */ (["blunder", "mistake", "inaccuracy"]);

/**
 * @param {HTMLElement} root
 * @param {State} state any, for the players' names
 * @param {Outline} outline
 * @param {Review} review
 */
export function renderReport(root, state, outline, review) {
  const dial = part(root, "accuracy");
  setText(dial, review.accuracy === null ? "–" : percent(review.accuracy / 100));
  dial.style.setProperty("--share", `${review.accuracy ?? 0}%`);
  setText(part(root, "choices"), describeChoices(review));
  setText(part(root, "story"), describeLuckAndSkill(review));
  renderLedger(root, review);
  const moments = momentsOf(review);
  part(root, "tally").replaceChildren(...tally(moments));
  const rows = moments.map((moment) => momentRow(state, outline, review, moment));
  part(root, "moments").replaceChildren(...rows);
  part(root, "learn").hidden = moments.length === 0 || !review.prospects;
  part(root, "renewal").hidden = Boolean(review.prospects);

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
    const verdict = name === "cost" ? costName(cost) : luckName(change);
    part(root, name).replaceChildren(element("b", "", verdict), bar);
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
 * It keeps the better move to itself, for those who want to find it.
 * @param {State} state
 * @param {Outline} outline
 * @param {Review} review
 * @param {Judgement} moment
 */
function momentRow(state, outline, { chances }, { position, played, grade, loss }) {
  const text = gettext("You chose %(played)s, and your chance fell from %(before)s to %(after)s.");
  const [before, after] = [chances[position], chances[position] - loss].map(percent);
  const link = linkTo(
    position,
    gradeMark(grade),
    element("strong", "", gradeName(grade)),
    element("span", "", ` ${describePosition(outline, position + 1)}`),
    element("span", "why", ` ${format(text, { played: moveName(state, played), before, after })}`),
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

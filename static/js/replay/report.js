/** Asking for the review, and then its report: accuracy, luck, and the moves to learn from. */

import { element, part, setText } from "../lib/dom.js";
import { format, gettext, percent, percentsApart } from "../lib/i18n.js";
import { gradeMark, isPending, momentsOf, pollReview } from "../review/review.js";
import {
  costName,
  describeChoices,
  describeLuckAndSkill,
  describePosition,
  gradeCount,
  gradeName,
  luckName,
  moveName,
} from "../review/words.js";
import { linkTo } from "./links.js";

/** @import {Judgement, Outline, Review, ReviewStatus} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

/** The change of chance that fills a bar, unless one is larger. */
const FULL_BAR = 0.4;
const MARKS = /** @type {const} */ (["blunder", "mistake", "inaccuracy"]);

/**
 * @param {ReviewStatus} first the status that came with the page
 * @param {(review: Review) => void} onReview
 */
export function enableAsking(first, onReview) {
  const form = /** @type {HTMLFormElement} */ (part("ask"));
  const progress = /** @type {HTMLProgressElement} */ (part("review-progress"));
  const button = part("ask-button");

  /**
   * @param {string} note
   * @param {number | null} percent null while no review is on its way
   */
  function show(note, percent) {
    setText(part("review-note"), note);
    button.setAttribute("aria-disabled", String(percent !== null));
    progress.hidden = percent === null;
    if (percent) progress.value = percent;
    else progress.removeAttribute("value");
  }

  /** @param {ReviewStatus} answer */
  function receive({ status, percent, review }) {
    if (review) return onReview(review);
    if (status === "none") return show("", null);
    if (status === "failed") {
      return show(gettext("The last review stopped before it finished. Ask for it again."), null);
    }
    const queued = status === "queued";
    show(queued ? gettext("Waiting to start…") : gettext("Going through your moves…"), percent);
  }

  /** @param {{ask: boolean}} how */
  async function follow(how) {
    for await (const answer of pollReview(form, how)) {
      if ("error" in answer) show(answer.error, null);
      else receive(answer);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!progress.hidden) return;
    show(gettext("Waiting to start…"), 0);
    follow({ ask: true });
  });
  part("renew").addEventListener("click", () => {
    [form.hidden, part("report").hidden] = [false, true];
    form.append(Object.assign(element("input", ""), { type: "hidden", name: "renew" }));
    button.focus();
    show("", null);
    form.requestSubmit();
  });
  receive(first);
  if (isPending(first)) follow({ ask: false });
  // Whoever followed a link to the review has asked for it already.
  if (first.status === "none" && location.hash === "#review") form.requestSubmit();
}

/**
 * @param {State} state any, for the players' names
 * @param {Outline} outline
 * @param {Review} review
 */
export function renderReport(state, outline, review) {
  const dial = part("accuracy");
  setText(dial, review.accuracy === null ? "–" : percent(review.accuracy / 100));
  dial.style.setProperty("--share", `${review.accuracy ?? 0}%`);
  setText(part("choices"), describeChoices(review));
  setText(part("story"), describeLuckAndSkill(review));
  renderLedger(review);
  const moments = momentsOf(review);
  part("tally").replaceChildren(...tally(moments));
  const rows = moments.map((moment) => momentRow(state, outline, review, moment));
  part("moments").replaceChildren(...rows);
  part("learn").hidden = moments.length === 0 || !review.prospects;
  part("renewal").hidden = Boolean(review.prospects);

  const [offer, report] = [part("ask"), part("report")];
  if (offer.contains(document.activeElement)) report.parentElement?.focus();
  offer.hidden = true;
  report.hidden = false;
}

/** @param {Review} review */
function renderLedger({ deal_luck, draw_luck, cost }) {
  const changes = { "deal-luck": deal_luck, "draw-luck": draw_luck, cost: -cost };
  const full = Math.max(FULL_BAR, ...Object.values(changes).map(Math.abs));
  for (const [name, change] of Object.entries(changes)) {
    const bar = element("span", change < 0 ? "swing is-loss" : "swing");
    bar.style.setProperty("--size", String(Math.abs(change) / full));
    const verdict = name === "cost" ? costName(cost) : luckName(change);
    part(name).replaceChildren(element("b", "", verdict), bar);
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
  const [before, after] = percentsApart(chances[position], chances[position] - loss);
  const link = linkTo(
    position,
    gradeMark(grade),
    element("strong", "", gradeName(grade)),
    element("span", "", ` ${describePosition(outline, position + 1)}`),
    element("span", "why", ` ${format(text, { played: moveName(state, played), before, after })}`),
  );
  return element("li", "", link);
}

/** @param {number} position */
export function markCurrentMoment(position) {
  for (const link of document.querySelectorAll(".moments a")) {
    link.setAttribute("aria-current", String(link.getAttribute("data-move") === String(position)));
  }
}

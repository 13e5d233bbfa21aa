/** A finished match: the position wanted on one side, and all that shows it on the other. */

import { gettext, pgettext } from "../i18n.js";
import { icon, part, redraw } from "../table/dom.js";
import { createTable } from "../table/table.js";
import { enableAsking } from "./asking.js";
import { renderCaption } from "./caption.js";
import { choiceAt, momentsOf } from "./grades.js";
import { enableKeys } from "./keys.js";
import { copyLink, followLinks, showInAddressBar } from "./links.js";
import { createPanel } from "./panel.js";
import { createPlayer } from "./player.js";
import { renderProspects } from "./prospects.js";
import { markCurrentMoment, renderReport } from "./report.js";
import { renderSteps } from "./steps.js";
import { createTimeline } from "./timeline.js";

/** @import {State} from "../table/types.js" */
/** @import {Outline, Review, ReviewStatus} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {State} first the state that came with the page
 * @param {Outline} outline
 * @param {ReviewStatus | null} reviewStatus null for a spectator
 */
export function startReplay(root, first, outline, reviewStatus) {
  let state = first;
  /** @type {State[] | null} the round on the table, once it has come */
  let round = null;
  /** @type {Review | null} */
  let review = null;

  const table = createTable(root);
  const { messages } = table;
  const player = createPlayer(part(root, "controls").dataset.roundsUrl ?? "", outline, {
    onChange: renderControls,
    onArrive: arrive,
    onFailure: () => messages.show(gettext("That move could not be loaded. Try again.")),
  });
  const timeline = createTimeline(root, outline, player.goTo);
  const panel = createPanel(root);

  /**
   * @param {State} next
   * @param {State[]} itsRound
   */
  function arrive(next, itsRound) {
    const moved = next.version !== state.version;
    const stepped = next.version === state.version + 1;
    [state, round] = [next, itsRound];
    table.render(next, { quiet: !stepped });
    part(root, "board").setAttribute("aria-busy", "false");
    const { step, advice } = annotate();
    if (!moved) return;
    // The caption says what the table would put in a note, and never outlasts its move.
    messages.dismiss();
    if (!stepped) messages.announce(step, { alone: true });
    if (advice) messages.announce(advice);
    showInAddressBar(next.version);
    root.querySelector('.moments [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }

  /** Draw all that goes with the position on the table. */
  function annotate() {
    table.highlight(choiceAt(review, state.version)?.better?.move ?? null);
    if (round) renderSteps(root, round, state.version, review);
    renderProspects(root, state, review);
    markCurrentMoment(root, state.version);
    const words = renderCaption(root, state, outline.deals[state.table.round - 1], review);
    // A large hand on a small screen scrolls.
    root.querySelector(".held.is-hinted")?.scrollIntoView({ block: "nearest" });
    return words;
  }

  function renderControls() {
    const position = player.position();
    timeline.show(position);
    part(root, "board").setAttribute("aria-busy", String(position !== state.version));
    const spent = {
      first: position === outline.deals[0],
      previous: position === outline.deals[0],
      next: position === outline.last,
      last: position === outline.last,
      "previous-moment": !momentTowards(-1),
      "next-moment": !momentTowards(1),
    };
    for (const [name, isSpent] of Object.entries(spent)) {
      part(root, name).setAttribute("aria-disabled", String(isSpent));
    }
    const button = part(root, "play");
    const playing = player.isPlaying();
    button.title = playing ? pgettext("a replay", "Pause") : pgettext("a replay", "Play");
    button.setAttribute("aria-label", button.title);
    redraw(button, playing, () => [icon(playing ? "pause" : "play")]);
  }

  /** @param {number} direction */
  function momentTowards(direction) {
    const beyond = momentsOf(review).filter(
      ({ position }) => Math.sign(position - player.position()) === direction,
    );
    return beyond.at(direction > 0 ? 0 : -1);
  }

  /** @param {number} direction */
  function stepMoment(direction) {
    const moment = momentTowards(direction);
    if (moment) visit(moment.position);
    else if (review) messages.show(gettext("There is no mistake that way."));
  }

  /** @param {number} position */
  function visit(position) {
    panel.close();
    player.goTo(position);
  }

  /** @param {Review} result */
  function showReview(result) {
    review = result;
    renderReport(root, state, outline, result);
    timeline.chart(result);
    for (const name of ["previous-moment", "next-moment"]) {
      part(root, name).hidden = momentsOf(result).length === 0;
    }
    renderControls();
    annotate();
    if (!reviewStatus?.review) messages.announce(gettext("Your review is ready."));
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    first: () => player.step(-Infinity),
    previous: () => player.step(-1),
    play: player.toggle,
    next: () => player.step(1),
    last: () => player.step(Infinity),
    "previous-moment": () => stepMoment(-1),
    "next-moment": () => stepMoment(1),
    copy: () => copyLink(player.position(), messages),
  };
  for (const [name, action] of Object.entries(buttons)) {
    part(root, name).addEventListener("click", action);
  }
  const rounds = /** @type {HTMLSelectElement} */ (part(root, "round"));
  rounds.addEventListener("change", () => player.goTo(Number(rounds.value)));
  followLinks(root, visit);
  enableKeys({ player, panel, stepMoment }, table.options);

  table.render(first);
  annotate();
  player.goTo(first.version);
  if (reviewStatus) enableAsking(root, reviewStatus, showReview);
}

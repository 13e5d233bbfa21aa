/** A finished match: the position wanted on one side, and all that shows it on the other. */

import { checkPastDeals } from "../fair/fair-deal.js";
import { embedded, part } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { choiceAt } from "../review/review.js";
import { withNames } from "../state/words.js";
import { TableView } from "../table/table.js";
import { renderCaption, renderProspects } from "./caption.js";
import { ReplayControls } from "./controls.js";
import { showInAddressBar } from "./links.js";
import { renderSteps } from "./panel.js";
import { Playback } from "./playback.js";
import { enableAsking, markCurrentMoment, renderReport } from "./report.js";

/** @import {Outline, Review, ReviewStatus} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

class Replay {
  /** The round on the table, once it has come. @type {State[] | null} */
  #round = null;
  /** @type {Review | null} */
  #review = null;

  /**
   * @param {State} first the state that came with the page
   * @param {Outline} outline
   * @param {ReviewStatus | null} reviewStatus null for a spectator
   */
  constructor(first, outline, reviewStatus) {
    this.outline = outline;
    this.table = new TableView(first, { onRender: checkPastDeals(first, outline.deals.length) });
    const { messages } = this.table;
    const playback = new Playback(part("controls").dataset.roundsUrl ?? "", outline, {
      onChange: () => this.controls.render(),
      onArrive: (state, round) => this.#arrive(state, round),
      onFailure: () => messages.show(gettext("That move could not be loaded. Try again.")),
    });
    /** @type {ReplayControls} */
    this.controls = new ReplayControls(this.table, outline, playback);
    this.table.render(first);
    this.#annotate();
    playback.goTo(first.version);
    if (!reviewStatus) return;
    enableAsking(reviewStatus, (review) => {
      this.#review = review;
      renderReport(this.table.state, outline, review);
      this.controls.showReview(review);
      this.#annotate();
      if (!reviewStatus.review) messages.announce(gettext("Your review is ready."));
    });
  }

  /** @type {(state: State, round: State[]) => void} */
  #arrive(state, round) {
    const { table } = this;
    const distance = state.version - table.state.version;
    this.#round = round;
    table.goTo(state);
    part("board").setAttribute("aria-busy", "false");
    const { step, advice } = this.#annotate();
    if (distance === 0) return;
    // The caption says what the table would put in a note, and never outlasts its move.
    table.messages.dismiss();
    if (distance !== 1) table.messages.announce(step, { alone: true });
    if (advice) table.messages.announce(advice);
    showInAddressBar(state.version);
    document.querySelector('.moments [aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  }

  /** Draw all that goes with the position on the table. */
  #annotate() {
    const { state, highlight } = this.table;
    const review = this.#review;
    highlight(choiceAt(review, state.version)?.better?.move ?? null);
    if (this.#round) renderSteps(this.#round, state.version, review);
    renderProspects(state, review);
    markCurrentMoment(state.version);
    const words = renderCaption(state, this.outline.deals[state.table.round - 1], review);
    // A large hand on a small screen scrolls.
    document.querySelector(".held.is-hinted")?.scrollIntoView({ block: "nearest" });
    return words;
  }
}

new Replay(withNames(embedded("state")), embedded("outline"), embedded("review-status"));

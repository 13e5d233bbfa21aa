/** The replay's buttons and keys. `games/replay/keys.html` lists the keys for players. */

import { icon, onPress, part, redraw } from "../lib/dom.js";
import { gettext, pgettext } from "../lib/i18n.js";
import { momentsOf } from "../review/review.js";
import { enableShortcuts, isForTheTable } from "../table/table.js";
import { copyLink, followLinks } from "./links.js";
import { createPanel } from "./panel.js";
import { Timeline } from "./timeline.js";

/** @import {Judgement, Outline, Review} from "../review/review.js" */
/** @import {TableView} from "../table/table.js" */
/** @import {Playback} from "./playback.js" */

export class ReplayControls {
  /** The choices that had a better move, once there is a review. @type {Judgement[] | null} */
  #moments = null;

  /**
   * @param {TableView} table
   * @param {Outline} outline
   * @param {Playback} playback
   */
  constructor(table, outline, playback) {
    const { messages } = table;
    this.table = table;
    this.outline = outline;
    this.playback = playback;
    this.timeline = new Timeline(outline, playback.goTo);
    this.panel = createPanel();
    const actions = {
      first: () => playback.step(-Infinity),
      previous: () => playback.step(-1),
      play: playback.toggle,
      next: () => playback.step(1),
      last: () => playback.step(Infinity),
      "previous-moment": () => this.#stepMoment(-1),
      "next-moment": () => this.#stepMoment(1),
      copy: () => copyLink(playback.position, messages.show),
    };
    onPress(actions);
    const rounds = /** @type {HTMLSelectElement} */ (part("round"));
    rounds.addEventListener("change", () => playback.goTo(Number(rounds.value)));
    followLinks((position) => this.#visit(position));
    enableKeys({
      ArrowLeft: [actions.previous, "input, select"],
      ArrowRight: [actions.next, "input, select"],
      ArrowUp: [actions.previous, "input, select, .review, .summary"],
      ArrowDown: [actions.next, "input, select, .review, .summary"],
      Home: [actions.first, "select"],
      End: [actions.last, "select"],
      " ": [actions.play, "button, select, .review, .summary"],
      Escape: [this.panel.close, "select"],
    });
    enableShortcuts({
      k: actions.play,
      "[": playback.previousRound,
      "]": playback.nextRound,
      b: actions["previous-moment"],
      n: actions["next-moment"],
      r: () => this.panel.open("review"),
    });
  }

  render() {
    const { state } = this.table;
    const { position, isPlaying } = this.playback;
    this.timeline.show(position);
    part("board").setAttribute("aria-busy", String(position !== state.version));
    const spent = {
      first: position === this.outline.deals[0],
      previous: position === this.outline.deals[0],
      next: position === this.outline.last,
      last: position === this.outline.last,
      "previous-moment": !this.#momentTowards(-1),
      "next-moment": !this.#momentTowards(1),
    };
    for (const [name, isSpent] of Object.entries(spent)) {
      part(name).setAttribute("aria-disabled", String(isSpent));
    }
    const button = part("play");
    button.title = isPlaying ? pgettext("a replay", "Pause") : pgettext("a replay", "Play");
    button.setAttribute("aria-label", button.title);
    redraw(button, isPlaying, () => [icon(isPlaying ? "pause" : "play")]);
  }

  /** @param {Review} review */
  showReview(review) {
    this.#moments = momentsOf(review);
    this.timeline.chart(review);
    for (const name of ["previous-moment", "next-moment"]) {
      part(name).hidden = this.#moments.length === 0;
    }
    this.render();
  }

  /** @param {number} direction */
  #momentTowards(direction) {
    const from = this.playback.position;
    const beyond = this.#moments?.filter(
      ({ position }) => Math.sign(position - from) === direction,
    );
    return beyond?.at(direction > 0 ? 0 : -1);
  }

  /** @param {number} direction */
  #stepMoment(direction) {
    const moment = this.#momentTowards(direction);
    if (moment) this.#visit(moment.position);
    else if (this.#moments) this.table.messages.show(gettext("There is no mistake that way."));
  }

  /** @param {number} position */
  #visit(position) {
    this.panel.close();
    this.playback.goTo(position);
  }
}

/**
 * Each key's action, and the controls that have a use of their own for that key.
 * @param {Record<string, [() => void, string]>} keys
 */
function enableKeys(keys) {
  document.addEventListener("keydown", (event) => {
    const [action, owners] = keys[event.key] ?? [];
    if (!action || !isForTheTable(event) || document.activeElement?.closest(owners)) return;
    event.preventDefault();
    action();
  });
}

/** The scrubber. Once there is a review, its track is the chart of winning chances. */

import { element, part, setText } from "../lib/dom.js";
import { format, gettext, percent } from "../lib/i18n.js";
import { gradeMark, momentsOf } from "../review/review.js";
import { describePosition, placeInRound } from "../review/words.js";

/** @import {Outline, Review} from "../review/review.js" */

/** A press this near to a mark means that mark, which in a long match is under a pixel wide. */
const SNAP_PX = 8;
/** Of two marks that would be closer than this, only the costlier is drawn. */
const MARK_PX = 22;

export class Timeline {
  /** @type {Review | null} */
  #review = null;
  /** The positions whose marks are drawn. @type {number[]} */
  #marked = [];

  /**
   * @param {Outline} outline
   * @param {(position: number) => void} goTo
   */
  constructor(outline, goTo) {
    const [first, ...later] = outline.deals;
    this.outline = outline;
    this.first = first;
    this.span = Math.max(1, outline.last - first);
    this.track = part("track");
    this.scrubber = /** @type {HTMLInputElement} */ (part("scrubber"));
    new ResizeObserver(() => this.#drawMarks()).observe(this.track);
    part("deals").append(...later.map((deal) => this.#put(element("i", "deal"), deal)));
    this.scrubber.addEventListener("input", () => goTo(this.scrubber.valueAsNumber));
    this.scrubber.addEventListener("click", ({ detail, x }) => detail && goTo(this.#positionAt(x)));
  }

  /** @param {number} position */
  show(position) {
    const { outline, scrubber } = this;
    this.#put(part("timeline"), position);
    scrubber.value = String(position);
    const count = describePosition(outline, position);
    const { move, moves } = placeInRound(outline, position);
    const chance = this.#review && percent(this.#review.chances[position]);
    const text = chance ? format(gettext("%(chance)s chance to win"), { chance }) : "";
    scrubber.setAttribute("aria-valuetext", text ? `${count}, ${text}` : count);
    setText(part("readout"), chance ?? String(move));
    const outOf = format(gettext("of %(last)s"), { last: moves });
    setText(part("readout-note"), chance ? gettext("to win") : outOf);
  }

  /** @param {Review} review */
  chart(review) {
    const { track, first, span } = this;
    this.#review = review;
    const points = review.chances
      .slice(first)
      .map((chance, x) => `${x},${(1 - chance).toFixed(3)}`);
    track.querySelector(".chart")?.setAttribute("viewBox", `0 0 ${span} 1`);
    track.querySelector(".chart-area")?.setAttribute("d", `M0,1 L${points.join(" ")} V1 Z`);
    track.querySelector(".chart-line")?.setAttribute("d", `M${points.join(" ")}`);
    track.querySelector(".chart-even")?.setAttribute("d", `M0,${1 - review.chances[0]} H${span}`);
    this.#drawMarks();
    part("timeline").classList.add("has-chart");
    this.scrubber.setAttribute("aria-label", gettext("Move, on the chart of your winning chances"));
  }

  /** @type {(node: HTMLElement, position: number) => HTMLElement} */
  #put(node, position) {
    node.style.setProperty("--along", String((position - this.first) / this.span));
    node.style.setProperty("--chance", String(this.#review?.chances[position] ?? 0.5));
    return node;
  }

  /** @param {number} x in the viewport */
  #positionAt(x) {
    const { left, width } = this.track.getBoundingClientRect();
    const exact = this.first + ((x - left) / width) * this.span;
    const [nearest] = this.#marked.toSorted((a, b) => Math.abs(a - exact) - Math.abs(b - exact));
    return (Math.abs(nearest - exact) * width) / this.span <= SNAP_PX ? nearest : Math.round(exact);
  }

  #drawMarks() {
    const gap = (MARK_PX * this.span) / this.track.clientWidth;
    const marks = [];
    this.#marked = [];
    for (const { grade, position } of momentsOf(this.#review).sort((a, b) => b.loss - a.loss)) {
      if (this.#marked.some((other) => Math.abs(other - position) < gap)) continue;
      this.#marked.push(position);
      marks.push(this.#put(gradeMark(grade), position));
    }
    part("chart-marks").replaceChildren(...marks);
  }
}

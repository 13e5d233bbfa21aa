/** The scrubber. Once there is a review, its track is the chart of winning chances. */

import { format, gettext } from "../i18n.js";
import { element, part, setText } from "../table/dom.js";
import { gradeMark, momentsOf } from "./grades.js";
import { describePosition, percent, placeInRound } from "./words.js";

/** @import {Judgement, Outline, Review} from "./types.js" */

/** A press this near to a mark means that mark, which in a long match is under a pixel wide. */
const SNAP_PX = 8;
/** Of two marks that would be closer than this, only the costlier is drawn. */
const MARK_PX = 22;

/**
 * @param {HTMLElement} root
 * @param {Outline} outline
 * @param {(position: number) => void} goTo
 */
export function createTimeline(root, outline, goTo) {
  const { deals, last } = outline;
  const timeline = part(root, "timeline");
  const track = part(root, "track");
  const scrubber = /** @type {HTMLInputElement} */ (part(root, "scrubber"));
  const [first] = deals;
  const span = Math.max(1, last - first);
  /** @type {Review | null} */
  let review = null;
  /** @type {Judgement[]} */
  let marked = [];

  /**
   * @param {HTMLElement} node
   * @param {number} position
   */
  function place(node, position) {
    node.style.setProperty("--along", String((position - first) / span));
    node.style.setProperty("--chance", String(review?.chances[position] ?? 0.5));
    return node;
  }

  /** @param {number} x in the viewport */
  function positionAt(x) {
    const { left, width } = track.getBoundingClientRect();
    const exact = first + ((x - left) / width) * span;
    const [nearest] = marked
      .map(({ position }) => position)
      .sort((a, b) => Math.abs(a - exact) - Math.abs(b - exact));
    return (Math.abs(nearest - exact) * width) / span <= SNAP_PX ? nearest : Math.round(exact);
  }

  /** @param {number[]} chances */
  function drawChart(chances) {
    const points = chances.slice(first).map((chance, x) => `${x},${(1 - chance).toFixed(3)}`);
    const paths = {
      area: `M0,1 L${points.join(" ")} V1 Z`,
      line: `M${points.join(" ")}`,
      even: `M0,${1 - chances[0]} H${span}`,
    };
    track.querySelector(".chart")?.setAttribute("viewBox", `0 0 ${span} 1`);
    for (const [name, path] of Object.entries(paths)) {
      track.querySelector(`.chart-${name}`)?.setAttribute("d", path);
    }
  }

  function drawMarks() {
    const gap = (MARK_PX * span) / track.clientWidth;
    marked = [];
    for (const moment of momentsOf(review).sort((a, b) => b.loss - a.loss)) {
      const hasRoom = marked.every(({ position }) => Math.abs(position - moment.position) >= gap);
      if (hasRoom) marked.push(moment);
    }
    const marks = marked.map(({ grade, position }) => place(gradeMark(grade), position));
    part(root, "chart-marks").replaceChildren(...marks);
  }

  new ResizeObserver(drawMarks).observe(track);
  part(root, "deals").append(...deals.slice(1).map((deal) => place(element("i", "deal"), deal)));
  scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
  scrubber.addEventListener("click", ({ detail, clientX }) => detail && goTo(positionAt(clientX)));

  return {
    /** @param {number} position */
    show(position) {
      place(timeline, position);
      scrubber.value = String(position);
      const count = describePosition(outline, position);
      const { move, moves } = placeInRound(outline, position);
      const chance = review && percent(review.chances[position]);
      const text = chance ? format(gettext("%(chance)s chance to win"), { chance }) : "";
      scrubber.setAttribute("aria-valuetext", text ? `${count}, ${text}` : count);
      setText(part(root, "readout"), chance ?? String(move));
      const outOf = format(gettext("of %(last)s"), { last: moves });
      setText(part(root, "readout-note"), chance ? gettext("to win") : outOf);
    },

    /** @param {Review} result */
    chart(result) {
      review = result;
      drawChart(result.chances);
      drawMarks();
      timeline.classList.add("has-chart");
      scrubber.setAttribute("aria-label", gettext("Move, on the chart of your winning chances"));
    },
  };
}

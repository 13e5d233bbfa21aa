/** The scrubber. Once there is a review, its track is the chart of winning chances. */

import { format, gettext } from "../i18n.js";
import { element, part, setText } from "../table/dom.js";
import { gradeMark, momentsOf } from "./grades.js";
import { percent } from "./words.js";

/** @import {Outline, Review} from "./types.js" */

/** A press this near to a mark means that mark, which in a long match is under a pixel wide. */
const SNAP_PX = 8;
const ROOM_FOR_MARKS = 12;

/**
 * @param {HTMLElement} root
 * @param {Outline} outline
 * @param {(position: number) => void} goTo
 */
export function createTimeline(root, { deals, last }, goTo) {
  const timeline = part(root, "timeline");
  const track = part(root, "track");
  const scrubber = /** @type {HTMLInputElement} */ (part(root, "scrubber"));
  const [first] = deals;
  const span = Math.max(1, last - first);
  /** @type {Review | null} */
  let review = null;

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
    const [nearest] = momentsOf(review)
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

  part(root, "deals").append(...deals.slice(1).map((deal) => place(element("i", "deal"), deal)));
  scrubber.addEventListener("input", () => goTo(scrubber.valueAsNumber));
  scrubber.addEventListener("click", ({ detail, clientX }) => detail && goTo(positionAt(clientX)));

  return {
    /** @param {number} position */
    show(position) {
      place(timeline, position);
      scrubber.value = String(position);
      const count = format(gettext("Move %(position)s of %(last)s"), { position, last });
      const chance = review && percent(review.chances[position]);
      const text = chance ? format(gettext("%(chance)s chance to win"), { chance }) : "";
      scrubber.setAttribute("aria-valuetext", text ? `${count}, ${text}` : count);
      setText(part(root, "readout"), chance ?? String(position));
      const outOf = format(gettext("of %(last)s"), { last });
      setText(part(root, "readout-note"), chance ? gettext("to win") : outOf);
    },

    /** @param {Review} result */
    chart(result) {
      review = result;
      drawChart(result.chances);
      const marks = momentsOf(result).map(({ grade, position }) =>
        place(gradeMark(grade), position),
      );
      part(root, "chart-marks").replaceChildren(...marks);
      timeline.classList.add("has-chart");
      timeline.classList.toggle("is-crowded", marks.length > ROOM_FOR_MARKS);
      scrubber.setAttribute("aria-label", gettext("Move, on the chart of your winning chances"));
    },
  };
}

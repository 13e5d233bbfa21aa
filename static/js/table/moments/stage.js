/** A sheet over the whole table, on which moments are shown. It takes no taps and no room. */

import { element, main, part, prefersStillness, unspoken } from "../../lib/dom.js";

/** @import {Point} from "../../lib/dom.js" */

/** Quick to leave and slow to arrive, as a tile that is slid across felt. */
export const SLIDE = "cubic-bezier(0.3, 0.6, 0.3, 1)";
export const BOUNCE = "cubic-bezier(0.2, 1.5, 0.4, 1)";

export class Stage {
  /** @type {Set<Animation>} */
  #running = new Set();
  #sheet = main().appendChild(unspoken(element("div", "stage")));

  /**
   * Animate anything, until it is done or the stage is cleared.
   * @param {Element} node
   * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
   * @param {KeyframeAnimationOptions} timing
   */
  animate(node, keyframes, timing) {
    const animation = node.animate(keyframes, { fill: "backwards", ...timing });
    const forget = () => this.#running.delete(animation);
    this.#running.add(animation);
    animation.finished.then(forget, forget);
    return animation;
  }

  /**
   * Put something on the stage for as long as its animation lasts. For someone who prefers less
   * motion it only stands there.
   * @param {HTMLElement} node
   * @param {Point} centre in the viewport
   * @param {Keyframe[]} keyframes
   * @param {KeyframeAnimationOptions} timing
   */
  show(node, { x, y }, keyframes, timing) {
    Object.assign(node.style, { left: `${x}px`, top: `${y}px` });
    this.#sheet.append(node);
    const animation = prefersStillness()
      ? this.animate(node, { opacity: [1, 1] }, { duration: timing.duration })
      : this.animate(node, keyframes, { fill: "both", ...timing });
    const remove = () => node.remove();
    animation.finished.then(remove, remove);
    return animation;
  }

  clear() {
    for (const animation of this.#running) animation.cancel();
  }
}

/** The transform that carries something from one point to another. @type {(from: Point, to: Point) => string} */
export const travel = (from, to) => `translate(${to.x - from.x}px, ${to.y - from.y}px)`;

/**
 * The nearest point that is well inside the board.
 * @param {Point} point
 * @param {number} margin
 */
export function onBoard({ x, y }, margin) {
  const { left, top, right, bottom } = part("board").getBoundingClientRect();
  return {
    x: Math.max(left + margin, Math.min(x, right - margin)),
    y: Math.max(top + margin, Math.min(y, bottom - margin)),
  };
}

/** @type {(low: number, high: number) => number} */
export const between = (low, high) => low + Math.random() * (high - low);

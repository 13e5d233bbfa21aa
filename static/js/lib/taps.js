/** Nothing that has just appeared under a finger may take a tap, which was meant for something else. */

/** The side of the smallest control that a finger can hit, in pixels. */
export const TOUCH_TARGET = 44;
const UNTOUCHABLE_MS = 450;
const CONTROLS = "a[href], button";

/**
 * Let taps pass an element by for a moment. Keys still reach it.
 * @param {Element} node
 * @param {number} [milliseconds]
 */
export function holdOffTaps(node, milliseconds = UNTOUCHABLE_MS) {
  node.animate({ pointerEvents: ["none", "none"] }, milliseconds);
}

/**
 * Call before changing part of a page, and call what it returns afterwards. That holds taps off
 * each control that has appeared, or has moved to where it was not.
 * @param {Element} root
 */
export function watchControls(root) {
  const before = new Map(controlsIn(root).map(({ key, box }) => [key, box]));
  return () => {
    for (const { node, key, box } of controlsIn(root)) {
      const was = before.get(key);
      if (!was || !holdsCentreOf(was, box)) holdOffTaps(node);
    }
  };
}

/** @param {Element} root */
function controlsIn(root) {
  return (
    [...root.querySelectorAll(CONTROLS)]
      // A control with an id is the same one when htmx replaces it.
      .map((node) => ({ node, key: node.id || node, box: node.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0)
  );
}

/**
 * @param {DOMRect} outer
 * @param {DOMRect} inner
 */
function holdsCentreOf({ left, right, top, bottom }, inner) {
  const [x, y] = [inner.x + inner.width / 2, inner.y + inner.height / 2];
  return x >= left && x <= right && y >= top && y <= bottom;
}

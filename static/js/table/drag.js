/** Dragging a tile: along the hand or to its other row, or on to an end to play it. */

import { centreOf } from "./dom.js";

/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Selection} from "./selection.js" */
/** @import {Point} from "./types.js" */

/** A press that travels further than this is a drag, and can no longer be a tap. */
const SLOP = 9;
/** How near an end a tile must be dropped. A swipe that stops anywhere else plays nothing. */
const REACH = 64;

/** @param {{hand: Hand, board: Board, selection: Selection}} parts */
export function enableDragging({ hand, board, selection }) {
  /** @type {{tile: string, button: HTMLElement, pointer: number, start: Point} | null} */
  let press = null;
  let dragged = false;

  /**
   * The place that a tile dropped here is meant for: null opens the line, undefined is nowhere.
   * @param {PointerEvent} event
   */
  function placeAt(event) {
    if (!contains(board.element, event)) return undefined;
    const byMouse = event.pointerType === "mouse";
    const ends = [...board.element.querySelectorAll("button.end")];
    if (ends.length === 0) {
      const reach = board.element.clientHeight / 3;
      return byMouse || distance(centreOf(board.element), event) < reach ? null : undefined;
    }
    const targets = board.targets();
    const end =
      nearest(targets, event, REACH) ??
      nearest(ends, event, REACH) ??
      (byMouse ? nearest(targets, event, Infinity) : undefined);
    return end?.getAttribute("data-end") ?? undefined;
  }

  /**
   * Where in the hand a point is: on a tile, or else past the last of a row.
   * @param {Point} point
   * @returns {{row: "plan" | "rest", index: number} | null}
   */
  function slotAt(point) {
    if (!contains(hand.tray, point)) return null;
    const row = point.y < hand.rowNodes.plan.getBoundingClientRect().bottom ? "plan" : "rest";
    const index = hand.rows()[row].findIndex((held) => contains(hand.buttonOf(held), point));
    return { row, index: index < 0 ? Infinity : index };
  }

  /** @param {string | null | undefined} place */
  function aimAt(place) {
    for (const end of board.element.querySelectorAll("button.end")) {
      end.classList.toggle("is-aimed", end.getAttribute("data-end") === place);
    }
  }

  /** @param {PointerEvent} event */
  function follow(event) {
    if (event.pointerId !== press?.pointer) return;
    const { tile, button, start } = press;
    if (!dragged && distance(start, event) < SLOP) return;
    if (!dragged) {
      dragged = true;
      button.classList.add("is-dragged");
      selection.lift(tile);
    }
    const slot = slotAt(event);
    const over = slot && hand.rows()[slot.row][slot.index];
    // A change of row waits for the drop, as it may move both rows from under the finger.
    if (over && over !== tile && slot.row === hand.rowOf(tile))
      hand.move(tile, slot.row, slot.index);
    const home = centreOf(button);
    button.style.setProperty("--drag", `${event.x - home.x}px ${event.y - home.y}px`);
    aimAt(placeAt(event));
  }

  /** @param {PointerEvent} event */
  function release(event) {
    if (event.pointerId !== press?.pointer) return;
    const { tile, button } = press;
    press = null;
    if (!dragged) return;
    const dropped = event.type === "pointerup" && button.isConnected;
    const place = dropped ? placeAt(event) : undefined;
    if (place !== undefined) selection.chooseEnd(place, tile);
    const slot = dropped ? slotAt(event) : null;
    if (slot && slot.row !== hand.rowOf(tile)) hand.move(tile, slot.row, slot.index);
    if (!selection.marks().staged) selection.clear();
    button.classList.remove("is-dragged");
    aimAt(undefined);
  }

  hand.tray.addEventListener("pointerdown", (event) => {
    const button = event.target instanceof Element ? event.target.closest(".held") : null;
    if (press || event.button !== 0 || !(button instanceof HTMLElement)) return;
    const start = { x: event.x, y: event.y };
    press = { tile: button.dataset.held ?? "", button, pointer: event.pointerId, start };
    dragged = false;
  });
  // The click that follows a drag is not a tap. One from a key has no count of presses.
  hand.tray.addEventListener(
    "click",
    (event) => dragged && event.detail > 0 && event.stopPropagation(),
    true,
  );
  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerup", release);
  document.addEventListener("pointercancel", release);
}

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/**
 * @param {Element | undefined} node
 * @param {Point} point
 */
function contains(node, { x, y }) {
  const box = node?.getBoundingClientRect();
  return Boolean(box && x >= box.left && x <= box.right && y >= box.top && y <= box.bottom);
}

/**
 * @param {Element[]} nodes
 * @param {Point} point
 * @param {number} reach
 * @returns {Element | undefined}
 */
function nearest(nodes, point, reach) {
  /** @param {Element} node */
  const gap = (node) => distance(centreOf(node), point);
  return nodes.filter((node) => gap(node) <= reach).sort((a, b) => gap(a) - gap(b))[0];
}

/** Dragging a tile: along the hand or to its other row, or on to an end to play it. */

import { centreOf } from "../../lib/dom.js";
import { listen } from "../../lib/lifetime.js";

/** @import {BoardView} from "../../boards/view.js" */
/** @import {Point} from "../../lib/dom.js" */
/** @import {Hand, RowName} from "../hand/hand.js" */
/** @import {TileSelection} from "./selection.js" */

/** A press that travels further than this is a drag, and can no longer be a tap. */
const SLOP = 9;
/** How near an end a tile must be dropped. A swipe that stops anywhere else plays nothing. */
const REACH = 64;

export class Drag {
  /** @type {{tile: string, button: HTMLElement, pointer: number, start: Point} | null} */
  #press = null;
  #hasMoved = false;

  /** @param {{hand: Hand, board: BoardView, selection: TileSelection}} parts */
  constructor(parts) {
    this.parts = parts;
    const { tray } = parts.hand;
    tray.addEventListener("pointerdown", (event) => this.#begin(event));
    // The click that follows a drag is not a tap. One from a key has no count of presses.
    tray.addEventListener(
      "click",
      (event) => this.#hasMoved && event.detail > 0 && event.stopPropagation(),
      true,
    );
    listen(document, "pointermove", (event) => this.#follow(event));
    listen(document, "pointerup", (event) => this.#release(event));
    listen(document, "pointercancel", (event) => this.#release(event));
  }

  /** @param {PointerEvent} event */
  #begin({ target, button: pressed, pointerId, x, y }) {
    const button = target instanceof Element ? target.closest("button") : null;
    if (this.#press || pressed !== 0 || !button?.dataset.held) return;
    this.#press = { tile: button.dataset.held, button, pointer: pointerId, start: { x, y } };
    this.#hasMoved = false;
  }

  /** @param {PointerEvent} event */
  #follow(event) {
    if (event.pointerId !== this.#press?.pointer) return;
    const { hand, board, selection } = this.parts;
    const { tile, button, start } = this.#press;
    if (!this.#hasMoved) {
      if (distance(start, event) < SLOP) return;
      this.#hasMoved = true;
      button.classList.add("is-dragged");
      selection.lift(tile);
    }
    const slot = slotAt(hand, event);
    const over = slot && hand.rows()[slot.row][slot.index];
    // A change of row waits for the drop, as it may move both rows from under the finger.
    if (over && over !== tile && slot.row === hand.rowOf(tile))
      hand.move(tile, slot.row, slot.index);
    const home = centreOf(button);
    button.style.setProperty("--drag", `${event.x - home.x}px ${event.y - home.y}px`);
    board.ends.aimAt(placeAt(board, event));
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (event.pointerId !== this.#press?.pointer) return;
    const { hand, board, selection } = this.parts;
    const { tile, button } = this.#press;
    this.#press = null;
    if (!this.#hasMoved) return;
    const dropped = event.type === "pointerup" && button.isConnected;
    const place = dropped ? placeAt(board, event) : undefined;
    if (place !== undefined) selection.chooseEnd(place, tile);
    const slot = dropped ? slotAt(hand, event) : null;
    if (slot && slot.row !== hand.rowOf(tile)) hand.move(tile, slot.row, slot.index);
    if (!selection.marks.staged) selection.clear();
    button.classList.remove("is-dragged");
    board.ends.aimAt();
  }
}

/**
 * The place that a tile dropped here is meant for: null for a first tile, undefined for nowhere.
 * @param {BoardView} board
 * @param {PointerEvent} event
 */
function placeAt({ element, ends }, event) {
  if (!contains(element, event)) return undefined;
  const byMouse = event.pointerType === "mouse";
  if (ends.all().length === 0) {
    const reach = element.clientHeight / 3;
    return byMouse || distance(centreOf(element), event) < reach ? null : undefined;
  }
  const end =
    nearest(ends.targets(), event, REACH) ??
    nearest(ends.all(), event, REACH) ??
    (byMouse ? nearest(ends.targets(), event, Infinity) : undefined);
  return end?.getAttribute("data-end") ?? undefined;
}

/**
 * Where in the hand a point is: on a tile, or else past the last of a row.
 * @type {(hand: Hand, point: Point) => {row: RowName, index: number} | null}
 */
function slotAt({ tray, buttons, rows }, point) {
  if (!contains(tray, point)) return null;
  const row = point.y < buttons.rows.plan.getBoundingClientRect().bottom ? "plan" : "rest";
  const index = rows()[row].findIndex((held) => contains(buttons.of(held), point));
  return { row, index: index < 0 ? Infinity : index };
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

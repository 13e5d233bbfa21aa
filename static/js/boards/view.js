/** Any kind of board on the page: a node for each tile, and a button for each end. */

import { centreOf, createButton, part } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { onResize } from "../lib/lifetime.js";
import { isColoured } from "../state/queries.js";
import { createLaidTile, markOvershoot, putAt } from "../tiles/placing.js";
import { boardOf, describeEnd } from "./boards.js";

/** @import {State} from "../state/types.js" */
/** @import {PlacedTile, Scene} from "../tiles/placing.js" */

/** @typedef {{node: HTMLElement, placed: PlacedTile, unit: number}} NewestTile */

export class BoardView {
  /** The board's proportions, and the size of the window when it took them. */
  #shape = { aspect: 1, width: 0, height: 0 };

  /** @param {State} first */
  constructor(first) {
    this.state = first;
    this.element = part("board");
    this.tiles = new LaidTiles();
    this.ends = new Ends(this.element);
    this.drawRest = boardOf(first.table).mount?.();
    onResize([this.element], () => this.show(this.state));
  }

  /** @param {State} state */
  show(state) {
    this.state = state;
    const scene = this.#fit();
    this.element.style.setProperty("--unit", `${scene.unit}px`);
    this.element.classList.toggle("is-empty", scene.ends.length === 0);
    this.tiles.show(state, scene);
    this.ends.show(state, scene);
    this.drawRest?.(state, scene);
  }

  /**
   * The tiles keep their shape while a growing hand, a summary or a phone's address bar squeezes
   * the board, and take a new one only from a real change of window.
   */
  #fit() {
    const { table, seat, rules } = this.state;
    const space = { width: this.element.clientWidth || 1, height: this.element.clientHeight || 1 };
    const { innerWidth: width, innerHeight: height } = window;
    const resized = width !== this.#shape.width || Math.abs(height / this.#shape.height - 1) > 0.2;
    if (resized || table.laid.length <= 1) {
      this.#shape = { aspect: space.width / space.height, width, height };
    }
    const style = getComputedStyle(this.element);
    return boardOf(table).layOut(table, space, {
      aspect: this.#shape.aspect,
      seat,
      highest: rules.highest_half,
      smallest: Number(style.getPropertyValue("--smallest-half")),
      text: parseFloat(style.fontSize),
    });
  }
}

class LaidTiles {
  /** @type {Map<string, HTMLElement>} */
  #nodes = new Map();
  /** @type {NewestTile | null} */
  newest = null;

  /** @type {(state: State, scene: Scene) => void} */
  show(state, scene) {
    const newest = state.table.laid.at(-1)?.tile;
    const unused = this.#nodes;
    this.#nodes = new Map();
    this.newest = null;
    for (const placed of scene.tiles) {
      const key = [state.table.round, placed.faces, placed.upright].join();
      const node = unused.get(key) ?? createLaidTile(placed, isColoured(state));
      this.#nodes.set(key, node);
      putAt(node, placed, scene.unit);
      node.classList.toggle("is-last", placed.tile === newest);
      if (placed.tile === newest) this.newest = { node, placed, unit: scene.unit };
      if (unused.delete(key)) continue;
      node.dataset.laid = placed.tile;
      part("laid").append(node);
    }
    for (const node of unused.values()) node.remove();
  }

  /** Where a tile lies, for one that has to go back to the hand. @param {string} tile */
  positionOf(tile) {
    const node = [...this.#nodes.values()].find((laid) => laid.dataset.laid === tile);
    return node ? centreOf(node) : null;
  }
}

class Ends {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();

  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
  }

  all = () => [...this.#buttons.values()];
  /** Those that the selected tile may go on. */
  targets = () => this.all().filter((end) => end.classList.contains("is-target"));

  /** @type {(state: State, scene: Scene) => void} */
  show(state, scene) {
    for (const [place, button] of this.#buttons) {
      if (place in state.table.ends) continue;
      button.remove();
      this.#buttons.delete(place);
    }
    for (const end of scene.ends) {
      const button = this.#buttons.get(end.place) ?? createButton("end");
      this.#buttons.set(end.place, button);
      button.dataset.end = end.place;
      button.style.translate = `${end.x}px ${end.y}px`;
      button.setAttribute("aria-label", describeEnd(state, end.place));
      boardOf(state.table).drawEnd(button, end, state);
      if (!button.isConnected) part("ends").append(button);
    }
  }

  /**
   * @param {object} marks
   * @param {(string | null)[]} marks.targets
   * @param {Record<string, number | undefined>} marks.overshoots points that would not count, by end
   * @param {string | null} marks.chosen
   * @param {string | null} marks.hinted
   */
  mark({ targets, overshoots, chosen, hinted }) {
    this.board.classList.toggle("is-choosing", targets.length > 0);
    for (const [place, button] of this.#buttons) {
      button.classList.toggle("is-target", targets.includes(place));
      button.classList.toggle("is-chosen", place === chosen);
      button.classList.toggle("is-hinted", place === hinted);
      markOvershoot(button, overshoots[place]);
      const offer = overshoots[place] ? gettext("Play here, and overshoot") : gettext("Play here");
      if (targets.includes(place)) button.setAttribute("aria-description", offer);
      else button.removeAttribute("aria-description");
    }
  }

  /** Light the end that a dragged tile is over. @param {string | null} [aimed] */
  aimAt(aimed) {
    for (const [place, button] of this.#buttons)
      button.classList.toggle("is-aimed", place === aimed);
  }
}

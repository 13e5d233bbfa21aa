/** The viewer's tiles: a toolbar of buttons, in the player's own order. */

import { boardOf } from "../../boards/boards.js";
import { centreOf, createButton, part, prefersStillness, redraw } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { listen, onResize } from "../../lib/lifetime.js";
import { isColoured, movesOf } from "../../state/queries.js";
import { markOvershoot } from "../../tiles/placing.js";
import { createTile } from "../../tiles/tile.js";
import {
  facesOf,
  loadArrangement,
  rowsOf,
  saveArrangement,
  sorted,
  withFlip,
  withMove,
} from "./arrangement.js";
import { sizeHand } from "./size.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Arrangement} from "./arrangement.js" */

/** @typedef {"plan" | "rest"} RowName */

export class Hand {
  /** @type {number | null} */
  #version = null;
  #isPlanOffered = false;

  /**
   * @param {State} first
   * @param {boolean} mayPlan whether there is an upper row, for planning
   */
  constructor(first, mayPlan) {
    this.state = first;
    this.mayPlan = mayPlan;
    this.arrangement = loadArrangement(first);
    this.tray = part("tray");
    this.buttons = new HeldButtons();
    listen(window, "resize", this.resize);
    // Fitting the hand resizes the board, which must not happen inside the observer's own callback.
    onResize([part("board"), this.tray], () => requestAnimationFrame(this.resize));
  }

  rows = () =>
    rowsOf(this.state.hand, this.mayPlan ? this.arrangement : { ...this.arrangement, planned: [] });
  tiles = () => Object.values(this.rows()).flat();
  /** @type {(tile: string) => RowName} */
  rowOf = (tile) => (this.rows().plan.includes(tile) ? "plan" : "rest");
  /** A tile's numbers, the way round that it lies. @param {string} tile */
  nameOf = (tile) => facesOf(tile, this.arrangement).join("-");
  focused = () => this.tiles().find((tile) => this.buttons.of(tile) === document.activeElement);
  /** @param {string} [tile] */
  focus = (tile = this.buttons.stop) => this.buttons.of(tile)?.focus();
  resize = () => sizeHand();

  /**
   * @param {State} state
   * @param {(tile: string) => Point | null} sourceOf where a new tile comes from
   */
  render(state, sourceOf) {
    if (state.table.round !== this.state.table.round) this.arrangement = loadArrangement(state);
    this.state = state;
    this.#arrange(sourceOf);
    const first = this.tiles().find((tile) => movesOf(state, tile).length > 0);
    if (first && state.version !== this.#version && !this.focused()) this.buttons.setStop(first);
    this.#version = state.version;
  }

  /** @param {{selected: string | null, hinted: string | null}} marks */
  mark({ selected, hinted }) {
    for (const tile of this.tiles()) {
      this.buttons.of(tile)?.setAttribute("aria-pressed", String(tile === selected));
      this.buttons.of(tile)?.classList.toggle("is-hinted", tile === hinted);
    }
    const button = hinted && this.buttons.of(hinted);
    if (!button) return;
    if (!this.focused()) this.buttons.setStop(hinted);
    if (this.tray.classList.contains("scrolls")) button.scrollIntoView({ block: "nearest" });
  }

  /** Where a held tile is, for its flight to the board. @param {string} tile */
  takeoffOf(tile) {
    const face = this.buttons.of(tile)?.firstElementChild;
    return face ? { ...centreOf(face), unit: Math.min(face.clientWidth, face.clientHeight) } : null;
  }

  /** Whether the upper row shows even while it is empty. @param {boolean} isOffered */
  offerPlan(isOffered) {
    this.#isPlanOffered = isOffered;
    this.#arrange();
  }

  /**
   * @param {string} tile
   * @param {RowName} row
   * @param {number} index within that row
   */
  move(tile, row, index) {
    const start = boardOf(this.state.table).planStart?.(this.state);
    this.#rearrange(withMove(this.arrangement, this.tiles(), { tile, row, index }, start));
  }

  /** @param {string} tile */
  flip = (tile) => this.#rearrange(withFlip(this.arrangement, tile));

  /** A plan is left as it lies. @returns {string} what was done */
  sort() {
    const { plan, rest } = this.rows();
    const next = sorted(rest);
    this.#rearrange({ ...this.arrangement, tiles: [...plan, ...next.tiles] });
    return next.byWeight ? gettext("Sorted by weight.") : gettext("Sorted by number.");
  }

  /** @param {Arrangement} next */
  #rearrange(next) {
    this.arrangement = next;
    saveArrangement(this.state, next);
    this.#arrange();
  }

  /**
   * Bring the buttons into line with the hand, and slide each from where it was.
   * @param {(tile: string) => Point | null} [sourceOf]
   */
  #arrange(sourceOf = () => null) {
    const { buttons } = this;
    const [rows, tiles] = [this.rows(), this.tiles()];
    const hadFocus = this.focused();
    const before = tiles.map((tile) => buttons.centreOf(tile) ?? sourceOf(tile));
    buttons.show(this.state, rows, this.arrangement);
    buttons.rows.plan.hidden = !this.#isPlanOffered && rows.plan.length === 0;
    // Moving a node takes the focus from it.
    if (hadFocus) this.focus(hadFocus);
    this.resize();
    if (prefersStillness()) return;
    const after = tiles.map((tile) => buttons.centreOf(tile));
    for (const [index, tile] of tiles.entries()) {
      slide(buttons.of(tile)?.firstElementChild, before[index], after[index]);
    }
  }
}

/** A button for each tile, in its row. */
class HeldButtons {
  /** @type {Map<string, HTMLButtonElement>} */
  #buttons = new Map();
  /** The one tile that Tab stops on. */
  stop = "";

  constructor() {
    this.rows = { plan: part("plan-row"), rest: part("rest-row") };
  }

  /** @param {string} tile */
  of = (tile) => this.#buttons.get(tile);

  /** @param {string} tile */
  centreOf(tile) {
    const button = this.of(tile);
    return button ? centreOf(button) : null;
  }

  /** @param {string} tile */
  setStop(tile) {
    this.stop = tile;
    for (const [held, button] of this.#buttons) button.tabIndex = held === tile ? 0 : -1;
  }

  /** @type {(state: State, rows: Record<RowName, string[]>, arrangement: Arrangement) => void} */
  show(state, rows, arrangement) {
    const tiles = [...rows.plan, ...rows.rest];
    const held = [...this.rows.plan.children, ...this.rows.rest.children];
    const stopIndex = held.findIndex((button) => button.getAttribute("data-held") === this.stop);
    for (const [tile, button] of this.#buttons) {
      if (tiles.includes(tile)) continue;
      button.remove();
      this.#buttons.delete(tile);
    }
    for (const row of /** @type {const} */ (["plan", "rest"])) {
      const { children } = this.rows[row];
      for (const [index, tile] of rows[row].entries()) {
        const button = this.#draw(state, tile, facesOf(tile, arrangement), row === "rest");
        if (children[index] !== button)
          this.rows[row].insertBefore(button, children[index] ?? null);
      }
    }
    const neighbour = tiles[Math.max(0, Math.min(stopIndex, tiles.length - 1))];
    this.setStop(tiles.includes(this.stop) ? this.stop : neighbour);
  }

  /** @type {(state: State, tile: string, faces: [number, number], upright: boolean) => Element} */
  #draw(state, tile, faces, upright) {
    const button = this.of(tile) ?? createButton("held");
    this.#buttons.set(tile, button);
    button.dataset.held = tile;
    button.onfocus = () => this.setStop(tile);
    const coloured = isColoured(state);
    redraw(button, [faces, upright], () => [createTile(faces, { upright, coloured })]);
    const moves = movesOf(state, tile);
    button.classList.toggle("is-playable", moves.length > 0);
    // Where only some of a tile's moves overshoot, it is their ends that say so.
    const lost = moves.map((move) => state.overshooting[move] ?? 0);
    const overshoot = moves.length > 0 ? Math.min(...lost) : 0;
    markOvershoot(button, overshoot);
    let name = moves.length > 0 ? gettext("%(tile)s, playable") : "%(tile)s";
    if (overshoot) name = gettext("%(tile)s, playable, but overshoots");
    button.setAttribute("aria-label", format(name, { tile: faces.join("-") }));
    return button;
  }
}

/** @type {(face: Element | null | undefined, from: Point | null, to: Point | null) => void} */
function slide(face, from, to) {
  if (!face || !from || !to) return;
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  const distance = Math.hypot(dx, dy);
  if (distance < 1 || face.closest(".is-dragged")) return;
  face.animate([{ transform: `translate(${dx}px, ${dy}px)` }, { transform: "none" }], {
    duration: distance > 150 ? 380 : 180,
    easing: "cubic-bezier(0.3, 0.6, 0.3, 1)",
  });
}

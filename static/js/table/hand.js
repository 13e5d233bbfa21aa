/** The viewer's tiles: a toolbar of buttons, in the player's own order. */

import { format, gettext } from "../i18n.js";
import { createTile, halvesOf } from "../tile.js";
import { centreOf, element, part, prefersStillness } from "./dom.js";
import { fitHand, inOrder, moved, sorted } from "./hand-layout.js";
import { loadOrder, saveOrder } from "./hand-order.js";
import { movesOf } from "./moves.js";
import { isColoured } from "./rules.js";

/** @import {Point, State} from "./types.js" */

/** @typedef {ReturnType<typeof createHand>} Hand */

/**
 * @param {HTMLElement} root
 * @param {(tile: string, byKeyboard: boolean) => void} onTile
 */
export function createHand(root, onTile) {
  const tray = part(root, "tray");
  const hand = part(root, "hand");
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  /** @type {State | null} */
  let shown = null;
  /** @type {unknown[]} */
  let order = [];
  /** The one tile that Tab stops on. */
  let stop = "";
  let half = 0;

  const tiles = () => inOrder(shown?.hand ?? [], order);

  /** @param {string} tile */
  function createButton(tile) {
    const coloured = shown !== null && isColoured(shown);
    const face = createTile(halvesOf(tile), { upright: true, coloured });
    const button = element("button", "held", face);
    button.type = "button";
    button.dataset.held = tile;
    // A click with no count of presses came from a key or a screen reader.
    button.addEventListener("click", (event) => onTile(tile, event.detail === 0));
    button.addEventListener("focus", () => setStop(tile));
    buttons.set(tile, button);
    return button;
  }

  /** @param {string} tile */
  function setStop(tile) {
    stop = tile;
    for (const [held, button] of buttons) button.tabIndex = held === tile ? 0 : -1;
  }

  function resize() {
    const style = getComputedStyle(tray);
    const padding = parseFloat(style.paddingTop) + parseFloat(style.paddingBottom);
    const room = { width: tray.clientWidth, height: parseFloat(style.maxHeight) - padding };
    const fit = fitHand(buttons.size, room, Number(style.getPropertyValue("--largest-half")));
    half = fit.half;
    hand.style.setProperty("--half", `${fit.half}px`);
    hand.style.setProperty("--cell-width", `${fit.width}px`);
    hand.style.setProperty("--cell-height", `${fit.height}px`);
    hand.style.setProperty("--columns", String(fit.columns));
    tray.classList.toggle("scrolls", !fit.fits);
  }

  /**
   * Bring the buttons into line with the hand, and slide each from where it was.
   * @param {(tile: string) => Point | null} sourceOf where a new tile comes from
   */
  function arrange(sourceOf) {
    const focused = document.activeElement;
    const wanted = tiles();
    const before = wanted.map((tile) => {
      const button = buttons.get(tile);
      return button ? centreOf(button) : sourceOf(tile);
    });
    const stopIndex = [...hand.children].findIndex(
      (child) => child.getAttribute("data-held") === stop,
    );
    for (const [tile, button] of buttons) {
      if (wanted.includes(tile)) continue;
      button.remove();
      buttons.delete(tile);
    }
    wanted.forEach((tile, index) => {
      const button = buttons.get(tile) ?? createButton(tile);
      if (hand.children[index] !== button) hand.insertBefore(button, hand.children[index] ?? null);
    });
    const neighbour = wanted[Math.max(0, Math.min(stopIndex, wanted.length - 1))];
    setStop(buttons.has(stop) ? stop : neighbour);
    // Moving a node takes the focus from it.
    if (focused instanceof HTMLElement && hand.contains(focused)) focused.focus();
    resize();
    if (prefersStillness()) return;
    const after = [...hand.children].map(centreOf);
    before.forEach((from, index) => {
      if (from) slide(hand.children[index].children[0], from, after[index]);
    });
  }

  /** @param {string[]} next */
  function reorder(next) {
    order = next;
    if (shown) saveOrder(shown, next);
    arrange(() => null);
  }

  window.addEventListener("resize", resize);

  return {
    tiles,
    tray,
    /** @param {string} tile */
    buttonOf: (tile) => buttons.get(tile),

    /**
     * @param {State} state
     * @param {(tile: string) => Point | null} sourceOf
     */
    render(state, sourceOf) {
      if (state.table.round !== shown?.table.round) order = loadOrder(state);
      const newPosition = state.version !== shown?.version;
      shown = state;
      arrange(sourceOf);

      for (const [tile, button] of buttons) {
        const playable = movesOf(state, tile).length > 0;
        button.classList.toggle("is-playable", playable);
        const name = playable ? format(gettext("%(tile)s, playable"), { tile }) : tile;
        button.setAttribute("aria-label", name);
      }
      const first = tiles().find((tile) => movesOf(state, tile).length > 0);
      if (first && newPosition && !hand.contains(document.activeElement)) setStop(first);
    },

    /** @param {{selected: string | null, hinted: string | null}} marks */
    mark({ selected, hinted }) {
      for (const [tile, button] of buttons) {
        button.setAttribute("aria-pressed", String(tile === selected));
        button.classList.toggle("is-hinted", tile === hinted);
      }
      if (hinted && buttons.has(hinted) && !hand.contains(document.activeElement)) setStop(hinted);
    },

    /** Where a held tile is, for its flight to the table. @param {string} tile */
    originOf(tile) {
      const face = buttons.get(tile)?.firstElementChild;
      return face ? { ...centreOf(face), unit: half } : null;
    },

    /** @param {string} [tile] */
    focus: (tile = stop) => buttons.get(tile)?.focus(),

    /**
     * @param {string} tile
     * @param {number} index
     */
    move: (tile, index) => reorder(moved(tiles(), tile, index)),

    /** @returns {string} what was done */
    sort() {
      const next = sorted(tiles());
      reorder(next.tiles);
      return next.byWeight ? gettext("Sorted by weight.") : gettext("Sorted by number.");
    },
  };
}

/**
 * @param {Element} face
 * @param {Point} from
 * @param {Point} to
 */
function slide(face, from, to) {
  const [dx, dy] = [from.x - to.x, from.y - to.y];
  const distance = Math.hypot(dx, dy);
  if (distance < 1 || face.closest(".is-dragged")) return;
  face.animate([{ transform: `translate(${dx}px, ${dy}px)` }, { transform: "none" }], {
    duration: distance > 150 ? 380 : 180,
    easing: "cubic-bezier(0.3, 0.6, 0.3, 1)",
  });
}

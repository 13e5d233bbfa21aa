/** The viewer's tiles: a toolbar of buttons, in the player's own order. */

import { format, gettext } from "../i18n.js";
import { createTile } from "../tile.js";
import { facesOf, rowsOf, sorted, withFlip, withMove } from "./arrangement.js";
import { centreOf, element, part, prefersStillness, redraw } from "./dom.js";
import { loadArrangement, saveArrangement } from "./hand-order.js";
import { sizeHand } from "./hand-size.js";
import { movesOf } from "./moves.js";
import { isColoured } from "./rules.js";

/** @import {Arrangement} from "./arrangement.js" */
/** @import {Point, State} from "./types.js" */

/** @typedef {ReturnType<typeof createHand>} Hand */

/**
 * @param {HTMLElement} root
 * @param {(tile: string, byKeyboard: boolean) => void} onTile
 * @param {boolean} mayPlan whether there is an upper row, for planning a train
 */
export function createHand(root, onTile, mayPlan) {
  const tray = part(root, "tray");
  const rowNodes = { plan: part(root, "plan-row"), rest: part(root, "rest-row") };
  /** @type {Map<string, HTMLButtonElement>} */
  const buttons = new Map();
  /** @type {State | null} */
  let shown = null;
  /** @type {Arrangement} */
  let arrangement = { tiles: [], planned: [], flipped: [] };
  let isPlanOffered = false;
  /** The one tile that Tab stops on. */
  let stop = "";

  const rows = () =>
    rowsOf(shown?.hand ?? [], mayPlan ? arrangement : { ...arrangement, planned: [] });
  const tiles = () => Object.values(rows()).flat();
  /** @type {(tile: string) => "plan" | "rest"} */
  const rowOf = (tile) => (rows().plan.includes(tile) ? "plan" : "rest");
  /** A tile's numbers, the way round that it lies. @param {string} tile */
  const nameOf = (tile) => facesOf(tile, arrangement).join("-");
  const focused = () => tiles().find((tile) => buttons.get(tile) === document.activeElement);
  const resize = () => sizeHand(root);

  /** @param {string} tile */
  function createButton(tile) {
    const button = element("button", "held");
    button.type = "button";
    button.dataset.held = tile;
    // A click with no count of presses came from a key or a screen reader.
    button.addEventListener("click", (event) => onTile(tile, event.detail === 0));
    button.addEventListener("focus", () => setStop(tile));
    buttons.set(tile, button);
    return button;
  }

  /**
   * @param {State} state
   * @param {string} tile
   * @param {boolean} upright
   */
  function drawButton(state, tile, upright) {
    const button = buttons.get(tile) ?? createButton(tile);
    const faces = facesOf(tile, arrangement);
    redraw(button, [faces, upright], () => [
      createTile(faces, { upright, coloured: isColoured(state) }),
    ]);
    const playable = movesOf(state, tile).length > 0;
    button.classList.toggle("is-playable", playable);
    const name = playable ? gettext("%(tile)s, playable") : "%(tile)s";
    button.setAttribute("aria-label", format(name, { tile: nameOf(tile) }));
    return button;
  }

  /** @param {string} tile */
  function setStop(tile) {
    stop = tile;
    for (const [held, button] of buttons) button.tabIndex = held === tile ? 0 : -1;
  }

  /**
   * Bring the buttons into line with the hand, and slide each from where it was.
   * @param {(tile: string) => Point | null} [sourceOf] where a new tile comes from
   */
  function arrange(sourceOf = () => null) {
    if (!shown) return;
    const [hadFocus, wanted] = [focused(), tiles()];
    const before = wanted.map((tile) => {
      const button = buttons.get(tile);
      return button ? centreOf(button) : sourceOf(tile);
    });
    const held = () => [...tray.querySelectorAll("button")];
    const stopIndex = held().findIndex(({ dataset }) => dataset.held === stop);
    for (const [tile, button] of buttons) {
      if (wanted.includes(tile)) continue;
      button.remove();
      buttons.delete(tile);
    }
    for (const row of /** @type {const} */ (["plan", "rest"])) {
      const { children } = rowNodes[row];
      for (const [index, tile] of rows()[row].entries()) {
        const button = drawButton(shown, tile, row === "rest");
        if (children[index] !== button) rowNodes[row].insertBefore(button, children[index] ?? null);
      }
    }
    rowNodes.plan.hidden = !isPlanOffered && rows().plan.length === 0;
    const neighbour = wanted[Math.max(0, Math.min(stopIndex, wanted.length - 1))];
    setStop(buttons.has(stop) ? stop : neighbour);
    // Moving a node takes the focus from it.
    if (hadFocus) buttons.get(hadFocus)?.focus();
    resize();
    if (prefersStillness()) return;
    const after = held().map((button) => ({ face: button.children[0], to: centreOf(button) }));
    before.forEach((from, index) => {
      if (from) slide(after[index].face, from, after[index].to);
    });
  }

  /** @param {Arrangement} next */
  function rearrange(next) {
    arrangement = next;
    if (shown) saveArrangement(shown, next);
    arrange();
  }

  window.addEventListener("resize", resize);
  // Fitting the hand resizes the board, which must not happen inside the observer's own callback.
  new ResizeObserver(() => requestAnimationFrame(resize)).observe(part(root, "board"));

  return {
    tiles,
    rows,
    rowOf,
    rowNodes,
    nameOf,
    focused,
    resize,
    tray,
    /** @param {string} tile */
    buttonOf: (tile) => buttons.get(tile),

    /**
     * @param {State} state
     * @param {(tile: string) => Point | null} sourceOf
     */
    render(state, sourceOf) {
      if (state.table.round !== shown?.table.round) arrangement = loadArrangement(state);
      const newPosition = state.version !== shown?.version;
      shown = state;
      arrange(sourceOf);
      const first = tiles().find((tile) => movesOf(state, tile).length > 0);
      if (first && newPosition && !focused()) setStop(first);
    },

    /** @param {{selected: string | null, hinted: string | null}} marks */
    mark({ selected, hinted }) {
      for (const [tile, button] of buttons) {
        button.setAttribute("aria-pressed", String(tile === selected));
        button.classList.toggle("is-hinted", tile === hinted);
      }
      if (!hinted || !buttons.has(hinted)) return;
      if (!focused()) setStop(hinted);
      if (tray.classList.contains("scrolls")) {
        buttons.get(hinted)?.scrollIntoView({ block: "nearest" });
      }
    },

    /** Where a held tile is, for its flight to the table. @param {string} tile */
    originOf(tile) {
      const face = buttons.get(tile)?.firstElementChild;
      return face
        ? { ...centreOf(face), unit: Math.min(face.clientWidth, face.clientHeight) }
        : null;
    },

    /** @param {string} [tile] */
    focus: (tile = stop) => buttons.get(tile)?.focus(),

    /** Whether the upper row shows even while it is empty. @param {boolean} isOffered */
    offerPlan(isOffered) {
      isPlanOffered = isOffered;
      arrange();
    },

    /**
     * @param {string} tile
     * @param {"plan" | "rest"} row
     * @param {number} index within that row
     */
    move(tile, row, index) {
      const ownEnd = shown?.table.ends[String(shown.seat)];
      rearrange(withMove(arrangement, tiles(), { tile, row, index }, ownEnd));
    },

    /** @param {string} tile */
    flip: (tile) => rearrange(withFlip(arrangement, tile)),

    /**
     * A planned train is left as it lies.
     * @returns {string} what was done
     */
    sort() {
      const { plan, rest } = rows();
      const next = sorted(rest);
      rearrange({ ...arrangement, tiles: [...plan, ...next.tiles] });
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

/** The tiles on the table and their open ends: one node each, moved by transform. */

import { gettext } from "../i18n.js";
import { centreOf, element, icon, part, prefersStillness, redraw } from "./dom.js";
import { layOut } from "./layout.js";
import { doubleToCover } from "./moves.js";
import { createEndMarks, createLaidTile, putAt, transformTo } from "./placing.js";
import { isColoured } from "./rules.js";
import { createTrainLabels } from "./trains.js";
import { createFolds } from "./unfolding.js";
import { describeEnd } from "./words.js";

/** @import {PlacedTile, Point, Scene, State} from "./types.js" */

/** Where a tile flies from: a centre in the viewport, and the side of a half there. */
/** @typedef {Point & {unit: number}} Origin */
/** @typedef {ReturnType<typeof createBoard>} Board */

const FLIGHT_MS = 340;
const CRY_MS = 2400;

/**
 * @param {HTMLElement} root
 * @param {{onEnd: (place: string) => void, onLanding: () => void}} handlers
 */
export function createBoard(root, { onEnd, onLanding }) {
  const board = part(root, "board");
  const tileLayer = part(root, "laid");
  const endLayer = part(root, "ends");
  const trains = createTrainLabels(root);
  const folds = createFolds(root);
  /** @type {Map<string, HTMLElement>} */
  const tiles = new Map();
  /** @type {Map<string, HTMLButtonElement>} */
  const ends = new Map();
  /** @type {State | null} */
  let shown = null;
  let shape = { aspect: 1, width: 0, height: 0 };

  /**
   * The chain keeps its shape while a growing hand, a summary or a phone's address bar squeezes
   * the board, and takes a new one only from a real change of window.
   * @param {State} state
   */
  function sceneOf({ table, seat, rules }) {
    const space = { width: board.clientWidth || 1, height: board.clientHeight || 1 };
    const { innerWidth: width, innerHeight: height } = window;
    const resized = width !== shape.width || Math.abs(height / shape.height - 1) > 0.2;
    if (resized || table.laid.length <= 1) {
      shape = { aspect: space.width / space.height, width, height };
    }
    const style = getComputedStyle(board);
    return layOut(table, space, {
      aspect: shape.aspect,
      seat,
      highest: rules.highest_half,
      smallest: Number(style.getPropertyValue("--smallest-half")),
      text: parseFloat(style.fontSize),
    });
  }

  /**
   * @param {State} state
   * @param {Scene} scene
   * @param {Origin | null} origin
   */
  function drawTiles(state, scene, origin) {
    const { table } = state;
    const newest = table.laid.at(-1)?.tile;
    const unused = new Set(tiles.keys());
    for (const placed of scene.tiles) {
      const key = [table.round, placed.faces, placed.upright].join();
      const existing = tiles.get(key);
      const node = existing ?? createLaidTile(placed, isColoured(state));
      putAt(node, placed, scene.unit);
      node.classList.toggle("is-last", placed.tile === newest);
      node.classList.toggle("is-spinner", placed.tile === table.spinner);
      unused.delete(key);
      if (existing) continue;
      node.dataset.laid = placed.tile;
      tiles.set(key, node);
      tileLayer.append(node);
      if (origin && placed.tile === newest) fly(node, placed, origin);
    }
    for (const key of unused) {
      tiles.get(key)?.remove();
      tiles.delete(key);
    }
  }

  /**
   * @param {HTMLElement} node
   * @param {PlacedTile} placed
   * @param {Origin} origin
   */
  function fly(node, { upright, faces }, origin) {
    if (prefersStillness() || document.hidden) return onLanding();
    const { left, top } = board.getBoundingClientRect();
    // A held tile stands with its high half on top.
    const highFirst = faces[0] >= faces[1];
    const degrees = upright ? (highFirst ? 0 : 180) : highFirst ? 90 : -90;
    const from = transformTo({ x: origin.x - left, y: origin.y - top }, origin.unit, degrees);
    node.animate([{ transform: from, zIndex: 9999, offset: 0 }], {
      duration: FLIGHT_MS,
      easing: "cubic-bezier(0.3, 0.6, 0.3, 1)",
    });
    setTimeout(onLanding, FLIGHT_MS * 0.8);
  }

  /**
   * @param {State} state
   * @param {Scene} scene
   */
  function drawEnds(state, scene) {
    for (const [place, button] of ends) {
      if (place in state.table.ends) continue;
      button.remove();
      ends.delete(place);
    }
    for (const end of scene.ends) {
      const { place, value, heading, x, y } = end;
      const button = ends.get(place) ?? createEnd(place);
      button.style.translate = `${x}px ${y}px`;
      button.setAttribute("aria-label", describeEnd(state, place));
      button.classList.toggle("must-cover", doubleToCover(state) === place);
      button.classList.toggle("is-marked", Boolean(state.table.markers?.includes(Number(place))));
      redraw(button, [value, heading], () => [
        ...createEndMarks(end),
        element("span", "marker", icon("train")),
      ]);
      if (!button.isConnected) endLayer.append(button);
    }
  }

  /** @param {string} place */
  function createEnd(place) {
    const button = element("button", "end");
    button.type = "button";
    button.dataset.end = place;
    button.addEventListener("click", () => onEnd(place));
    ends.set(place, button);
    return button;
  }

  /**
   * @param {State} state
   * @param {Origin | null} [origin] of the newest tile, if it has only just been played
   */
  function render(state, origin = null) {
    shown = state;
    const scene = sceneOf(state);
    board.style.setProperty("--unit", `${scene.unit}px`);
    board.classList.toggle("is-empty", scene.ends.length === 0);
    drawTiles(state, scene, origin);
    drawEnds(state, scene);
    trains.render(state, scene.rows);
    folds.render(state, scene);
  }

  new ResizeObserver(() => shown && render(shown)).observe(board);

  return {
    render,
    element: board,
    /** The ends that the selected tile may go on. */
    targets: () => [...ends.values()].filter((end) => end.classList.contains("is-target")),

    /** @param {{targets: (string | null)[], chosen: string | null, hinted: string | null}} marks */
    mark({ targets, chosen, hinted }) {
      board.classList.toggle("is-choosing", targets.length > 0);
      for (const [place, button] of ends) {
        button.classList.toggle("is-target", targets.includes(place));
        button.classList.toggle("is-chosen", place === chosen);
        button.classList.toggle("is-hinted", place === hinted);
        if (targets.includes(place)) button.setAttribute("aria-description", gettext("Play here"));
        else button.removeAttribute("aria-description");
      }
    },

    /**
     * Float a score up from the newest tile.
     * @param {number} points
     */
    celebrate(points) {
      const newest = shown?.table.laid.at(-1)?.tile;
      const placed = shown && sceneOf(shown).tiles.find(({ tile }) => tile === newest);
      if (!placed) return;
      const badge = element("span", "points", `+${points}`);
      badge.setAttribute("aria-hidden", "true");
      badge.style.left = `clamp(1.7em, ${placed.x}px, 100% - 1.7em)`;
      badge.style.top = `${placed.y}px`;
      board.append(badge);
      setTimeout(() => badge.remove(), 1800);
    },

    /**
     * Give a feat its moment, across the cloth.
     * @param {string} cry
     */
    proclaim(cry) {
      const banner = element("span", "cry", cry);
      banner.setAttribute("aria-hidden", "true");
      board.append(banner);
      setTimeout(() => banner.remove(), CRY_MS);
    },

    /**
     * Where a tile lies, for one that has to go back to the hand.
     * @param {string} tile
     */
    positionOf(tile) {
      const node = [...tiles.values()].find((laid) => laid.dataset.laid === tile);
      return node ? centreOf(node) : null;
    },
  };
}

/**
 * Draws the tiles and tables of pages that explain the games. It needs only `css/tile.css`.
 *
 * - `data-tile="6-4"` becomes that tile, the way round that it is written. Add `data-upright`
 *   to stand it up, `data-coloured` for a set above double-six, and set `--half` for its size.
 * - `data-diagram` holds a protocol `table` as JSON, and becomes a small table as wide as the
 *   element. Give it `role="img"` and an `aria-label`. It takes `data-coloured` too.
 */

import { format, gettext } from "../i18n.js";
import { createTile, halvesOf } from "../tile.js";
import { layOut, letterCentre } from "./layout.js";
import { createEndMarks, createLaidTile, putAt } from "./placing.js";

/** @import {Row, Table} from "./types.js" */

const LARGEST_UNIT = 36;
const TRAINS_HEIGHT = 280;
const PADDING = 16;

/** @param {HTMLElement} element */
function drawTile(element) {
  const faces = halvesOf(element.dataset.tile ?? "");
  const coloured = "coloured" in element.dataset || Math.max(...faces) > 6;
  if (!element.hasAttribute("aria-label")) element.setAttribute("aria-label", faces.join("-"));
  element.setAttribute("role", "img");
  element.replaceChildren(createTile(faces, { upright: "upright" in element.dataset, coloured }));
}

/**
 * @param {HTMLElement} element
 * @param {number} width
 */
function drawDiagram(element, width) {
  /** @type {Table} */
  const table = JSON.parse(element.dataset.diagram ?? "");
  const trains = table.kind === "trains";
  const scene = layOut(table, { width, height: trains ? TRAINS_HEIGHT : width }, { aspect: 1.6 });
  const zoom = Math.min(1, LARGEST_UNIT / scene.unit);
  const unit = scene.unit * zoom;
  // A chain is cropped to the height that it needs.
  const reach = [
    ...scene.tiles.map(
      (tile) => Math.abs(tile.y - width / 2) * zoom + unit / (tile.upright ? 1 : 2),
    ),
    ...scene.ends
      .flatMap((end) => [end, letterCentre(end, scene.unit)])
      .map(({ y }) => Math.abs(y - width / 2) * zoom + unit / 2),
  ];
  const height = trains ? TRAINS_HEIGHT : 2 * (Math.max(unit, ...reach) + PADDING);
  /** @param {{x: number, y: number}} point */
  const at = ({ x, y }) =>
    trains
      ? { x, y }
      : { x: width / 2 + (x - width / 2) * zoom, y: height / 2 + (y - width / 2) * zoom };

  const tiles = scene.tiles.map((placed) => {
    const node = createLaidTile(placed, "coloured" in element.dataset);
    putAt(node, at(placed), unit);
    return node;
  });
  const ends = scene.ends.map((end) => {
    const node = caption("diagram-end", "", at(end).y);
    node.append(...createEndMarks(end));
    node.style.left = `${at(end).x}px`;
    return node;
  });
  const labels = scene.rows.map((row) =>
    caption("diagram-label", rowLabel(table, row), row.top + row.height / 2),
  );
  element.style.height = `${height}px`;
  element.replaceChildren(...tiles, ...ends, ...labels);
}

/**
 * @param {Table} table
 * @param {Row} row
 */
function rowLabel(table, { place }) {
  if (place === "mexican") return gettext("Mexican Train");
  const marked = table.markers?.includes(Number(place));
  const text = marked ? gettext("Player %(number)s (marker)") : gettext("Player %(number)s");
  return format(text, { number: Number(place) + 1 });
}

/**
 * @param {string} className
 * @param {string} text
 * @param {number} y
 */
function caption(className, text, y) {
  const node = document.createElement("span");
  node.className = className;
  node.textContent = text;
  node.style.top = `${y}px`;
  return node;
}

for (const element of document.querySelectorAll("[data-tile]")) {
  if (element instanceof HTMLElement) drawTile(element);
}

for (const element of document.querySelectorAll("[data-diagram]")) {
  if (!(element instanceof HTMLElement)) continue;
  let drawnWidth = 0;
  const redraw = () => {
    if (element.clientWidth === drawnWidth || element.clientWidth === 0) return;
    drawnWidth = element.clientWidth;
    drawDiagram(element, drawnWidth);
  };
  redraw();
  // Drawing sets the height, which must not happen inside the observer's own callback.
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(element);
}

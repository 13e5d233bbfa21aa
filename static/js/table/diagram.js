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
import { createStillScene } from "./placing.js";

/** @import {Point, Row, Table} from "./types.js" */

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
  /** @type {<T extends Point>(item: T) => T} */
  const cropped = (item) => ({
    ...item,
    x: width / 2 + (item.x - width / 2) * zoom,
    y: height / 2 + (item.y - width / 2) * zoom,
  });
  const drawn = trains
    ? scene
    : { unit, tiles: scene.tiles.map(cropped), ends: scene.ends.map(cropped) };
  const labels = scene.rows.map((row) => {
    const label = Object.assign(document.createElement("span"), { className: "diagram-label" });
    label.textContent = rowLabel(table, row);
    label.style.top = `${row.top + row.height / 2}px`;
    return label;
  });
  element.style.height = `${height}px`;
  element.replaceChildren(...createStillScene(drawn, "coloured" in element.dataset), ...labels);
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

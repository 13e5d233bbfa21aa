/**
 * Draws the tiles and tables of pages that explain the games.
 *
 * - `data-tile="6-4"` becomes that tile, the way round that it is written. Add `data-upright`
 *   to stand it up, `data-coloured` for a set above double-six, and set `--half` for its size.
 * - `data-diagram` holds a protocol `table` as JSON, and becomes a small table as wide as the
 *   element. Give it `role="img"` and an `aria-label`. It takes `data-coloured` too, and needs
 *   the page to load its kind of board first.
 */

import { boardOf } from "../boards/boards.js";
import { createTile, halvesOf } from "../tiles/tile.js";

/** @param {HTMLElement} element */
function drawTile(element) {
  const faces = halvesOf(element.dataset.tile ?? "");
  const coloured = "coloured" in element.dataset || Math.max(...faces) > 6;
  if (!element.hasAttribute("aria-label")) element.setAttribute("aria-label", faces.join("-"));
  element.setAttribute("role", "img");
  element.replaceChildren(createTile(faces, { upright: "upright" in element.dataset, coloured }));
}

for (const element of document.querySelectorAll("[data-tile]")) {
  if (element instanceof HTMLElement) drawTile(element);
}

for (const element of document.querySelectorAll("[data-diagram]")) {
  if (!(element instanceof HTMLElement)) continue;
  const table = JSON.parse(element.dataset.diagram ?? "");
  let drawnWidth = 0;
  const redraw = () => {
    if (element.clientWidth === drawnWidth || element.clientWidth === 0) return;
    drawnWidth = element.clientWidth;
    boardOf(table).drawDiagram?.(element, table, "coloured" in element.dataset);
  };
  redraw();
  // Drawing sets the height, which must not happen inside the observer's own callback.
  new ResizeObserver(() => requestAnimationFrame(redraw)).observe(element);
}

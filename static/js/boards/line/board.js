/** A line of tiles, with two ends or, around a spinner, four. */

import { dialog, element, part, redraw, setText } from "../../lib/dom.js";
import { format, ngettext } from "../../lib/i18n.js";
import { holdOffTaps } from "../../lib/taps.js";
import { isColoured, parseMove } from "../../state/queries.js";
import { createDisc, createStillScene, putAt } from "../../tiles/placing.js";
import { halvesOf } from "../../tiles/tile.js";
import { registerBoard } from "../boards.js";
import { drawFacts } from "./facts.js";
import { layOutLine, letterCentre } from "./layout.js";
import { showLettersWhenNamed } from "./letters.js";
import { letterOf, words } from "./words.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Line, LineEnd} from "./chain.js" */
/** @import {LineScene} from "./layout.js" */

/** @typedef {State & {table: Line}} LineState */

const LARGEST_DIAGRAM_UNIT = 36;
const DIAGRAM_PADDING = 16;

registerBoard("line", {
  layOut: layOutLine,
  drawEnd: (button, end) => redraw(button, [end.value, end.heading], () => endMarks(end)),
  words,
  mount,
  drawFacts,
  drawDiagram,
  afterTile,
  onlyRealChoice,
});

/** @param {LineEnd} end */
function endMarks(end) {
  const letter = element("span", "end-letter", letterOf(end.place));
  letter.style.setProperty("--across", String(end.heading.x));
  letter.style.setProperty("--down", String(end.heading.y));
  // In this order they read as the end's name does: "A 4".
  return [letter, " ", createDisc(end)];
}

/**
 * The spinner's mark, the folds in a long line, and the dialog that shows the whole of it.
 * @returns {(state: LineState, scene: LineScene) => void}
 */
function mount() {
  const opener = part("unfold");
  const viewer = dialog("whole-dialog");
  const frame = part("whole-table");
  /** @type {LineState} */
  let shown;

  showLettersWhenNamed();
  opener.addEventListener("click", () => {
    viewer.showModal();
    drawWhole(frame, shown);
  });
  frame.addEventListener("click", () => viewer.close());

  return (state, { tiles, folds, unit, caption }) => {
    // The second half of a double tap on an end lands on the board.
    if (state.table.laid.length !== shown?.table.laid.length) holdOffTaps(opener);
    shown = state;
    for (const tile of part("laid").children) {
      tile.classList.toggle("is-spinner", tile.getAttribute("data-laid") === state.table.spinner);
    }
    redraw(part("folds"), [folds, unit], () =>
      folds.map((fold) => {
        const node = element("span", fold.upright ? "fold fold-upright" : "fold");
        putAt(node, fold, unit);
        return node;
      }),
    );
    opener.hidden = folds.length === 0;
    const count = state.table.laid.length - tiles.length;
    const text = ngettext("Show %(count)s folded tile", "Show %(count)s folded tiles", count);
    const label = part("unfold-label");
    setText(label, format(text, { count }));
    label.classList.toggle("visually-hidden", !caption);
    if (viewer.open) drawWhole(frame, state);
  };
}

/** @type {(frame: HTMLElement, state: LineState) => void} */
function drawWhole(frame, state) {
  const { table, rules } = state;
  const space = { width: frame.clientWidth, height: frame.clientHeight };
  // A line of any shape will do here, so it takes the one that leaves its tiles the largest.
  const [scene] = [0.5, 0.7, 1, 1.4, 2]
    .map((stretch) => (stretch * space.width) / space.height)
    .map((aspect) => layOutLine(table, space, { aspect, highest: rules.highest_half }))
    .sort((a, b) => b.unit - a.unit);
  frame.replaceChildren(...createStillScene(scene, isColoured(state), endMarks));
  frame.setAttribute("aria-label", table.laid.map(({ tile }) => tile).join(", "));
}

/** @type {(frame: HTMLElement, table: Line, coloured: boolean) => void} */
function drawDiagram(frame, table, coloured) {
  const width = frame.clientWidth;
  const scene = layOutLine(table, { width, height: width }, { aspect: 1.6 });
  const zoom = Math.min(1, LARGEST_DIAGRAM_UNIT / scene.unit);
  const unit = scene.unit * zoom;
  /** @param {Point} point */
  const drop = ({ y }) => (y - width / 2) * zoom;
  // It is cropped to the height that it needs.
  const reach = [
    ...scene.tiles.map((tile) => Math.abs(drop(tile)) + unit / (tile.upright ? 1 : 2)),
    ...scene.ends
      .flatMap((end) => [end, letterCentre(end, scene.unit)])
      .map((mark) => Math.abs(drop(mark)) + unit / 2),
  ];
  const height = 2 * (Math.max(unit, ...reach) + DIAGRAM_PADDING);
  /** @type {<T extends Point>(item: T) => T} */
  const cropped = (item) => ({
    ...item,
    x: width / 2 + (item.x - width / 2) * zoom,
    y: height / 2 + drop(item),
  });
  const drawn = { unit, tiles: scene.tiles.map(cropped), ends: scene.ends.map(cropped) };
  frame.style.height = `${height}px`;
  frame.replaceChildren(...createStillScene(drawn, coloured, endMarks));
}

/** @type {(table: Line, isFinal: boolean) => Line} */
function afterTile(table, isFinal) {
  const [left, right] = halvesOf(table.laid[0].tile);
  const ends = table.laid.length === 1 ? { left, right } : table.ends;
  // Only the server counts the ends, and its count is of those before this tile.
  return { ...table, ends, count: isFinal ? null : table.count };
}

/**
 * The move to make without asking, when a tile's moves differ only in the way the chain grows.
 * It takes the shortest arm, which keeps the tiles large.
 * @param {Line} table
 * @param {string[]} moves one tile's legal moves
 */
function onlyRealChoice(table, moves) {
  /** @param {string} move */
  const armOf = (move) => table.laid.filter(({ place }) => place === parseMove(move).place);
  /** @param {string} move */
  const likeness = (move) => {
    const place = parseMove(move).place ?? "";
    const onSpinner = armOf(move).length === 0 && table.laid[0]?.tile === table.spinner;
    const besideSpinner = onSpinner || armOf(move).at(-1)?.tile === table.spinner;
    return [table.ends[place], table.count?.terms[place], besideSpinner].join();
  };
  if (new Set(moves.map(likeness)).size !== 1) return null;
  return [...moves].sort((a, b) => armOf(a).length - armOf(b).length)[0];
}

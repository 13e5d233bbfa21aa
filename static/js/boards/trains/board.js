/** Mexican Train's board: a row for each train, with its owner, and all its tiles on demand. */

import {
  createButton,
  dialog,
  element,
  icon,
  part,
  redraw,
  spoken,
  unspoken,
} from "../../lib/dom.js";
import { capitalised, format, gettext, ngettext } from "../../lib/i18n.js";
import { initialOf, nameOf, tileCount } from "../../state/words.js";
import { createDisc, createStillScene, tileFact } from "../../tiles/placing.js";
import { createTile, halvesOf } from "../../tiles/tile.js";
import { aboutPlace, registerBoard } from "../boards.js";
import { layOutTrains, trainOf } from "./layout.js";
import { doubleToCover, words } from "./words.js";

/** @import {State} from "../../state/types.js" */
/** @import {PlacedEnd} from "../../tiles/placing.js" */
/** @import {Row, TrainScene, Trains} from "./layout.js" */
/** @import {TrainState} from "./words.js" */

const DIAGRAM_HEIGHT = 280;
const DIAGRAM_VIEW = { aspect: 1.6, seat: null, text: 12.8 };

registerBoard("trains", {
  layOut: layOutTrains,
  drawEnd,
  words,
  mount,
  drawFacts,
  drawDiagram,
  planStart: ({ table, seat }) => table.ends[seat],
});

/** @type {(button: HTMLElement, end: PlacedEnd, state: TrainState) => void} */
function drawEnd(button, end, state) {
  button.classList.toggle("must-cover", doubleToCover(state) === end.place);
  button.classList.toggle("is-marked", state.table.markers.includes(Number(end.place)));
  redraw(button, end.value, () => [createDisc(end), element("span", "marker", icon("train"))]);
}

/** @returns {(state: TrainState, scene: TrainScene) => void} */
function mount() {
  const layer = part("trains");
  const viewer = dialog("train-dialog");
  /** @type {TrainState} */
  let shown;
  let viewed = "mexican";

  /** @param {string} place */
  function view(place) {
    viewed = place;
    drawWholeTrain(shown, place);
    viewer.showModal();
  }

  return (state, { rows }) => {
    shown = state;
    const places = rows.map(({ place }) => place);
    redraw(layer, places, () => places.map((place) => createRow(place, view)));
    for (const [index, node] of layer.querySelectorAll("div").entries())
      drawRow(node, state, rows[index]);
    if (viewer.open) drawWholeTrain(state, viewed);
  };
}

/** @type {(place: string, view: (place: string) => void) => HTMLElement} */
function createRow(place, view) {
  const label = createButton("train-label");
  label.dataset.part = "label";
  label.setAttribute("aria-haspopup", "dialog");
  label.addEventListener("click", () => view(place));
  if (place !== "mexican") label.dataset.seat = place;
  const row = element("div", "train", label);
  row.dataset.train = place;
  return row;
}

/** @type {(row: HTMLElement, state: TrainState, placed: Row) => void} */
function drawRow(row, state, { place, labelWidth, labelHeight, indent, earlier, ...box }) {
  const label = { "--label-width": labelWidth, "--label-height": labelHeight, "--indent": indent };
  for (const [name, pixels] of Object.entries({ ...box, ...label })) {
    row.style.setProperty(name, `${pixels}px`);
  }
  row.classList.toggle("is-abreast", labelHeight > 0);
  row.classList.toggle("is-mine", place === String(state.seat));
  row.classList.toggle("on-turn", place === String(state.turn));
  row.classList.toggle("must-cover", place === doubleToCover(state));
  const facts = { ...labelFacts(state, place), earlier, isAbreast: labelHeight > 0 };
  redraw(part("label", row), facts, () => buildLabel(state, facts));
}

/**
 * @param {State} state
 * @param {string} place
 */
function labelFacts(state, place) {
  const seat = Number(place);
  if (place === "mexican") return { name: gettext("Mexican"), owner: null };
  return {
    name: nameOf(state, seat),
    owner: { seat, tiles: state.hand_counts[seat], score: state.scores[seat] },
  };
}

/**
 * @param {State} state
 * @param {ReturnType<typeof labelFacts> & {earlier: number, isAbreast: boolean}} facts
 */
function buildLabel(state, { name, owner, earlier, isAbreast }) {
  const detail = element("span", "train-detail");
  if (owner) {
    const score = format(gettext("%(score)s pts"), { score: owner.score });
    detail.append(icon("tile"), String(owner.tiles), spoken(gettext("in hand")));
    detail.append(element("span", "train-score", ` · ${score}`));
  } else {
    detail.append(gettext("For all"));
  }
  return [
    element("span", "train-name", owner ? initialOf(state, owner.seat) : "", name),
    detail,
    ...(earlier ? earlierCount(earlier, isAbreast) : []),
    spoken(gettext("Show the whole train")),
  ];
}

/**
 * On the track, where the tiles would be, and far from the score.
 * @param {number} count
 * @param {boolean} isAbreast and so too narrow for words
 */
function earlierCount(count, isAbreast) {
  // Translators: stands before a train's tiles, for those that there is no room to show.
  const brief = ngettext("%(count)s more", "%(count)s more", count);
  const whole = ngettext("%(count)s earlier tile", "%(count)s earlier tiles", count);
  const words = isAbreast ? ["…"] : format(brief, { count }).split(" ");
  const chip = element("span", "earlier", ...words.map((word) => element("span", "", word)));
  return [unspoken(chip), spoken(format(whole, { count }))];
}

/**
 * @param {TrainState} state
 * @param {string} place
 */
function drawWholeTrain(state, place) {
  const engine = halvesOf(state.table.engine);
  const cars = [{ faces: engine, upright: true }, ...trainOf(state.table, place)];
  part("train-title").textContent = capitalised(aboutPlace(state, place, "name"));
  const note = gettext("%(tiles)s after the engine, ending in %(end)s.");
  const values = { tiles: tileCount(cars.length - 1), end: state.table.ends[place] };
  part("train-note").textContent = format(note, values);
  redraw(part("train-tiles"), cars, () =>
    cars.map(({ faces, upright }) =>
      element("li", "", createTile(faces, { upright, coloured: true }), spoken(faces.join("-"))),
    ),
  );
}

/** @type {(strip: HTMLElement, state: TrainState) => void} */
function drawFacts(strip, state) {
  const { engine, ends } = state.table;
  const place = doubleToCover(state);
  const alert = place && format(gettext("Cover the %(value)s"), { value: ends[place] });
  redraw(strip, [engine, place], () => [
    tileFact(gettext("Engine"), engine, true),
    alert ? element("span", "fact fact-alert", alert) : "",
  ]);
}

/** @type {(frame: HTMLElement, table: Trains, coloured: boolean) => void} */
function drawDiagram(frame, table, coloured) {
  const scene = layOutTrains(
    table,
    { width: frame.clientWidth, height: DIAGRAM_HEIGHT },
    DIAGRAM_VIEW,
  );
  const labels = scene.rows.map((row) => {
    const label = element("span", "diagram-label", rowLabel(table, row));
    label.style.top = `${row.top + row.height / 2}px`;
    return label;
  });
  frame.style.height = `${DIAGRAM_HEIGHT}px`;
  frame.replaceChildren(
    ...createStillScene(scene, coloured, (end) => [createDisc(end)]),
    ...labels,
  );
}

/**
 * @param {Trains} table
 * @param {Row} row
 */
function rowLabel(table, { place }) {
  if (place === "mexican") return gettext("Mexican Train");
  const marked = table.markers.includes(Number(place));
  const text = marked ? gettext("Player %(number)s (marker)") : gettext("Player %(number)s");
  return format(text, { number: Number(place) + 1 });
}

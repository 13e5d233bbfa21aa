/** Mexican Train's board: a track for each train, with its owner's sign, and all its tiles on demand. */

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
import { nameTag } from "../../state/name-tags.js";
import { nameOf, tileCount } from "../../state/words.js";
import { createDisc, createStillScene } from "../../tiles/placing.js";
import { createTile, halvesOf } from "../../tiles/tile.js";
import { aboutPlace, registerBoard } from "../boards.js";
import { layOutTrains, trainOf } from "./layout.js";
import { liveriesOf } from "./liveries.js";
import { createMarker, createRailway, placeRow } from "./scenery.js";
import { doubleToCover, words } from "./words.js";

/** @import {State} from "../../state/types.js" */
/** @import {Row, TrainEnd, TrainScene, Trains} from "./layout.js" */
/** @import {TrainState} from "./words.js" */

const DIAGRAM_HEIGHT = 290;
const DIAGRAM_TEXT = 12.8;

registerBoard("trains", {
  layOut: layOutTrains,
  drawEnd,
  words,
  mount,
  drawFacts,
  drawDiagram,
  planStart: ({ table, seat }) => table.ends[seat],
});

/** @type {(button: HTMLElement, end: TrainEnd, state: TrainState) => void} */
function drawEnd(button, end, state) {
  const isMarked = state.table.markers.includes(Number(end.place));
  button.classList.toggle("must-cover", doubleToCover(state) === end.place);
  button.classList.toggle("is-marked", isMarked);
  button.classList.toggle("heads-left", end.heading < 0);
  paint(button, end.place, coloursOf(state));
  redraw(button, [end.value, isMarked], () => endMarks(state.table, end));
}

/** @type {(table: Trains, end: TrainEnd) => Element[]} */
function endMarks({ markers }, end) {
  return [createDisc(end), ...(markers.includes(Number(end.place)) ? [createMarker()] : [])];
}

/** @type {(node: HTMLElement, place: string, colours: (string | null)[]) => void} */
function paint(node, place, colours) {
  if (place !== "mexican") node.dataset.livery = liveriesOf(colours)[Number(place)];
}

/** @param {State} state */
const coloursOf = ({ players }) => players.map(({ emblem }) => emblem.colour);

/** @returns {(state: TrainState, scene: TrainScene) => void} */
function mount() {
  const [railway, layer] = [element("div", ""), element("div", "")];
  part("trains").append(railway, layer);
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

  return (state, scene) => {
    const { table } = state;
    const { rows, station, unit, isCramped } = scene;
    shown = state;
    const toCover = doubleToCover(state);
    redraw(railway, [rows, station, unit, table.engine, table.markers, toCover], () =>
      createRailway(table, scene, toCover),
    );
    layer.classList.toggle(
      "is-two-ways",
      rows.some(({ heading }) => heading < 0),
    );
    const places = rows.map(({ place }) => place);
    redraw(layer, places, () => places.map((place) => createRow(place, view)));
    for (const [index, node] of layer.querySelectorAll("div").entries())
      drawRow(node, state, rows[index], isCramped);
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

/** @type {(node: HTMLElement, state: TrainState, row: Row, isCramped: boolean) => void} */
function drawRow(node, state, row, isCramped) {
  const { place, earlier } = row;
  placeRow(node, row);
  paint(node, place, coloursOf(state));
  node.classList.toggle("on-turn", place === String(state.turn));
  const facts = { ...labelFacts(state, place), earlier, isCramped };
  redraw(part("label", node), facts, () => buildLabel(state, facts));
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
 * @param {ReturnType<typeof labelFacts> & {earlier: number, isCramped: boolean}} facts
 */
function buildLabel(state, { name, owner, earlier, isCramped }) {
  const detail = element("span", "train-detail");
  if (owner) {
    const score = format(gettext("%(score)s pts"), { score: owner.score });
    detail.append(icon("tile"), String(owner.tiles), spoken(gettext("in hand")));
    detail.append(element("span", "train-score", ` · ${score}`));
  } else {
    detail.append(gettext("For all"));
  }
  const title = element("span", "train-name", owner ? nameTag(state, owner.seat) : name);
  return [
    element("span", "train-sign", title, detail),
    ...(earlier ? [createEarlier(earlier, isCramped), spoken(earlierTiles(earlier))] : []),
    spoken(gettext("Show the whole train")),
  ];
}

/** @param {number} count */
const earlierTiles = (count) =>
  format(ngettext("%(count)s earlier tile", "%(count)s earlier tiles", count), { count });

/**
 * On the track, where the tiles would be: their count, or else a glimpse of them edge on.
 * @type {(count: number, isCramped: boolean) => HTMLElement}
 */
function createEarlier(count, isCramped) {
  if (isCramped) return element("span", "earlier earlier-edges");
  // Translators: stands before a train's tiles, for those that there is no room to show.
  const words = format(ngettext("%(count)s more", "%(count)s more", count), { count }).split(" ");
  return unspoken(element("span", "earlier", ...words.map((word) => element("span", "", word))));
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
    element("span", "fact", element("span", "fact-label", gettext("Engine")), ` ${engine}`),
    alert ? element("span", "fact fact-alert", alert) : "",
  ]);
}

/** @type {(frame: HTMLElement, table: Trains, coloured: boolean) => void} */
function drawDiagram(frame, table, coloured) {
  const space = { width: frame.clientWidth, height: DIAGRAM_HEIGHT };
  const view = { aspect: space.width / space.height, seat: null, text: DIAGRAM_TEXT };
  const scene = layOutTrains(table, space, view);
  frame.style.height = `${DIAGRAM_HEIGHT}px`;
  frame.style.setProperty("--unit", `${scene.unit}px`);
  frame.replaceChildren(
    ...createRailway(table, scene, table.open_double),
    ...scene.rows.map((row) => createStillRow(table, row, scene.isCramped)),
    ...createStillScene(scene, coloured, (end) => {
      const marks = element("span", "end-marks", ...endMarks(table, end));
      paint(marks, end.place, noColours(table));
      return [marks];
    }),
  );
}

/** A diagram's players have chosen none. @param {Trains} table */
const noColours = ({ ends }) => Array(Object.keys(ends).length - 1).fill(null);

/** @type {(table: Trains, row: Row, isCramped: boolean) => HTMLElement} */
function createStillRow(table, row, isCramped) {
  const { place, earlier } = row;
  const [name, detail] =
    place === "mexican"
      ? [gettext("Mexican"), gettext("For all")]
      : [
          format(gettext("Player %(number)s"), { number: Number(place) + 1 }),
          table.markers.includes(Number(place)) ? capitalised(gettext("marked")) : "",
        ];
  const lines = [element("span", "train-name", name), element("span", "train-detail", detail)];
  const label = element("span", "train-label", element("span", "train-sign", ...lines));
  if (earlier) label.append(createEarlier(earlier, isCramped));
  const node = element("div", "train", label);
  node.dataset.train = place;
  placeRow(node, row);
  paint(node, place, noColours(table));
  return node;
}

/** What a move looks like: a tile on its way to the board, one from the pile, or a knock. */

import { centreOf, element, part, svg } from "../../lib/dom.js";
import { transformTo } from "../../tiles/placing.js";
import { createTileBack } from "../../tiles/tile.js";
import { centreOfSeat } from "../seats/seats.js";
import { BOUNCE, onBoard, SLIDE, travel } from "./stage.js";

/** @import {NewestTile} from "../../boards/view.js" */
/** @import {Point} from "../../lib/dom.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Stage} from "./stage.js" */

/**
 * Where a tile leaves from: a centre in the viewport, and the side of a half there.
 * @typedef {Point & {unit: number, isFaceDown?: boolean}} Takeoff
 */

const OWN_FLIGHT_MS = 300;
/** Long enough to see whose tile it is. */
const FAR_FLIGHT_MS = 520;
const DRAW_MS = 420;
const KNOCK_MS = 1000;

/**
 * Lift a tile from its hand, turn it over if it was face down, and set it in its place.
 * @param {Stage} stage
 * @param {NewestTile} tile
 * @param {Takeoff} from
 * @returns {number} how long that takes
 */
export function flyTile(stage, { node, placed, unit }, from) {
  const { left, top } = part("board").getBoundingClientRect();
  const start = { x: from.x - left, y: from.y - top };
  const above = { x: placed.x + (start.x - placed.x) / 8, y: placed.y + (start.y - placed.y) / 8 };
  // A held tile stands with its high half on top.
  const highFirst = placed.faces[0] >= placed.faces[1];
  const degrees = placed.upright ? (highFirst ? 0 : 180) : highFirst ? 90 : -90;
  const duration = from.isFaceDown ? FAR_FLIGHT_MS : OWN_FLIGHT_MS;
  const keyframes = [
    { transform: transformTo(start, from.unit, degrees), zIndex: 9999, offset: 0, easing: "ease" },
    { transform: transformTo(above, unit * 1.25), zIndex: 9999, offset: 0.75, easing: "ease-in" },
  ];
  stage.animate(node, keyframes, { duration });
  if (from.isFaceDown) turnOver(stage, node, { delay: duration * 0.15, duration: duration * 0.2 });
  return duration;
}

/**
 * Cover a tile with its back, which narrows to an edge and is gone.
 * @param {Stage} stage
 * @param {Element} tile
 * @param {{delay: number, duration: number}} timing
 */
export function turnOver(stage, tile, timing) {
  const back = tile.appendChild(element("span", "tile tile-back tile-cover"));
  const remove = () => back.remove();
  stage
    .animate(back, { scale: ["1 1", "0 1"] }, { ...timing, fill: "both" })
    .finished.then(remove, remove);
}

/** A tile goes face down from the pile to another seat. @type {(stage: Stage, seat: number) => void} */
export function drawTile(stage, seat) {
  const [from, to] = [centreOf(part("pile-top")), centreOfSeat(seat)];
  if (!to) return;
  const midway = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 + 18 };
  const keyframes = [
    { transform: "translate(0, 0) scale(0.7)" },
    { transform: `${travel(from, midway)} scale(1.2)` },
    { transform: `${travel(from, to)} scale(0.6)` },
  ];
  stage.show(createTileBack(), from, keyframes, { duration: DRAW_MS, easing: SLIDE });
}

/** A fist from the front: four knuckles, and the thumb across them. */
function drawFist() {
  const fist = svg("svg", { viewBox: "0 0 48 44" });
  const fingers = [9, 6, 4, 6].map((y, index) =>
    svg("rect", { x: 5 + index * 9.5, y, width: 9.5, height: 27 - y, rx: 4.75 }),
  );
  fist.append(
    svg("path", { d: "M5 18v10q0 13 13 13h12q13 0 13-13V18z" }),
    ...fingers,
    svg("path", { d: "M43 22v6q0 6-6 6H25a4.5 4.5 0 0 1 0-9h13q5 0 5-3z" }),
  );
  return fist;
}

/**
 * Knuckles on the table's edge, in front of whoever passes. The stylesheet makes them rap twice.
 * @type {(stage: Stage, state: State, seat: number) => void}
 */
export function knock(stage, state, seat) {
  const place = seat === state.seat ? centreOf(part("tray")) : centreOfSeat(seat);
  if (!place) return;
  const fist = element("span", "knock", element("i", ""), element("i", ""), drawFist());
  const keyframes = [
    { opacity: 0, transform: "scale(0.7)", easing: BOUNCE },
    { opacity: 1, transform: "scale(1)", offset: 0.12 },
    { opacity: 1, transform: "scale(1)", offset: 0.8 },
    { opacity: 0, transform: "scale(1)" },
  ];
  stage.show(fist, onBoard(place, 36), keyframes, { duration: KNOCK_MS });
}

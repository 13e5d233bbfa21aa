/** What trains run on, at the table and in a diagram alike: the station, tracks, rows and markers. */

import { element, svg, unspoken } from "../../lib/dom.js";
import { createTile, halvesOf } from "../../tiles/tile.js";

/** @import {Row, Station, TrainScene, Trains} from "./layout.js" */

/** In halves of a tile, up to a size past which a track would outweigh its train. */
const GAUGE = 0.4;
const LARGEST_TRACK_UNIT = 42;
/** The side of the engine's half, for a station of radius 1. */
const ENGINE_HALF = 0.79;

/** A toy locomotive that faces right, in a box of 48 by 42. */
const LOCOMOTIVE = {
  smoke: "M33 4.5h0M26.5 3h0",
  body: "M3 9h19v4h-2v7h3.5v-1a3 3 0 0 1 6 0v1H33v-4l-2-6h10l-2 6v4c5 1 5 10 1 11l6 8h-9v-4H5V13H3z",
  window: "M9 15h7v7H9z",
  wheels: "M6 33.5a7 7 0 1 0 14 0a7 7 0 1 0-14 0M23.5 36a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0",
  hubs: "M13 33.5h0M28 36h0",
};

export function createMarker() {
  const marker = svg("svg", { class: "marker", viewBox: "0 0 48 42" });
  for (const [name, d] of Object.entries(LOCOMOTIVE)) {
    marker.append(svg("path", { class: `marker-${name}`, d }));
  }
  return unspoken(marker);
}

/**
 * The tracks, and over them the station with its engine.
 * @param {Trains} table
 * @param {TrainScene} scene
 * @param {string | null} toCover the train whose double must be covered
 */
export function createRailway({ engine, markers }, { station, rows, unit }, toCover) {
  const gauge = Math.min(unit, LARGEST_TRACK_UNIT) * GAUGE;
  /** @param {Row} row */
  const toneOf = ({ place }) => {
    if (place === toCover) return "urgent";
    return place === "mexican" || markers.includes(Number(place)) ? "open" : "private";
  };
  /** @type {(name: string, some: Row[], offsets: number[]) => Element} */
  const paths = (name, some, offsets) => {
    const d = some.flatMap((row) => offsets.map((by) => route(station, row, by))).join("");
    return svg("path", { class: name, d });
  };
  const tracks = svg("svg", { class: "tracks" });
  tracks.style.setProperty("--gauge", `${gauge}px`);
  tracks.append(
    paths("ballast", rows, [0]),
    paths(
      "ballast ballast-urgent",
      rows.filter(({ place }) => place === toCover),
      [0],
    ),
    paths("sleepers", rows, [0]),
    // Where tracks share a line, the later tone shows.
    ...["private", "open", "urgent"].map((tone) => {
      const some = rows.filter((row) => toneOf(row) === tone);
      return paths(`rails rails-${tone}`, some, [-gauge / 2, gauge / 2]);
    }),
  );
  return [unspoken(tracks), createStation(station, engine)];
}

/**
 * Up or down the main line, round a bend, and along the row.
 * @param {Station} station
 * @param {Row} row
 * @param {number} offset from the middle of the track, towards the inside of the bend
 */
function route(station, { left, width, y, heading }, offset) {
  const [near, far] = heading > 0 ? [left, left + width] : [left + width, left];
  const drop = Math.abs(y - station.y);
  if (drop < station.radius / 2) return `M${station.x} ${y + offset}H${far}`;
  const down = Math.sign(y - station.y);
  const bend = Math.min(drop, Math.abs(near - station.x));
  const [radius, sweep] = [bend - offset, down === heading ? 0 : 1];
  const turn = `A${radius} ${radius} 0 0 ${sweep} ${station.x + heading * bend} ${y - down * offset}`;
  return `M${station.x + heading * offset} ${station.y}V${y - down * bend}${turn}H${far}`;
}

/** @type {(station: Station, engine: string) => HTMLElement} */
function createStation({ x, y, radius }, engine) {
  const tile = createTile(halvesOf(engine), { upright: true, coloured: true });
  const node = element("span", "station", tile);
  setPixels(node, { left: x, top: y, "--station": radius, "--half": radius * ENGINE_HALF });
  return node;
}

/** @type {(node: HTMLElement, row: Row) => void} */
export function placeRow(node, row) {
  const { left, top, width, height, labelWidth, labelHeight, indent } = row;
  setPixels(node, {
    left,
    top,
    width,
    height,
    "--indent": indent,
    "--headroom": height - labelHeight,
  });
  setPixels(node, { "--label-width": labelWidth, "--label-height": labelHeight });
  node.classList.toggle("has-sign-above", labelHeight > 0);
  node.classList.toggle("heads-left", row.heading < 0);
}

/** @type {(node: HTMLElement, sizes: Record<string, number>) => void} */
function setPixels(node, sizes) {
  for (const [name, pixels] of Object.entries(sizes)) node.style.setProperty(name, `${pixels}px`);
}

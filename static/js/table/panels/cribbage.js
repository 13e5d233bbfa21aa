/** The cribbage board on which a race to an exact goal is pegged. Only such a game loads this. */

import { part, redraw, svg } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { onResize } from "../../lib/lifetime.js";
import { sidesFromViewer } from "../../state/queries.js";
import { readStanding } from "../words/readouts.js";
import { addToFacts } from "./facts.js";
import { holeOf, layOutLane, progressOf, scoreBefore } from "./pegging.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Lane} from "./pegging.js" */

/** The bare wood around the lanes, in pixels. */
const RIM = 3;

/** @param {Point[]} points */
const through = (points) => points.map(({ x, y }, at) => `${at ? "L" : "M"}${x} ${y}h0`).join("");
/** A stroke of no length with round caps is a dot. @param {Point[]} points */
const dots = (points) => points.map(({ x, y }) => `M${x} ${y}h0`).join("");

/** One side's lane, and its two pegs. */
class LaneView {
  /** @type {number | null} */
  #score = null;
  /** The front peg first. */
  #pegs = [svg("g", { class: "peg" }), svg("g", { class: "peg" })];

  /**
   * @param {Lane} lane
   * @param {number} seat the first of its side
   * @param {Point} corner
   */
  constructor(lane, seat, { x, y }) {
    const { starts, holes, beyond, finish, row, pitch } = lane;
    this.lane = lane;
    this.seat = seat;
    const paint = { "stroke-width": row * 0.86 };
    const bore = Math.min(row * 0.42, pitch * 0.62);
    this.run = svg("path", { class: "lane-run", ...paint });
    this.node = svg("g", { class: "lane", transform: `translate(${x} ${y})` });
    this.node.append(
      svg("path", { class: "lane-paint", d: through([...starts, ...holes, beyond]), ...paint }),
      this.run,
      svg("path", { class: "holes", d: dots([...starts, ...holes]), "stroke-width": bore }),
      svg("circle", { class: "finish", cx: finish.x, cy: finish.y, r: row * 0.34 }),
      ...this.#pegs,
    );
    const r = Math.min(row * 0.48, 3 + row * 0.15);
    for (const peg of this.#pegs) {
      const shine = svg("circle", { class: "peg-shine", cx: -r / 3, cy: -r / 3, r: r / 3 });
      peg.append(svg("circle", { r }), shine);
    }
  }

  /** @param {State} state */
  show(state) {
    const { lane, seat } = this;
    const score = state.scores[seat];
    if (score === this.#score) return;
    // The rear peg leaps over the front one.
    const isLeap = this.#score !== null && score > this.#score;
    if (isLeap) this.#pegs.reverse();
    this.#score = score;
    const rear = scoreBefore(state, seat);
    const places = [
      score ? holeOf(lane, score) : lane.starts[1],
      rear ? holeOf(lane, rear) : lane.starts[score ? 1 : 0],
    ];
    for (const [index, peg] of this.#pegs.entries()) {
      peg.style.translate = `${places[index].x}px ${places[index].y}px`;
      peg.classList.toggle("is-front", index === 0);
      peg.classList.toggle("is-leaping", index === 0 && isLeap);
      peg.dataset.score = String(index ? rear : score);
    }
    const { lap, reached } = progressOf(lane, score);
    this.run.setAttribute("d", through([...lane.starts, ...lane.holes.slice(0, reached)]));
    this.node.classList.toggle("has-lapped", lap > 0);
    this.node.classList.toggle("is-last-lap", lap === lane.laps - 1);
  }
}

class CribbageBoard {
  /** @type {LaneView[]} */
  #lanes = [];
  /** @type {State | null} */
  #state = null;

  constructor() {
    this.frame = part("cribbage");
    onResize([this.frame], () => this.#state && this.show(this.#state));
  }

  /** @param {State} state */
  show(state) {
    const { frame } = this;
    this.#state = state;
    const size = [frame.clientWidth, frame.clientHeight];
    redraw(frame, [size, state.seat], () => [this.#draw(state)]);
    for (const lane of this.#lanes) lane.show(state);
    frame.title = format(gettext("Cribbage board. %(scores)s"), { scores: readStanding(state) });
    frame.setAttribute("aria-label", frame.title);
  }

  /** @param {State} state */
  #draw(state) {
    const sides = sidesFromViewer(state);
    const width = Math.max(0, this.frame.clientWidth - 2 * RIM);
    const height = Math.max(0, this.frame.clientHeight - 2 * RIM) / sides.length;
    const lane = layOutLane(state.goal ?? 1, { width, height });
    this.#lanes = sides.map(
      ([seat], index) => new LaneView(lane, seat, { x: RIM, y: RIM + index * height }),
    );
    const picture = svg("svg", { "aria-hidden": "true" });
    picture.append(...this.#lanes.map(({ node }) => node));
    return picture;
  }
}

addToFacts(() => new CribbageBoard());

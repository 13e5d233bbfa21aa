/** A match won: a wreath round the double six, and a shower of tiles and brass. */

import { centreOf, element, part, svg } from "../../lib/dom.js";
import { createTile } from "../../tiles/tile.js";
import { BOUNCE, between } from "./stage.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {Stage} from "./stage.js" */

const WREATH_MS = 2600;
const PIECES = 54;
const COLOURS = ["#ffd779", "#fbf5e4", "#e6b655", "#e5604d", "#7fd4ff"];
/** The steps in which a piece's curve is drawn. */
const STEPS = 12;
const LEAF = "M0 0Q-7-11 0-23Q7-11 0 0";

/**
 * @param {Stage} stage
 * @param {string} words for the ribbon
 * @param {number} delay
 */
export function celebrate(stage, words, delay) {
  const { width, height } = part("board").getBoundingClientRect();
  const centre = centreOf(part("board"));
  const size = Math.min(width * 0.7, height * 0.76, 340);
  const tile = createTile([6, 6], { upright: true });
  const wreath = element("span", "wreath", drawLaurel(), tile, element("span", "cry", words));
  wreath.style.setProperty("--size", `${size}px`);
  const keyframes = [
    { opacity: 0, transform: "scale(0.2)", easing: BOUNCE },
    { opacity: 1, transform: "scale(1)", offset: 0.2 },
    { opacity: 1, transform: "scale(1)", offset: 0.88 },
    { opacity: 0, transform: "scale(1.08)" },
  ];
  stage.show(wreath, centre, keyframes, { delay, duration: WREATH_MS });
  stage.animate(tile, { rotate: ["-200deg", "0deg"] }, { delay, duration: 800, easing: BOUNCE });
  for (let index = 0; index < PIECES; index++) throwPiece(stage, index, centre, delay);
}

/** Two branches that rise from the ribbon, with their leaves in pairs. */
function drawLaurel() {
  const laurel = svg("svg", { viewBox: "-100 -100 200 200" });
  for (const mirror of [1, -1]) {
    const branch = svg("g", { transform: `scale(${mirror} 1)` });
    branch.append(svg("path", { class: "stem", d: "M24 66A70 70 0 0 0 35-61" }));
    for (let pair = 0; pair < 8; pair++) {
      const along = `rotate(${62 - pair * 16.5}) translate(70) scale(${1.15 - pair * 0.04})`;
      for (const splay of [-38, 26]) {
        branch.append(svg("path", { d: LEAF, transform: `${along} rotate(${splay})` }));
      }
    }
    branch.append(svg("path", { d: LEAF, transform: "rotate(-60) translate(70) rotate(-8)" }));
    laurel.append(branch);
  }
  return laurel;
}

/**
 * Thrown up from the wreath, to tumble down past the foot of the screen.
 * @type {(stage: Stage, index: number, from: Point, delay: number) => void}
 */
function throwPiece(stage, index, from, delay) {
  const isTile = index % 4 === 0;
  const piece = isTile ? createTile([index % 7, (index / 4) % 7]) : element("span", "");
  piece.classList.add("confetti");
  if (!isTile) piece.style.background = COLOURS[index % COLOURS.length];
  const across = between(-1, 1) * Math.min(innerWidth * 0.6, 520);
  const rise = between(0.1, 1.3) * Math.min(from.y, 420);
  const fall = innerHeight - from.y + rise;
  const spin = between(-720, 720);
  const keyframes = Array.from({ length: STEPS + 1 }, (_, step) => {
    const time = step / STEPS;
    // The air soon takes the throw's speed, and leaves the fall's.
    const thrown = 1 - (1 - time) ** 5;
    const [x, y] = [across * thrown, fall * time ** 2 - rise * thrown];
    const flutter = isTile ? 1 : Math.cos(time * spin * 0.03);
    return {
      transform: `translate(${x}px, ${y}px) rotate(${spin * time}deg) scale(1, ${flutter})`,
      opacity: step === 0 || step === STEPS ? 0 : 1,
    };
  });
  stage.show(piece, from, keyframes, {
    delay: delay + between(0, 160),
    duration: between(1700, 2500),
  });
}

/** The shuffle and the deal: tiles are stirred face down, and then slide to each seat. */

import { centreOf, isShown, part } from "../../lib/dom.js";
import { isMyTurn, seatsFromViewer } from "../../state/queries.js";
import { createTileBack } from "../../tiles/tile.js";
import { backsOfSeat, centreOfSeat } from "../seats/seats.js";
import { between, SLIDE } from "./stage.js";

/** @import {Point} from "../../lib/dom.js" */
/** @import {State} from "../../state/types.js" */
/** @import {Stage} from "./stage.js" */

/** Where a tile goes. One that sleeps goes nowhere. @typedef {{to: Point | null, held?: Element}} Errand */

const SHUFFLE_MS = 520;
/** From the first tile's leaving to the last one's. */
const DEALING_MS = 300;
const SLIDE_MS = 260;
const TURN_MS = 140;
/** A double-six set's worth stands for a set of any size. */
const HEAP = 28;
/** A half turn of the heap, in this many straight steps. */
const STIRS = 5;
const GOLDEN_ANGLE = 2.39996;

/**
 * @param {Stage} stage
 * @param {State} state
 * @returns {Animation[]} all that it set going, to be hurried if play won't wait
 */
export function deal(stage, state) {
  const { width, height } = part("board").getBoundingClientRect();
  const centre = centreOf(part("board"));
  const radius = Math.min(width, height, 420) * 0.34;
  const errands = errandsOf(state);
  const animations = errands.flatMap(({ to, held }, index) => {
    const back = createTileBack();
    back.style.setProperty("--half", `${Math.max(16, radius / 3.8)}px`);
    const leaves = SHUFFLE_MS + (DEALING_MS * index) / errands.length;
    const duration = leaves + SLIDE_MS;
    const stirred = stir((index * 11) % HEAP, radius, SHUFFLE_MS / duration);
    const { transform } = stirred[STIRS];
    const size = held ? 1.3 : 0.5;
    const arrival = to
      ? {
          transform: `translate(${to.x - centre.x}px, ${to.y - centre.y}px) rotate(0deg) scale(${size})`,
        }
      : { transform, opacity: 0 };
    const rest = { transform, opacity: 1, offset: leaves / duration, easing: SLIDE };
    const slide = stage.show(back, centre, [...stirred, rest, arrival], { duration });
    return held ? [slide, ...turnUp(stage, held, duration - TURN_MS / 2)] : [slide];
  });
  const rows = state.players.flatMap((_, seat) => backsOfSeat(seat) ?? []);
  const filling = { delay: SHUFFLE_MS + SLIDE_MS / 2, duration: DEALING_MS };
  return [...animations, ...rows.map((row) => stage.animate(row, { opacity: [0, 1] }, filling))];
}

/**
 * A tile for each seat in turn, and then what is left over.
 * @param {State} state
 * @returns {Errand[]}
 */
function errandsOf(state) {
  const each = Math.min(state.hand_counts[0], Math.floor(HEAP / state.players.length));
  // Someone whose clock is running sees their tiles at once.
  const isHurried = state.clocked && isMyTurn(state);
  const own = isHurried ? [] : [...part("hand").querySelectorAll(".held")];
  const others = seatsFromViewer(state).filter((seat) => seat !== state.seat);
  const dealt = Array.from({ length: Math.max(each, own.length) }, (_, index) => [
    ...(own[index] ? [{ to: centreOf(own[index]), held: own[index] }] : []),
    ...(index < each ? others.map((seat) => ({ to: centreOfSeat(seat) })) : []),
  ]).flat();
  const pile = isShown(part("pile")) ? centreOf(part("pile-top")) : null;
  const spare = Math.max(0, Math.min(state.pile_count, HEAP - dealt.length));
  return [...dealt, ...Array.from({ length: spare }, () => ({ to: pile }))];
}

/**
 * One tile's way round the heap. Its neighbours go the other way, as they do under two hands.
 * @param {number} place in the heap, from the middle out
 * @param {number} radius
 * @param {number} until the offset at which the stirring ends
 * @returns {Keyframe[]}
 */
function stir(place, radius, until) {
  const reach = radius * Math.sqrt((place + 0.5) / HEAP);
  const [way, tilt] = [place % 2 ? 1 : -1, between(-90, 90)];
  return Array.from({ length: STIRS + 1 }, (_, step) => {
    const left = (1 - step / STIRS) ** 1.6;
    const angle = place * GOLDEN_ANGLE + way * left * 2.2;
    const [x, y] = [Math.cos(angle) * reach * 1.15, Math.sin(angle) * reach * 0.9];
    return {
      transform: `translate(${x}px, ${y}px) rotate(${tilt + way * left * 130}deg) scale(1)`,
      opacity: step ? 1 : 0,
      offset: (until * step) / STIRS,
    };
  });
}

/**
 * A tile in the viewer's hand appears as its back arrives. Its button never moves.
 * @type {(stage: Stage, held: Element, delay: number) => Animation[]}
 */
const turnUp = (stage, held, delay) => [
  stage.animate(held, { opacity: [0, 1] }, { delay, duration: TURN_MS / 2 }),
  ...[...held.children].map((face) =>
    stage.animate(face, { scale: ["0.1 1", "1 1"] }, { delay, duration: TURN_MS }),
  ),
];

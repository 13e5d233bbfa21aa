/** A plate for each player. The stylesheets put the viewer's at the foot, and the rest around. */

import { centreOf, element, icon, isShown, part, redraw, spoken, unspoken } from "../../lib/dom.js";
import { format, gettext } from "../../lib/i18n.js";
import { createEmblem } from "../../state/name-tags.js";
import { hasPairs, seatsFromViewer } from "../../state/queries.js";
import { birdOf, pointCount, tileCount } from "../../state/words.js";
import { createTileBack } from "../../tiles/tile.js";
import { detailsOf, isAway, isOnLove, marksOf } from "./notes.js";
import { renderSideScores, sideMark, sideNumber } from "./pairs.js";

/** @import {State} from "../../state/types.js" */
/** @import {Note} from "./notes.js" */

/** The most letters that fit beside an emblem on the narrowest plate. */
const SHORT_NAME = 6;
const STAND_IN = { picture: "robot", colour: null };

/** Where each plate goes, by how many there are. Turns pass to the right. */
const PLACES = new Map([
  [2, ["near", "across"]],
  [3, ["near", "right", "left"]],
  [4, ["near", "right", "across", "left"]],
]);

/** @param {State} state */
export function renderSeats(state) {
  const list = part("seats");
  const seats = seatsFromViewer(state);
  const places = PLACES.get(seats.length) ?? [];
  redraw(list, seats, () => seats.map((seat, index) => createPlate(seat, places[index])));
  for (const [index, seat] of seats.entries()) renderPlate(list.children[index], state, seat);
  if (hasPairs(state)) renderSideScores(state);
}

/** @type {(seat: number, place?: string) => HTMLElement} */
function createPlate(seat, place = "listed") {
  const parts = ["face", "name", "detail", "marks", "hand", "score"].map((name) => {
    const node = element("span", `seat-${name}`);
    node.dataset.part = `seat-${name}`;
    return node;
  });
  const plate = element("li", "seat", element("div", "seat-plate", ...parts));
  Object.assign(plate.dataset, { seat: String(seat), place });
  return plate;
}

/** @type {(plate: Element, state: State, seat: number) => void} */
function renderPlate(plate, state, seat) {
  const player = state.players[seat];
  const { name, url } = player;
  const isOwn = seat === state.seat;
  const side = hasPairs(state) ? sideNumber(state, seat) : null;
  plate.classList.toggle("is-own", isOwn);
  plate.classList.toggle("on-turn", state.turn === seat);
  plate.classList.toggle("is-away", isAway(state, seat));
  plate.classList.toggle("is-on-love", isOnLove(state, seat));
  if (side !== null) plate.setAttribute("data-side", String(side));

  const emblem = player.stand_in ? STAND_IN : player.emblem;
  redraw(part("seat-face", plate), [emblem, side], () => [
    createEmblem(emblem),
    side === null ? "" : sideMark(side),
  ]);
  const shownName = isOwn && !url ? gettext("You") : (birdOf(player) ?? name);
  const label = part("seat-name", plate);
  const letters = [...shownName].length;
  label.style.setProperty("--letters", String(letters));
  plate.classList.toggle("has-long-name", letters > SHORT_NAME);
  redraw(label, [shownName, url], () => [shownName, url ? profileLink(name, url) : ""]);
  renderNotes(part("seat-detail", plate), detailsOf(state, seat));
  renderNotes(part("seat-marks", plate), marksOf(state, seat));

  const count = state.table.round > 0 ? state.hand_counts[seat] : null;
  redraw(part("seat-hand", plate), count, () => (count === null ? [] : handOfBacks(count, isOwn)));
  const score = state.goal === null ? null : state.scores[seat];
  redraw(part("seat-score", plate), score, () =>
    score === null ? [] : [unspoken(element("span", "", String(score))), spoken(pointCount(score))],
  );
}

/** @type {(holder: Element, notes: Note[]) => void} */
function renderNotes(holder, notes) {
  redraw(holder, notes, () =>
    notes.map(({ kind, text, meaning }) => {
      if (!meaning) return element("span", `seat-${kind}`, text);
      const note = element("span", `seat-${kind}`, unspoken(element("span", "", text)));
      if (kind === "computer") note.prepend(icon("computer"));
      note.append(spoken(meaning));
      note.title = meaning;
      return note;
    }),
  );
}

/**
 * @param {number} count
 * @param {boolean} isOwn and so lies face up, just below
 */
function handOfBacks(count, isOwn) {
  if (isOwn || count === 0) return [spoken(tileCount(count))];
  const backs = Array.from({ length: count }, () => element("i", "", createTileBack()));
  return [
    element("span", "seat-backs", ...backs),
    unspoken(element("span", "seat-count", String(count))),
    spoken(tileCount(count)),
  ];
}

/**
 * A link over the whole plate. It opens a new tab, as leaving the table starts the forfeit clock.
 * @param {string} name
 * @param {string} url
 */
function profileLink(name, url) {
  const title = format(gettext("%(name)s’s profile"), { name });
  return Object.assign(element("a", "seat-link"), { href: url, target: "_blank", title });
}

/** @param {string} selector */
const lastShown = (selector) => [...document.querySelectorAll(selector)].findLast(isShown) ?? null;

/**
 * The row of backs that stands for a seat's hand, if this screen shows it.
 * @param {number | undefined} seat
 */
export const backsOfSeat = (seat) => lastShown(`.seat[data-seat="${seat}"] .seat-backs`);

/**
 * Where a seat's score is shown on this screen, which in pairs is with its side's.
 * @param {number} seat
 */
export const scoreOfSeat = (seat) =>
  lastShown(`.seat[data-seat="${seat}"] .seat-score, [data-seats~="${seat}"] strong`);

/**
 * What stands for another player's hand on this screen, for tiles to fly from and to.
 * @param {number | undefined} seat
 */
export function centreOfSeat(seat) {
  const holder = backsOfSeat(seat) ?? lastShown(`[data-seat="${seat}"]`);
  return holder ? centreOf(holder) : null;
}

/** The scoreboard: a plate for each player, the viewer's first. */

import { centreOf, element, isShown, part, redraw, spoken, unspoken } from "../../lib/dom.js";
import { format, gettext, ngettext } from "../../lib/i18n.js";
import { hasPairs, isOurs, seatsFromViewer } from "../../state/queries.js";
import { initialOf, pointCount, tileCount } from "../../state/words.js";
import { markPlate, renderSideScores } from "./pairs.js";

/** @import {State} from "../../state/types.js" */

/** @param {State} state */
export function renderSeats(state) {
  const list = part("seats");
  const seats = seatsFromViewer(state);
  redraw(list, seats, () => seats.map(createPlate));
  for (const [index, seat] of seats.entries()) renderPlate(list.children[index], state, seat);
  if (hasPairs(state)) renderSideScores(state);
}

/** @type {(plate: Element, state: State, seat: number) => void} */
function renderPlate(plate, state, seat) {
  const { name, url, present, computer } = state.players[seat];
  const score = state.goal === null || hasPairs(state) ? null : state.scores[seat];
  const shownName = seat === state.seat && !url ? gettext("You") : name;
  const details = detailsOf(state, seat);
  plate.classList.toggle("on-turn", state.turn === seat);
  plate.classList.toggle("is-away", !present && !computer && state.phase === "playing");
  redraw(part("name", plate), [shownName, name, url], () => [
    initialOf(state, seat),
    shownName,
    url ? profileLink(name, url) : "",
  ]);
  redraw(part("detail", plate), details, () =>
    details.map((detail, index) => element("span", "", index ? ` · ${detail}` : detail)),
  );
  redraw(part("score", plate), score, () =>
    score === null ? [] : [unspoken(element("span", "", String(score))), spoken(pointCount(score))],
  );
  if (hasPairs(state)) markPlate(plate, state, seat);
}

/** @param {number} seat */
function createPlate(seat) {
  const plate = element("li", "seat");
  plate.dataset.seat = String(seat);
  for (const name of ["name", "detail", "score", "marks"]) {
    plate.appendChild(element("span", `seat-${name}`)).dataset.part = name;
  }
  return plate;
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

/**
 * @param {State} state
 * @param {number} seat
 */
function detailsOf(state, seat) {
  const { rating, computer, stand_in, timeouts, ready } = state.players[seat];
  /** @type {Record<string, string>} */
  const levels = { easy: gettext("Easy"), medium: gettext("Medium"), expert: gettext("Expert") };
  const details = [];
  if (seat !== state.seat && isOurs(state, seat)) details.push(gettext("Partner"));
  if (state.phase === "waiting" && ready && !computer) details.push(gettext("Ready"));
  else if (state.table.round > 0 && !hasPairs(state))
    details.push(tileCount(state.hand_counts[seat]));
  if (timeouts > 0) {
    const text = ngettext("%(count)s timeout", "%(count)s timeouts", timeouts);
    details.push(format(text, { count: timeouts }));
  }
  if (rating) {
    const change = state.voided ? 0 : (rating.elo_change ?? 0);
    details.push(`${rating.elo + change}${rating.provisional ? "?" : ""}`);
  }
  if (computer) details.push(stand_in ? gettext("Computer") : (levels[computer] ?? computer));
  return details;
}

/**
 * What stands for another player's hand on this screen, for tiles to fly from and to.
 * @param {number | undefined} seat
 */
export function centreOfSeat(seat) {
  const holder = [...document.querySelectorAll(`[data-seat="${seat}"]`)].findLast(isShown);
  return holder ? centreOf(holder) : null;
}

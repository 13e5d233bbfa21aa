/** The scoreboard: a plate for each player, the viewer's first. */

import { format, gettext, ngettext } from "../i18n.js";
import { element, part, redraw, spoken } from "./dom.js";
import { markPlate, renderSideScores } from "./foursome.js";
import { initialOf } from "./initials.js";
import { hasPairs, sideOf } from "./rules.js";
import { pointCount, tileCount } from "./words.js";

/** @import {State} from "./types.js" */

/**
 * Every seat in the order of play, from the viewer's.
 * @param {State} state
 */
export const seatsFromViewer = ({ players, seat }) =>
  players.map((_, offset) => ((seat ?? 0) + offset) % players.length);

/**
 * @param {HTMLElement} root
 * @param {import("./options.js").Options} options
 */
export function createSeats(root, options) {
  const list = part(root, "seats");

  /** @param {State} state */
  return function render(state) {
    const seats = seatsFromViewer(state);
    redraw(list, seats, () => seats.map(createPlate));
    if (hasPairs(state)) renderSideScores(root, state);
    seats.forEach((seat, index) => {
      const plate = list.children[index];
      const { name, url, present, computer } = state.players[seat];
      const score = state.goal === null || hasPairs(state) ? null : state.scores[seat];
      const shownName = seat === state.seat && !url ? gettext("You") : name;
      const details = detailsOf(state, seat);
      plate.classList.toggle("on-turn", state.turn === seat);
      plate.classList.toggle("is-away", !present && !computer && state.phase === "playing");
      redraw(part(plate, "name"), [shownName, name, url], () => [
        initialOf(state, seat),
        shownName,
        url ? profileLink(name, url) : "",
      ]);
      redraw(part(plate, "detail"), details, () =>
        details.map((detail, index) => element("span", "", index ? ` · ${detail}` : detail)),
      );
      redraw(part(plate, "score"), score, () => (score === null ? [] : scoreNodes(score)));
      if (hasPairs(state)) markPlate(plate, state, seat, options.get("passes"));
    });
  };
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

/** @param {number} score */
function scoreNodes(score) {
  const figure = element("span", "", String(score));
  figure.setAttribute("aria-hidden", "true");
  return [figure, spoken(pointCount(score))];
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
  if (seat !== state.seat && sideOf(state, seat).includes(state.seat ?? -1)) {
    details.push(gettext("Partner"));
  }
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

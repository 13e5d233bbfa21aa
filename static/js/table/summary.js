/** The summary of a round and the result of a match. It stands beside the tiles, never on them. */

import { gettext } from "../i18n.js";
import { createTile, halvesOf } from "../tile.js";
import { element, part, redraw, setText, spoken } from "./dom.js";
import { sideMark, sideNumber } from "./foursome.js";
import { isOver } from "./moves.js";
import { itemName } from "./pair-words.js";
import { hasPairs, isColoured } from "./rules.js";
import { scoreSheet } from "./score-sheet.js";
import { seatsFromViewer } from "./seats.js";
import {
  matchHeadline,
  matchReason,
  roundCounting,
  roundEnding,
  roundHeadline,
  shownRound,
} from "./verdicts.js";
import { describeDoubleBlank, nameOf, pipCount } from "./words.js";

/** @import {State} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {State} state
 */
export function renderSummary(root, state) {
  const round = shownRound(state);
  const over = isOver(state);
  const summary = part(root, "summary");
  summary.hidden = !over && !round;
  root.classList.toggle("has-summary", !summary.hidden);
  const won = !state.voided && Boolean(state.winners?.includes(state.seat ?? -1));
  summary.classList.toggle("is-won", won);
  if (over) {
    setText(part(root, "headline"), matchHeadline(state));
    setText(part(root, "reason"), matchReason(state));
  } else if (round) {
    setText(part(root, "headline"), roundHeadline(state, round));
    setText(part(root, "reason"), roundEnding(state, round));
  }
  const ratings = state.players.map(({ rating }) => rating);
  redraw(part(root, "reckoning"), [summary.hidden || state.version, state.voided, ratings], () =>
    summary.hidden
      ? []
      : [...ratingChanges(state), ...items(state), ...hands(state), ...scoreSheet(state)],
  );
}

/** @param {number} change */
const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {State} state */
function ratingChanges(state) {
  return seatsFromViewer(state).flatMap((seat) => {
    const { rating } = state.players[seat];
    if (state.voided || !rating || rating.elo_change === null) return [];
    const changes = [
      change(gettext("Elo"), rating.elo, rating.elo_change),
      change(gettext("Trophies"), rating.trophies, rating.trophies_change ?? 0),
    ];
    return [element("p", "rating-change", element("b", "", nameOf(state, seat)), ...changes)];
  });
}

/**
 * @param {string} label
 * @param {number} before
 * @param {number} by
 */
function change(label, before, by) {
  const tone = by > 0 ? "badge badge-success" : by < 0 ? "badge badge-danger" : "badge";
  const after = element("strong", "", ` ${before + by} `);
  return element("span", "", element("small", "", label), after, element("span", tone, signed(by)));
}

/**
 * The hands that were counted or, where they stay secret, the viewer's own.
 * @param {State} state
 */
function hands(state) {
  const round = shownRound(state);
  const rows = seatsFromViewer(state).flatMap((seat) => {
    const tiles = state.shown_hands?.[seat] ?? (seat === state.seat ? state.hand : []);
    const isListed = tiles.length > 0 || (hasPairs(state) && state.shown_hands);
    return isListed ? [handRow(state, seat, tiles, round?.pips?.[seat])] : [];
  });
  const counting = round
    ? `${roundCounting(state, round)} ${describeDoubleBlank(state)}`.trim()
    : "";
  return [
    ...(rows.length > 0 ? [element("ul", "shown-hands", ...rows)] : []),
    ...(counting ? [element("p", "counting", counting)] : []),
  ];
}

/**
 * @param {State} state
 * @param {number} seat
 * @param {string[]} tiles
 * @param {number | undefined} pips
 */
function handRow(state, seat, tiles, pips) {
  const coloured = isColoured(state);
  const faces = tiles.map((tile) => createTile(halvesOf(tile), { upright: true, coloured }));
  return element(
    "li",
    "",
    element("b", "", hasPairs(state) ? sideMark(sideNumber(state, seat)) : "", nameOf(state, seat)),
    element(
      "span",
      "shown-tiles",
      ...faces,
      tiles.length > 0 ? spoken(tiles.join(", ")) : gettext("Out"),
    ),
    element("span", "shown-pips", pips === undefined ? "" : pipCount(pips)),
  );
}

/** @param {State} state */
function items({ reckoning }) {
  const rows = reckoning.map(({ code, points }) =>
    element(
      "li",
      "",
      itemName(code),
      element("strong", "", code === "back-to-love" ? "" : ` +${points}`),
    ),
  );
  return rows.length > 0 ? [element("ul", "reckoning", ...rows)] : [];
}

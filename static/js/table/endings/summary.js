/** The summary of a round and the result of a match. It stands beside the tiles, never on them. */

import { element, main, part, redraw, setText, spoken } from "../../lib/dom.js";
import { gettext } from "../../lib/i18n.js";
import { nameTag } from "../../state/name-tags.js";
import { hasPairs, hasWon, isColoured, seatsFromViewer, shownRound } from "../../state/queries.js";
import { pipCount } from "../../state/words.js";
import { createTile, halvesOf, unbroken } from "../../tiles/tile.js";
import { sideMark, sideNumber } from "../seats/pairs.js";
import { itemName, roundCounting } from "../words/counting.js";
import { roundVerdict, verdictOf } from "../words/verdicts.js";
import { scoreSheet } from "./score-sheet.js";

/** @import {State} from "../../state/types.js" */

/** @param {State} state */
export function renderSummary(state) {
  const [headline, reason] = verdictOf(state);
  const summary = part("summary");
  summary.hidden = !headline;
  main().classList.toggle("has-summary", !summary.hidden);
  summary.classList.toggle("is-won", hasWon(state, state.seat));
  if (headline) {
    setText(part("headline"), headline);
    setText(part("reason"), reason);
  }
  const ratings = state.players.map(({ rating }) => rating);
  redraw(part("reckoning"), [summary.hidden || state.version, state.voided, ratings], () =>
    summary.hidden ? [] : [...ratingChanges(state), ...roundDetails(state), ...scoreSheet(state)],
  );
}

/** A round's summary on its own, from the state in which it ended. @param {State} ending */
export function roundSummary(ending) {
  const [headline, reason] = roundVerdict(ending);
  const heading = [element("h3", "", headline), element("p", "summary-reason", reason)];
  return [...heading, ...roundDetails(ending)];
}

/** How the round on the table was counted, and from which tiles. @param {State} state */
const roundDetails = (state) => [...items(state), ...hands(state)];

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
    return [element("p", "rating-change", element("b", "", nameTag(state, seat)), ...changes)];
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
  const pips = state.rules.counts_pips ? round?.pips : null;
  const rows = seatsFromViewer(state).flatMap((seat) => {
    const tiles = state.shown_hands?.[seat] ?? (seat === state.seat ? state.hand : []);
    const isListed = tiles.length > 0 || (hasPairs(state) && state.shown_hands);
    return isListed ? [handRow(state, seat, tiles, pips?.[seat])] : [];
  });
  const sentences = [
    round ? roundCounting(state, round) : "",
    pips && state.table.round === 1 ? gettext("Pips are the dots on a tile: 6-4 has ten.") : "",
  ];
  const counting = sentences.join(" ").trim();
  return [
    ...(rows.length > 0 ? [element("ul", "shown-hands", ...rows)] : []),
    ...(counting ? [element("p", "counting", ...unbroken(counting))] : []),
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
    element(
      "b",
      "",
      hasPairs(state) ? sideMark(sideNumber(state, seat)) : "",
      nameTag(state, seat),
    ),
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

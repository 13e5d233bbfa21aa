/** What a player can do under a summary: continue, play again, or ask for a rematch. */

import { format, gettext, ngettext } from "../i18n.js";
import { part, setText } from "./dom.js";
import { isOver, isSeated } from "./moves.js";
import { seatsFromViewer } from "./seats.js";
import { describeTurn, listOf, nameOf } from "./words.js";

/** @import {State} from "./types.js" */

/** Long enough to read how the match ended. */
const RETURN_MS = 10_000;

let wasLive = false;

/**
 * @param {HTMLElement} root
 * @param {State} state
 * @param {{wins: number, streak: number, bestStreak: number} | null} record this device's
 */
export function renderAfterwards(root, state, record) {
  const over = isOver(state);
  const ready = state.seat !== null && state.players[state.seat].ready;
  part(root, "continue").hidden = over || !isSeated(state) || ready;
  part(root, "over").hidden = !over;
  const replayable = over && state.table.round > 0;
  part(root, "replay").hidden = !replayable;
  // Not every game has reviews.
  root
    .querySelector("[data-part=to-review]")
    ?.toggleAttribute("hidden", !replayable || state.seat === null);
  part(root, "again").hidden = !over || state.seat === null;
  const notes = over
    ? [recordNote(record), seriesNote(state), rematchNote(state)]
    : [part(root, "continue").hidden ? describeTurn(state) : ""];
  setText(part(root, "next-note"), notes.filter(Boolean).join(" "));
  renderRematch(root, state);
  if (over && wasLive && state.seat !== null) returnSoon(root);
  wasLive = !over;
}

/**
 * Follow the page's way back, if it has one, unless the player does something else first.
 * @param {HTMLElement} root
 */
function returnSoon(root) {
  const link = root.querySelector("[data-part=return]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const timer = setTimeout(() => link.click(), RETURN_MS);
  // The tap that was meant for the table's last move is no wish to stay.
  setTimeout(() => {
    for (const type of ["click", "keydown"]) addEventListener(type, () => clearTimeout(timer));
  }, 1000);
}

/**
 * @param {HTMLElement} root
 * @param {State} state
 */
function renderRematch(root, state) {
  const { rematch, seat } = state;
  const open = rematch !== null && !rematch.url && isSeated(state) && seat !== null;
  const mine = open && rematch.want.includes(seat);
  const theirs = open && !mine && rematch.want.length > 0;
  const offer = part(root, "rematch");
  const refusal = part(root, "no-rematch");
  const link = part(root, "to-rematch");
  offer.hidden = !open || mine || leavers(state).length > 0;
  setText(offer, theirs ? gettext("Accept rematch") : gettext("Rematch"));
  refusal.hidden = !mine && !theirs;
  setText(refusal, mine ? gettext("Withdraw offer") : gettext("Decline"));
  link.hidden = !rematch?.url;
  if (rematch?.url) link.setAttribute("href", rematch.url);
}

/** @param {{wins: number, streak: number, bestStreak: number} | null} record */
function recordNote(record) {
  if (!record?.wins) return "";
  const text = record.streak
    ? gettext("On this device: %(wins)s won, streak %(streak)s, best %(bestStreak)s.")
    : gettext("On this device: %(wins)s won, best streak %(bestStreak)s.");
  return format(text, record);
}

/**
 * The series with this match counted.
 * @param {State} state
 */
function seriesNote(state) {
  const { series, winners } = state;
  if (!series) return "";
  const scores = seatsFromViewer(state).map(
    (seat) => `${nameOf(state, seat)} ${series[seat] + Number(Boolean(winners?.includes(seat)))}`,
  );
  return format(gettext("Series: %(scores)s."), { scores: scores.join(", ") });
}

/**
 * The people who would have to agree to a rematch, but are not at the table.
 * @param {State} state
 */
const leavers = ({ players, seat }) =>
  players.filter(({ present }, index) => !present && index !== seat).map(({ name }) => name);

/** @param {State} state */
function rematchNote(state) {
  const { rematch, seat, players } = state;
  if (!rematch || rematch.url || seat === null) return "";
  const gone = leavers(state);
  if (gone.length > 0) {
    const text = ngettext(
      "%(names)s has left the table.",
      "%(names)s have left the table.",
      gone.length,
    );
    return format(text, { names: listOf(gone) });
  }
  if (rematch.want.includes(seat))
    return gettext("Rematch offered. The offer stands for a minute.");
  if (rematch.lapsed.length > 0) return gettext("The offer of a rematch has lapsed.");
  if (rematch.want.length > 0) {
    const names = listOf(rematch.want.map((other) => players[other].name));
    const text = ngettext(
      "%(names)s would like a rematch.",
      "%(names)s would like a rematch.",
      rematch.want.length,
    );
    return format(text, { names });
  }
  if (rematch.declined === null || rematch.declined === seat) return "";
  return format(gettext("%(name)s declined a rematch."), { name: players[rematch.declined].name });
}

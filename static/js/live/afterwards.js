/** What a player can do under a summary: continue, play again, or ask for a rematch. */

import { onPress, part, setText } from "../lib/dom.js";
import { format, gettext, listOf, ngettext } from "../lib/i18n.js";
import { later, listen } from "../lib/lifetime.js";
import { holdOffTaps } from "../lib/taps.js";
import { hasWon, isOver, isSeated, seatsFromViewer, waitsForPlayers } from "../state/queries.js";
import { nameOf } from "../state/words.js";
import { describeTurn } from "../table/table.js";

/** @import {Tally} from "../device/record.js" */
/** @import {State} from "../state/types.js" */

/** Long enough to read how the match ended. */
const RETURN_MS = 10_000;
/** Withdraw comes where Rematch was, and the slowest double tap must not reach it. */
const WITHDRAWING_MS = 1500;

/**
 * @param {State} state
 * @param {Tally | null} record this device's
 */
export function renderAfterwards(state, record) {
  const over = isOver(state);
  const ready = state.seat !== null && state.players[state.seat].ready;
  part("continue").hidden = over || !isSeated(state) || ready;
  part("over").hidden = !over;
  const replayable = over && state.table.round > 0;
  part("replay").hidden = !replayable;
  // Not every game has reviews.
  document
    .querySelector("[data-part=to-review]")
    ?.toggleAttribute("hidden", !replayable || state.seat === null);
  document.querySelector("[data-part=follow]")?.toggleAttribute("hidden", !over);
  part("again").hidden = !over || state.seat === null;
  const notes = over
    ? [recordNote(record), seriesNote(state), rematchNote(state)]
    : [part("continue").hidden ? describeTurn(state) : ""];
  setText(part("next-note"), notes.filter(Boolean).join(" "));
  renderRematch(state);
}

/** @param {(message: object) => boolean} send says whether the message went */
export function enableRematch(send) {
  /** @type {(name: string, want: boolean) => void} */
  const answer = (name, want) => {
    // Dimmed until the server's next state, which a slow link holds up.
    if (send({ type: "rematch", want })) part(name).ariaDisabled = "true";
  };
  onPress({
    rematch: () => answer("rematch", true),
    "no-rematch": () => answer("no-rematch", false),
  });
}

/** Follow a player without leaving the table, which would withdraw an offer of a rematch. */
export function enableFollowing() {
  const form = document.querySelector("[data-part=follow]");
  if (!(form instanceof HTMLFormElement)) return;
  listen(form, "submit", async (event) => {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (event.submitter);
    const headers = { Accept: "application/json" };
    const answer = await fetch(button.formAction, {
      method: "POST",
      headers,
      body: new FormData(form),
    })
      .then((response) => response.json())
      .catch(() => null);
    button.textContent = answer?.message ?? button.textContent;
    button.disabled = answer !== null;
  });
}

/** Follow the page's way back, if it has one, unless the player does something else first. */
export function returnSoon() {
  const link = document.querySelector("[data-part=return]");
  if (!(link instanceof HTMLAnchorElement)) return;
  const timer = later(() => link.click(), RETURN_MS);
  // The tap that was meant for the table's last move is no wish to stay.
  later(() => {
    for (const type of ["click", "keydown"]) listen(window, type, () => clearTimeout(timer));
  }, 1000);
}

/** @param {State} state */
function renderRematch(state) {
  const { rematch, seat } = state;
  const open = rematch !== null && !rematch.url && isSeated(state) && seat !== null;
  const mine = open && rematch.want.includes(seat);
  const theirs = open && !mine && rematch.want.length > 0;
  const offer = part("rematch");
  const refusal = part("no-rematch");
  const link = part("to-rematch");
  // An offer of a rematch needs everyone here, but a table with no clock can wait for them.
  // Any table can call a bot back.
  const hasBotLeft = state.players.some(({ bot, present }) => bot && !present);
  const isScattered = open && (hasBotLeft || (waitsForPlayers(state) && leavers(state).length > 0));
  const isGathering = isScattered || waitingAtTable(state).length > 0;
  // Only a match that has a table has this.
  document.querySelector("[data-part=join-table]")?.toggleAttribute("hidden", !isGathering);
  offer.hidden = !open || mine || isGathering || leavers(state).length > 0;
  setText(offer, theirs ? gettext("Accept rematch") : gettext("Rematch"));
  if (mine && refusal.hidden) holdOffTaps(refusal, WITHDRAWING_MS);
  refusal.hidden = !mine && !theirs;
  for (const button of [offer, refusal]) button.ariaDisabled = null;
  setText(refusal, mine ? gettext("Withdraw offer") : gettext("Decline"));
  document
    .querySelector("[data-part=last-rated]")
    ?.toggleAttribute("hidden", !isOver(state) || rematch !== null);
  link.hidden = !rematch?.url;
  if (rematch?.url) link.setAttribute("href", rematch.url);
}

/** @param {Tally | null} record */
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
export function seriesNote(state) {
  const { series } = state;
  if (!series) return "";
  const scores = seatsFromViewer(state).map(
    (seat) => `${nameOf(state, seat)} (${series[seat] + Number(hasWon(state, seat))})`,
  );
  return format(gettext("Series: %(scores)s."), { scores: scores.join(", ") });
}

/**
 * The people who would have to agree to a rematch, but are not at the table.
 * @param {State} state
 */
const leavers = ({ players, seat }) =>
  players.filter(({ present }, index) => !present && index !== seat).map(({ name }) => name);

/**
 * The others who have pressed Play again on the table's own page.
 * @param {State} state
 */
function waitingAtTable({ players, seat, rematch }) {
  if (seat === null || rematch?.url) return [];
  return players
    .filter((one, index) => one.waits_at_table && index !== seat)
    .map(({ name }) => name);
}

/** @param {State} state */
function rematchNote(state) {
  const { rematch, seat, players } = state;
  const waiting = waitingAtTable(state);
  if (waiting.length > 0) {
    const text = ngettext(
      "%(names)s is waiting at the table to play again.",
      "%(names)s are waiting at the table to play again.",
      waiting.length,
    );
    return format(text, { names: listOf(waiting) });
  }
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

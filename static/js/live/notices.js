/** Standing notices: a lost connection, an absent player, a computer in the viewer's seat. */

import { main, part, setText } from "../lib/dom.js";
import { format, gettext, listOf, ngettext } from "../lib/i18n.js";
import {
  isLastPerson,
  isOver,
  isSeated,
  leavingForfeits,
  waitsForPlayers,
} from "../state/queries.js";
import { secondCount } from "../state/words.js";

/** @import {State} from "../state/types.js" */

/** @param {string} status the socket's */
export function renderConnection(status) {
  /** @type {Record<string, string>} */
  const texts = {
    reconnecting: gettext("Connection lost. Reconnecting…"),
    gone: gettext("This match no longer exists."),
    crowded: gettext("Too many tabs are open. Close one, then reload this page."),
  };
  main().dataset.connection = status;
  setText(part("connection"), texts[status] ?? "");
}

/**
 * @param {State} state
 * @param {(graceMs: number | null) => number | null} secondsOf
 */
export function renderAbsences(state, secondsOf) {
  const lines = [];
  const awaited = [];
  for (const seat of absentSeats(state)) {
    const { name, grace_ms } = state.players[seat];
    const seconds = secondsOf(grace_ms);
    if (seconds === null) awaited.push(name);
    else lines.push(format(absenceWarning(state, seat), { name, time: secondCount(seconds) }));
  }
  part("absence").classList.toggle("is-routine", lines.length === 0 && state.phase === "playing");
  if (awaited.length > 0) {
    const away = ngettext("%(names)s is away.", "%(names)s are away.", awaited.length);
    lines.push(format(away, { names: listOf(awaited) }));
  }
  if (dealWaitsForAbsent(state)) lines.push(gettext("The deal waits 30 seconds at most."));
  setText(part("absence"), lines.join(" "));
  part("lapsing").hidden = !state.lapsing;
  const isPlayedOut = state.hand_hidden && state.phase === "playing";
  part("played-out").hidden = !isPlayedOut;
  part("stand-in").hidden = state.seat === null || isSeated(state) || isOver(state) || isPlayedOut;
}

/**
 * The time is the most that it can take, since the absent player's turns may run out first.
 * @param {State} state
 * @param {number} seat
 */
function absenceWarning(state, seat) {
  if (leavingForfeits(state, seat))
    return gettext("%(name)s is away, and forfeits within %(time)s.");
  return isLastPerson(state)
    ? gettext("%(name)s is away. The match ends within %(time)s.")
    : gettext("%(name)s is away. A computer takes over within %(time)s.");
}

/**
 * The other people who are not here. Before a public match's first deal they are still arriving.
 * @param {State} state
 */
export function absentSeats(state) {
  if (isOver(state) || (state.table.round === 0 && state.kind !== "private")) return [];
  return state.players.flatMap(({ present, computer }, seat) =>
    present || computer || seat === state.seat ? [] : [seat],
  );
}

/**
 * With no clock, whether the viewer is ready for a deal that only absent people have yet to ask for.
 * @param {State} state
 */
export function dealWaitsForAbsent(state) {
  const awaited = state.players.flatMap(({ ready }, seat) => (ready ? [] : [seat]));
  const absent = absentSeats(state);
  const isHeld = waitsForPlayers(state) && isSeated(state) && state.phase === "waiting";
  return isHeld && awaited.length > 0 && awaited.every((seat) => absent.includes(seat));
}

/**
 * Who has left, come back or been replaced, to be said once.
 * @param {State} before
 * @param {State} state
 */
export function presenceChanges(before, state) {
  if (isOver(state) || before.table.round === 0) return [];
  return state.players.flatMap(({ name, present, stand_in }, seat) => {
    const was = before.players[seat];
    if (stand_in && !was.stand_in) {
      return [format(gettext("A computer now plays for %(name)s."), { name })];
    }
    if (present === was.present || seat === state.seat) return [];
    return [
      format(present ? gettext("%(name)s is back.") : gettext("%(name)s is away."), { name }),
    ];
  });
}

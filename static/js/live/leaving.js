/** What leaving costs. Back and Home ask first, where people would be kept waiting. */

import { dialog, main, part, setText } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { listen } from "../lib/lifetime.js";
import {
  hasPairs,
  isLastPerson,
  isMyTurn,
  isOver,
  isSeated,
  leavingForfeits,
  TIMEOUTS_FORGIVEN,
} from "../state/queries.js";
import { secondCount } from "../state/words.js";

/** @import {State} from "../state/types.js" */

const GRACE_SECONDS = 30;

/**
 * The page takes two entries in the history, so that Back from the second stays on it. A rematch
 * takes over both, but can change the address of the first only when it gets there.
 * @returns {(state: State, secondsLeft: number | null) => void}
 */
export function createLeaveGuard() {
  const question = dialog("leave-dialog");
  const { pathname } = location;
  let isGuarding = false;

  const addEntry = () => history.pushState({ entry: "second" }, "");

  listen(window, "popstate", ({ state }) => {
    const isAnotherMatch = location.pathname !== pathname;
    if (state?.entry !== "first") return isAnotherMatch && location.reload();
    if (isAnotherMatch) history.replaceState(state, "", pathname);
    if (!isGuarding) return history.back();
    addEntry();
    question.showModal();
  });

  const home = /** @type {HTMLAnchorElement} */ (part("leave-now"));
  main().addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!isGuarding || !link || link === home || link.href !== home.href) return;
    event.preventDefault();
    question.showModal();
  });

  return (state, secondsLeft) => {
    isGuarding = state.clocked && state.kind !== "practice" && isSeated(state) && !isOver(state);
    if (!isGuarding) return question.close();
    setText(part("leave-cost"), costOfLeaving(state, secondsLeft));
    if (history.state?.entry === "second") return;
    history.replaceState({ entry: "first" }, "");
    addEntry();
  };
}

/**
 * @param {State} state
 * @param {number | null} secondsLeft on the clock
 */
export function costOfLeaving(state, secondsLeft) {
  if (state.table.round === 0) {
    return state.kind === "private"
      ? gettext("The tiles may be dealt while you are away, and the clock will then run.")
      : gettext("The match is about to start, and the clock won’t wait for you.");
  }
  const time = secondCount(Math.min(GRACE_SECONDS, secondsToLastTimeout(state, secondsLeft)));
  return format(warningOf(state), { time });
}

/** @param {State} state */
function warningOf(state) {
  if (leavingForfeits(state, state.seat)) {
    return gettext("The clock keeps running. You forfeit after as little as %(time)s away.");
  }
  return isLastPerson(state)
    ? gettext("The clock keeps running. The match ends after as little as %(time)s away.")
    : gettext(
        "The clock keeps running. A computer takes your seat after as little as %(time)s away.",
      );
}

/**
 * The soonest that the viewer's timeouts could forfeit, which is if the others move at once.
 * @param {State} state
 * @param {number | null} secondsLeft
 */
function secondsToLastTimeout(state, secondsLeft) {
  const { seat, phase, players, turn_seconds: turn } = state;
  if (seat === null || turn === null || phase !== "playing") return Infinity;
  const thisTurn = isMyTurn(state) ? (secondsLeft ?? turn) : turn;
  return thisTurn + (TIMEOUTS_FORGIVEN - players[seat].timeouts) * turn;
}

/**
 * What resigning would do now.
 * @param {State} state
 */
export function resignCost(state) {
  if (state.kind === "practice") return gettext("The match ends here, and can’t be continued.");
  if (state.table.round === 0 && state.kind === "arranged") {
    return gettext("The match ends here, and counts as a loss.");
  }
  if (state.table.round === 0 && state.kind === "private") {
    return gettext("Nothing is dealt yet, so the match is called off for everyone.");
  }
  if (state.table.round === 0) {
    return gettext(
      "Nothing is dealt yet, so the match is called off. You will have missed its start.",
    );
  }
  if (state.rated && hasPairs(state)) {
    return gettext("Your side loses. That moves your rating, but not your partner’s.");
  }
  if (state.rated) return gettext("It counts as a loss, and moves your rating.");
  if (leavingForfeits(state, state.seat))
    return gettext("The match ends here, and counts as a loss.");
  return isLastPerson(state)
    ? gettext("You are the last person at the table, so the match ends here for everyone.")
    : gettext("A computer will play your seat. You can take it back while anyone else is playing.");
}

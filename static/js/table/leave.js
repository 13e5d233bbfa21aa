/** Back and Home ask first, where the clock would run on and people would be kept waiting. */

import { gettext } from "../i18n.js";
import { dialog, part, setText } from "./dom.js";
import { isLastPerson, isOver, isSeated, leavingForfeits } from "./moves.js";

/** @import {State} from "./types.js" */

/**
 * The page takes two entries in the history, so that Back from the second stays on it.
 * @param {HTMLElement} root
 * @returns {(state: State) => void}
 */
export function createLeaveGuard(root) {
  const question = dialog(root, "leave-dialog");
  let isGuarding = false;

  const addEntry = () => history.pushState({ entry: "second" }, "");

  addEventListener("popstate", ({ state }) => {
    if (state?.entry !== "first") return;
    if (!isGuarding) return history.back();
    addEntry();
    question.showModal();
  });

  const home = /** @type {HTMLAnchorElement} */ (part(root, "leave-now"));
  root.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!isGuarding || !link || link === home || link.href !== home.href) return;
    event.preventDefault();
    question.showModal();
  });

  return (state) => {
    isGuarding = state.clocked && state.kind !== "practice" && isSeated(state) && !isOver(state);
    if (!isGuarding) return question.close();
    setText(part(root, "leave-cost"), costOfLeaving(state));
    if (history.state?.entry === "second") return;
    history.replaceState({ entry: "first" }, "");
    addEntry();
  };
}

/** @param {State} state */
function costOfLeaving(state) {
  if (state.table.round === 0) {
    return state.kind === "private"
      ? gettext("The tiles may be dealt while you are away, and the clock will then run.")
      : gettext("The match is about to start, and the clock won’t wait for you.");
  }
  if (leavingForfeits(state, state.seat)) {
    return gettext("The clock keeps running. If you are away for 30 seconds, you forfeit.");
  }
  return isLastPerson(state)
    ? gettext("The clock keeps running. If you are away for 30 seconds, the match ends.")
    : gettext("The clock keeps running. After 30 seconds, a computer takes your seat.");
}

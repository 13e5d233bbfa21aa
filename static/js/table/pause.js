/**
 * When a player counts as away with the page still open. A lone player's clock waits while it is
 * hidden or the rules are open, and a hidden page must not hold up friends for good.
 */

import { dialog } from "./dom.js";
import { isMyTurn, isOver, isSeated } from "./moves.js";

/** @import {State} from "./types.js" */

const UNATTENDED_MS = 30_000;

/**
 * @param {HTMLElement} root
 * @param {(paused: boolean) => void} setPaused may be told the same thing twice
 */
export function createPause(root, setPaused) {
  const notice = dialog(root, "pause-dialog");
  let canPause = false;
  let holdsUpFriends = false;
  let timer = 0;

  function decide() {
    if (holdsUpFriends && document.hidden) {
      timer ||= window.setTimeout(() => setPaused(true), UNATTENDED_MS);
      return;
    }
    clearTimeout(timer);
    timer = 0;
    setPaused(canPause && (document.hidden || notice.open));
  }

  // The rules may open in a window beside this one, which then stays visible.
  for (const link of root.querySelectorAll("[data-rules]")) {
    link.addEventListener("click", () => {
      if (canPause) notice.showModal();
      decide();
    });
  }
  notice.addEventListener("close", decide);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) notice.close();
    decide();
  });

  return {
    /** @param {State} state */
    update(state) {
      canPause =
        state.kind === "practice" && state.clocked && state.seat !== null && !isOver(state);
      holdsUpFriends = state.kind === "private" && !state.clocked && isAwaited(state);
      decide();
    },
  };
}

/** @param {State} state */
function isAwaited(state) {
  if (state.seat === null || !isSeated(state)) return false;
  return isMyTurn(state) || (state.phase === "waiting" && !state.players[state.seat].ready);
}

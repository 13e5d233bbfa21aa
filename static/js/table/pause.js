/** A lone player's clock waits while the page is hidden or the rules are open. */

import { dialog } from "./dom.js";
import { isOver } from "./moves.js";

/** @import {State} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {(paused: boolean) => void} setPaused may be told the same thing twice
 */
export function createPause(root, setPaused) {
  const notice = dialog(root, "pause-dialog");
  let canPause = false;
  const decide = () => setPaused(canPause && (document.hidden || notice.open));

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
      decide();
    },
  };
}

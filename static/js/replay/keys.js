/** The replay's keys. `games/replay/keys.html` lists them for players. */

import { enableShortcuts } from "../table/keys.js";

/** @import {Options} from "../table/options.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Player} from "./player.js" */

/**
 * @param {{player: Player, panel: Panel, stepMoment: (direction: number) => void}} parts
 * @param {Options} options
 */
export function enableKeys({ player, panel, stepMoment }, options) {
  const back = () => player.step(-1);
  const forward = () => player.step(1);
  /**
   * Each key's action, and the controls that have a use of their own for that key.
   * @type {Record<string, [() => void, string]>}
   */
  const keys = {
    ArrowLeft: [back, "input, select"],
    ArrowRight: [forward, "input, select"],
    ArrowUp: [back, "input, select, .review, .summary"],
    ArrowDown: [forward, "input, select, .review, .summary"],
    Home: [() => player.step(-Infinity), "select"],
    End: [() => player.step(Infinity), "select"],
    " ": [player.toggle, "button, select, .review, .summary"],
    Escape: [panel.close, "select"],
  };
  document.addEventListener("keydown", (event) => {
    const [action, owners] = keys[event.key] ?? [];
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!action || modified || document.querySelector("dialog[open]")) return;
    if (document.activeElement?.closest(owners)) return;
    event.preventDefault();
    action();
  });
  enableShortcuts(
    {
      k: player.toggle,
      "[": player.previousRound,
      "]": player.nextRound,
      b: () => stepMoment(-1),
      n: () => stepMoment(1),
      r: () => panel.open("review"),
    },
    options,
  );
}

/** The table, kept quiet about the moves that a jump passes over. */

import { part } from "../table/dom.js";
import { createTable } from "../table/table.js";

/** @import {State} from "../table/types.js" */

/** @param {HTMLElement} root */
export function createStage(root) {
  const table = createTable(root);
  const { play } = table.sound;
  let version = Number.NaN;
  let stepped = false;
  table.sound.play = (name) => (stepped ? play(name) : undefined);

  return {
    ...table,
    /**
     * @param {State} state
     * @returns {boolean} whether it follows the last one shown, so that the table has told of it
     */
    show(state) {
      stepped = state.version === version + 1;
      version = state.version;
      table.render(state);
      if (!stepped) part(root, "announcer").replaceChildren();
      return stepped;
    },
  };
}

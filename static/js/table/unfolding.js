/** The folds in a long line, and the dialog that shows the whole of it. */

import { format, ngettext } from "../i18n.js";
import { holdOffTaps } from "../taps.js";
import { dialog, element, part, redraw, setText } from "./dom.js";
import { layOut } from "./layout.js";
import { createStillScene, putAt } from "./placing.js";
import { isColoured } from "./rules.js";

/** @import {Scene, State} from "./types.js" */

/** @param {HTMLElement} root */
export function createFolds(root) {
  const opener = part(root, "unfold");
  const viewer = dialog(root, "whole-dialog");
  const cloth = part(viewer, "whole-table");
  /** @type {State} */
  let shown;

  function drawWhole() {
    const { table, rules } = shown;
    const space = { width: cloth.clientWidth, height: cloth.clientHeight };
    // A line of any shape will do here, so it takes the one that leaves its tiles the largest.
    const [scene] = [0.5, 0.7, 1, 1.4, 2]
      .map((stretch) => (stretch * space.width) / space.height)
      .map((aspect) => layOut(table, space, { aspect, highest: rules.highest_half }))
      .sort((a, b) => b.unit - a.unit);
    cloth.replaceChildren(...createStillScene(scene, isColoured(shown)));
    cloth.setAttribute("aria-label", table.laid.map(({ tile }) => tile).join(", "));
  }

  opener.addEventListener("click", () => {
    viewer.showModal();
    drawWhole();
  });
  cloth.addEventListener("click", () => viewer.close());

  return {
    /**
     * @param {State} state
     * @param {Scene} scene
     */
    render(state, { tiles, folds, unit, caption }) {
      // The second half of a double tap on an end lands on the cloth.
      if (state.table.laid.length !== shown?.table.laid.length) holdOffTaps(opener);
      shown = state;
      redraw(part(root, "folds"), [folds, unit], () =>
        folds.map((fold) => {
          const node = element("span", fold.upright ? "fold fold-upright" : "fold");
          putAt(node, fold, unit);
          return node;
        }),
      );
      opener.hidden = folds.length === 0;
      const count = state.table.laid.length - tiles.length;
      const text = ngettext("Show %(count)s folded tile", "Show %(count)s folded tiles", count);
      const label = part(opener, "unfold-label");
      setText(label, format(text, { count }));
      label.classList.toggle("visually-hidden", !caption);
      if (viewer.open) drawWhole();
    },
  };
}

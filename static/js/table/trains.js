/** Mexican Train's rows: who owns each train, and all its tiles on demand. */

import { format, gettext, ngettext } from "../i18n.js";
import { createTile, halvesOf } from "../tile.js";
import { dialog, element, icon, part, redraw, spoken } from "./dom.js";
import { initialOf } from "./initials.js";
import { doubleToCover } from "./moves.js";
import { trainOf } from "./train-layout.js";
import { capitalised, nameOf, placeName, tileCount } from "./words.js";

/** @import {Row, State} from "./types.js" */

/** @param {HTMLElement} root */
export function createTrainLabels(root) {
  const layer = part(root, "trains");
  const viewer = dialog(root, "train-dialog");
  /** @type {Map<string, HTMLElement>} */
  const rows = new Map();
  /** @type {State} */
  let shown;
  let viewed = "mexican";

  /** @param {string} place */
  function createRow(place) {
    const label = element("button", "train-label");
    label.type = "button";
    label.dataset.part = "label";
    label.setAttribute("aria-haspopup", "dialog");
    label.addEventListener("click", () => {
      viewed = place;
      drawWholeTrain(viewer, shown, place);
      viewer.showModal();
    });
    const row = element("div", "train", label);
    row.dataset.train = place;
    if (place !== "mexican") label.dataset.seat = place;
    rows.set(place, row);
    layer.append(row);
    return row;
  }

  return {
    /**
     * @param {State} state
     * @param {Row[]} placed
     */
    render(state, placed) {
      shown = state;
      for (const { place, labelWidth, labelHeight, indent, earlier, ...box } of placed) {
        const row = rows.get(place) ?? createRow(place);
        const label = {
          "--label-width": labelWidth,
          "--label-height": labelHeight,
          "--indent": indent,
        };
        for (const [name, pixels] of Object.entries({ ...box, ...label })) {
          row.style.setProperty(name, `${pixels}px`);
        }
        row.classList.toggle("is-abreast", labelHeight > 0);
        row.classList.toggle("is-mine", place === String(state.seat));
        row.classList.toggle("on-turn", place === String(state.turn));
        row.classList.toggle("must-cover", place === doubleToCover(state));
        const facts = { ...labelFacts(state, place), earlier, isAbreast: labelHeight > 0 };
        redraw(part(row, "label"), facts, () => buildLabel(state, facts));
      }
      if (viewer.open) drawWholeTrain(viewer, state, viewed);
    },
  };
}

/**
 * @param {State} state
 * @param {string} place
 */
function labelFacts(state, place) {
  const seat = Number(place);
  if (place === "mexican") return { name: gettext("Mexican"), owner: null };
  return {
    name: nameOf(state, seat),
    owner: { seat, tiles: state.hand_counts[seat], score: state.scores[seat] },
  };
}

/**
 * @param {State} state
 * @param {ReturnType<typeof labelFacts> & {earlier: number, isAbreast: boolean}} facts
 */
function buildLabel(state, { name, owner, earlier, isAbreast }) {
  const detail = element("span", "train-detail");
  if (owner) {
    const score = format(gettext("%(score)s pts"), { score: owner.score });
    detail.append(icon("tile"), String(owner.tiles), spoken(gettext("in hand")));
    detail.append(element("span", "train-score", ` · ${score}`));
  } else {
    detail.append(gettext("For all"));
  }
  return [
    element("span", "train-name", owner ? initialOf(state, owner.seat) : "", name),
    detail,
    ...(earlier ? earlierCount(earlier, isAbreast) : []),
    spoken(gettext("Show the whole train")),
  ];
}

/**
 * On the track, where the tiles would be, and far from the score.
 * @param {number} count
 * @param {boolean} isAbreast and so too narrow for words
 */
function earlierCount(count, isAbreast) {
  // Translators: stands before a train's tiles, for those that there is no room to show.
  const brief = ngettext("%(count)s more", "%(count)s more", count);
  const whole = ngettext("%(count)s earlier tile", "%(count)s earlier tiles", count);
  const words = isAbreast ? ["…"] : format(brief, { count }).split(" ");
  const chip = element("span", "earlier", ...words.map((word) => element("span", "", word)));
  chip.setAttribute("aria-hidden", "true");
  return [chip, spoken(format(whole, { count }))];
}

/**
 * @param {HTMLElement} viewer
 * @param {State} state
 * @param {string} place
 */
function drawWholeTrain(viewer, state, place) {
  const engine = halvesOf(state.table.engine ?? "");
  const cars = [{ faces: engine, upright: true }, ...trainOf(state.table, place)];
  part(viewer, "train-title").textContent = capitalised(placeName(state, place));
  part(viewer, "train-note").textContent = format(
    gettext("%(tiles)s after the engine, ending in %(end)s."),
    {
      tiles: tileCount(cars.length - 1),
      end: state.table.ends[place],
    },
  );
  redraw(part(viewer, "train-tiles"), cars, () =>
    cars.map(({ faces, upright }) =>
      element("li", "", createTile(faces, { upright, coloured: true }), spoken(faces.join("-"))),
    ),
  );
}

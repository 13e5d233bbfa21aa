/** After a move in a match with no clock: reminding whoever is next, and going on to another match. */

import { followWaitingTurns, waitingTurns } from "../device/waiting-turns.js";
import { main, part } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { shareLinkOf } from "../lib/sharing.js";
import { watchControls } from "../lib/taps.js";
import { isOver, isSeated } from "../state/queries.js";
import { absentSeats } from "./notices.js";

/** @import {State} from "../state/types.js" */
/** @import {TableView} from "../table/table.js" */

/**
 * @param {TableView} table
 * @returns {(state: State) => void}
 */
export function createOnward(table) {
  const links = [...document.querySelectorAll("[data-next-match]")];
  // Only a player in such a match has these.
  if (links.length === 0) return () => {};
  const remind = part("remind");
  let shown = table.state;

  function render() {
    const next = waitingTurns().find((path) => path !== location.pathname);
    const isFree = !(shown.is_past || isAwaited(shown));
    const afterChange = watchControls(main());
    for (const link of links) {
      link.toggleAttribute("hidden", !(next && isFree));
      if (next) link.setAttribute("href", next);
    }
    remind.hidden = !(isFree && absentSeats(shown).some((seat) => seat === shown.turn));
    afterChange();
  }

  remind.addEventListener("click", () => {
    const copied = gettext("The link is copied. Paste it into a message.");
    shareLinkOf(remind, () => table.messages.show(copied));
  });
  followWaitingTurns(render);
  return (state) => {
    shown = state;
    render();
  };
}

/** Whether this match needs the viewer to move, or to be ready for a deal. @param {State} state */
function isAwaited(state) {
  if (state.seat === null || !isSeated(state) || isOver(state)) return false;
  return state.turn === null ? !state.players[state.seat].ready : state.turn === state.seat;
}

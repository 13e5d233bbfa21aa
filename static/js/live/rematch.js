/** A fresh table for a rematch, made from the markup that came with the page. */

import { main, part } from "../lib/dom.js";
import { endLifetime } from "../lib/lifetime.js";
import { holdOffTaps } from "../lib/taps.js";
import { waitsForPlayers } from "../state/queries.js";

/** @import {State} from "../state/types.js" */

/** These are about the player and not the match, and may have changed since the page came. */
const CARRIED_OVER = "#banner, [data-theme-switch], [data-part=follow]";

/**
 * Whether the server would write the next match's table as it wrote this one, but for the id.
 * @param {State} ended
 */
export function fitsRematch(ended) {
  const { players, rematch, seat } = ended;
  // A match that was started from the table's own page may be of any game, with anyone.
  const isAgreed = players.every(({ computer }, at) => computer || rematch?.want.includes(at));
  const hasLostSomeone = players.some(({ stand_in }) => stand_in);
  const cameByLink = players.some(({ link_uses }, at) => at === seat && link_uses > 0);
  return isAgreed && !hasLostSomeone && !cameByLink && !waitsForPlayers(ended);
}

/**
 * Call before anything is drawn.
 * @param {string} firstId of the match that the page came with
 * @returns {(id: string) => void} ends the table, and puts that match's blank one in its place
 */
export function keepBlankTable(firstId) {
  const blank = copyOf(main());
  part("flash", blank).replaceChildren();

  return (id) => {
    endLifetime();
    const table = copyOf(blank);
    for (const { attributes } of table.querySelectorAll("*")) {
      for (const each of attributes) {
        if (each.value.includes(firstId)) each.value = each.value.replaceAll(firstId, id);
      }
    }
    const carried = main().querySelectorAll(CARRIED_OVER);
    for (const [index, node] of table.querySelectorAll(CARRIED_OVER).entries()) {
      node.replaceWith(carried[index]);
    }
    main().replaceWith(table);
    holdOffTaps(table);
    // If it was fetched just before the address changed, it offers the way to this very match.
    document.getElementById("banner")?.dispatchEvent(new Event("stale"));
  };
}

/** @param {HTMLElement} node */
const copyOf = (node) => /** @type {HTMLElement} */ (node.cloneNode(true));

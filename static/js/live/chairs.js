/** Empty chairs at a private table: lending one to a computer, and giving one back by a link. */

import { createButton, dialog, element, main, part, redraw, setText } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";
import { showShareButtons } from "../lib/sharing.js";
import { holdOffTaps, watchControls } from "../lib/taps.js";
import { isOver, isSeated } from "../state/queries.js";
import { secondCount } from "../state/words.js";
import { absentSeats } from "./notices.js";

/** @import {State} from "../state/types.js" */

/** @param {(message: object) => void} send */
export function createChairs(send) {
  const sheet = dialog("chairs-dialog");
  const link = /** @type {HTMLInputElement} */ (part("seat-link"));
  /** @type {Chair[]} */
  let chairs = [];
  /** @type {number | null} */
  let linkedSeat = null;
  let linkUses = 0;
  let linkUsesSeen = 0;
  part("links-seen").addEventListener("click", () => {
    linkUsesSeen = linkUses;
    part("links-used").hidden = true;
  });
  showShareButtons();

  /**
   * @param {string} text
   * @param {string} type
   * @param {number} seat
   */
  function button(text, type, seat) {
    const node = createButton("button", text);
    node.id = `${type}-${seat}`;
    node.setAttribute("aria-describedby", `chair-${seat}`);
    node.addEventListener("click", () => send({ type, seat }));
    return node;
  }

  /** @param {Chair} chair */
  function row({ seat, name, wait, hasLink }) {
    const owner = Object.assign(element("strong", "", name), { id: `chair-${seat}` });
    const item = element("li", "chair", owner);
    if (wait === 0) item.append(button(gettext("Let a computer play"), "lend", seat));
    else if (wait) item.append(Object.assign(element("p", "muted"), { id: `wait-${seat}` }));
    if (hasLink) item.append(button(gettext("Make a link to this seat"), "seat-link", seat));
    return item;
  }

  /** A link is shown with whom it is for, and only while their chair is empty. */
  function renderLink() {
    const linked = chairs.find(({ seat }) => seat === linkedSeat);
    if (!linked) linkedSeat = null;
    part("seat-linking").hidden = !linked;
    setText(part("seat-link-note"), linked ? linkNote(linked.name) : "");
  }

  return {
    /**
     * @param {State} state
     * @param {(ms: number | null) => number | null} secondsOf
     */
    render(state, secondsOf) {
      chairs = emptyChairs(state, secondsOf);
      part("to-chairs").hidden = chairs.length === 0;
      if (chairs.length === 0 && sheet.open) {
        sheet.close();
        holdOffTaps(main());
      }
      // A countdown changes only its own words, or each second would take the focus off a button.
      const shape = chairs.map((chair) => ({ ...chair, wait: chair.wait && 1 }));
      redraw(part("chairs"), shape, () => {
        queueMicrotask(watchControls(sheet));
        return chairs.map(row);
      });
      for (const { seat, wait } of chairs) {
        if (wait) sheet.querySelector(`#wait-${seat}`)?.replaceChildren(waitNote(wait));
      }
      renderLink();

      linkUses = state.players.reduce((sum, { link_uses }) => sum + link_uses, 0);
      setText(part("links-note"), linksNote(state));
      part("links-used").hidden = linkUses === linkUsesSeen;
    },
    /** @param {{seat: number, url: string}} message */
    showLink({ seat, url }) {
      linkedSeat = seat;
      link.value = new URL(url, location.href).href;
      setText(part("copy-seat-link"), gettext("Copy link"));
      renderLink();
      part("copy-seat-link").focus();
    },
  };
}

/** @typedef {{seat: number, name: string, wait: number | null, hasLink: boolean}} Chair */

/**
 * The seats that the viewer can do something about, now or after a `wait` in seconds.
 * @param {State} state
 * @param {(ms: number | null) => number | null} secondsOf
 * @returns {Chair[]}
 */
function emptyChairs(state, secondsOf) {
  if (!isSeated(state) || isOver(state)) return [];
  const absent = absentSeats(state);
  return state.players.flatMap(({ name, label, lend_ms, connected }, seat) => {
    const isGuest = label?.kind === "guest" || label?.kind === "named-guest";
    const mayGive = seat !== state.seat && (state.host === state.seat || state.host === seat);
    const hasLink = mayGive && isGuest && !connected;
    const wait = absent.includes(seat) ? secondsOf(lend_ms) : null;
    return hasLink || wait !== null ? [{ seat, name, wait, hasLink }] : [];
  });
}

/** @param {number} seconds */
const waitNote = (seconds) =>
  format(gettext("A computer can take this seat in %(time)s."), { time: secondCount(seconds) });

/** @param {string} name */
const linkNote = (name) =>
  format(
    gettext(
      "Send this only to %(name)s. Whoever uses it first plays in their place, until their own browser comes back.",
    ),
    { name },
  );

/** @param {State} state */
function linksNote({ players }) {
  const notes = players.map(({ name, link_uses: count }) => {
    if (count === 0) return "";
    if (count === 1) return format(gettext("A link to the seat of %(name)s was used."), { name });
    return format(gettext("%(count)s links to the seat of %(name)s were used."), { name, count });
  });
  return notes.filter(Boolean).join(" ");
}

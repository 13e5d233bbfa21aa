/** Empty chairs at a private table: lending one to a computer, and giving one back by a link. */

import { format, gettext, ngettext } from "../i18n.js";
import { showShareButtons } from "../sharing.js";
import { holdOffTaps, watchControls } from "../taps.js";
import { dialog, element, part, redraw, setText } from "./dom.js";
import { isOver, isSeated } from "./moves.js";
import { absentSeats } from "./notices.js";
import { listOf, secondCount } from "./words.js";

/** @import {State} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {(message: object) => void} send
 */
export function createChairs(root, send) {
  const sheet = dialog(root, "chairs-dialog");
  const link = /** @type {HTMLInputElement} */ (part(root, "seat-link"));
  /** @type {number | null} */
  let linkedSeat = null;
  let regained = "";
  let seenRegained = "";
  part(root, "regained-seen").addEventListener("click", () => {
    seenRegained = regained;
    part(root, "regained").hidden = true;
  });
  showShareButtons();

  /**
   * @param {string} text
   * @param {string} type
   * @param {number} seat
   */
  function button(text, type, seat) {
    const node = Object.assign(element("button", "button", text), { type: "button" });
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

  return {
    /**
     * @param {State} state
     * @param {(ms: number | null) => number | null} secondsOf
     */
    render(state, secondsOf) {
      const chairs = emptyChairs(state, secondsOf);
      part(root, "to-chairs").hidden = chairs.length === 0;
      if (chairs.length === 0 && sheet.open) {
        sheet.close();
        holdOffTaps(root);
      }
      // A countdown changes only its own words, or each second would take the focus off a button.
      const shape = chairs.map((chair) => ({ ...chair, wait: chair.wait && 1 }));
      redraw(part(root, "chairs"), shape, () => {
        queueMicrotask(watchControls(sheet));
        return chairs.map(row);
      });
      for (const { seat, wait } of chairs) {
        if (wait) sheet.querySelector(`#wait-${seat}`)?.replaceChildren(waitNote(wait));
      }
      const linked = chairs.find(({ seat }) => seat === linkedSeat);
      if (!linked) linkedSeat = null;
      part(root, "seat-linking").hidden = !linked;
      setText(part(root, "seat-link-note"), linked ? linkNote(linked.name) : "");

      regained = regainedNote(state);
      setText(part(root, "regained-note"), regained);
      part(root, "regained").hidden = !regained || regained === seenRegained;
    },
    /** @param {{seat: number, url: string}} message */
    showLink({ seat, url }) {
      linkedSeat = seat;
      link.value = new URL(url, location.href).href;
      setText(part(root, "copy-seat-link"), gettext("Copy link"));
      part(root, "seat-linking").hidden = false;
      part(root, "copy-seat-link").focus();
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
  return state.players.flatMap(({ name, label, lend_ms, stand_in }, seat) => {
    const isGuest = label?.kind === "guest" || label?.kind === "named-guest";
    const mayGive = seat !== state.seat && (state.host === state.seat || state.host === seat);
    const hasLink = mayGive && isGuest && (absent.includes(seat) || stand_in);
    const wait = absent.includes(seat) ? secondsOf(lend_ms) : null;
    return hasLink || wait !== null ? [{ seat, name, wait, hasLink }] : [];
  });
}

/** @param {number} seconds */
const waitNote = (seconds) =>
  format(gettext("A computer can take this seat in %(time)s."), { time: secondCount(seconds) });

/** @param {string} name */
const linkNote = (name) =>
  format(gettext("Send this only to %(name)s. It gives their seat to whoever uses it first."), {
    name,
  });

/** @param {State} state */
function regainedNote(state) {
  const names = state.players.filter(({ regained }) => regained).map(({ name }) => name);
  if (names.length === 0 || isOver(state)) return "";
  const text = ngettext(
    "The seat of %(names)s was given back by a link.",
    "The seats of %(names)s were given back by links.",
    names.length,
  );
  return format(text, { names: listOf(names) });
}

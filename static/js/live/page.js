/** The page of a match, and then of each of its rematches, all on one socket. */

import { embedded } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { Socket } from "../lib/socket.js";
import { withNames } from "../state/words.js";
import { LiveMatch } from "./match.js";
import { renderConnection } from "./notices.js";
import { fitsRematch, keepBlankTable } from "./rematch.js";

/** @import {State} from "../state/types.js" */

/** @param {string} id */
const socketPath = (id) => `/ws/matches/${id}/`;

const first = withNames(embedded("state"));
const replaceTable = keepBlankTable(first.id);
/** The rematch that the socket has switched to, until its first state comes. */
let coming = /** @type {{id: string, deal?: object} | null} */ (null);
let match = /** @type {LiveMatch | null} */ (null);

const socket = new Socket(socketPath(first.id), {
  onMessage(message) {
    if (!coming) match?.onMessage(message);
    else if (message.type === "deal") coming.deal = message;
    else if (message.type === "state" && message.id === coming.id) begin(message, coming.deal);
  },
  onStatus(status) {
    renderConnection(status);
    match?.onStatus(status);
  },
});
match = new LiveMatch(first, socket, goToRematch, embedded("missed"));

/**
 * @param {string} url
 * @param {State} ended
 */
function goToRematch(url, ended) {
  if (!fitsRematch(ended)) return location.assign(url);
  const [id] = url.split("/").slice(-2);
  coming = { id };
  socket.send({ type: "switch", match: id });
  // Whether or not that arrives, a new socket or a reload now leads to the rematch.
  socket.path = socketPath(id);
  history.replaceState(history.state, "", url);
  // Some share sheets take this in place of the address.
  document.querySelector("meta[property='og:url']")?.setAttribute("content", location.href);
}

/**
 * @param {any} state the rematch's first, as it was sent
 * @param {object} [deal]
 */
function begin(state, deal) {
  coming = null;
  replaceTable(state.id);
  renderConnection("open");
  match = new LiveMatch(withNames(state), socket, goToRematch);
  match.table.messages.announce(gettext("The rematch is starting."), { alone: true });
  match.table.board.element.focus();
  if (deal) match.onMessage(deal);
  match.onMessage(state);
}

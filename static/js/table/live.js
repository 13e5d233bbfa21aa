/** A match in play: the socket on one side, the table on the other. */

import { createFairDeal } from "../fair/fair-deal.js";
import { gettext } from "../i18n.js";
import { readRecordWith, recordResult } from "../record.js";
import { connect } from "../socket.js";
import { renderAfterwards } from "./afterwards.js";
import { createWakeLock } from "./awake.js";
import { createChairs } from "./chairs.js";
import { createClock } from "./clock.js";
import { createCoach } from "./coach.js";
import { dialog, part, setText } from "./dom.js";
import { createFollowUp } from "./follow-up.js";
import { enableShortcuts } from "./keys.js";
import { createLeaveGuard } from "./leave.js";
import { forcedMove, isMyTurn, isOver, isSeated, withTileLaid } from "./moves.js";
import { withNames } from "./names.js";
import { presenceChanges, renderAbsences, renderConnection } from "./notices.js";
import { createPause } from "./pause.js";
import { readClock } from "./readouts.js";
import { createReadiness } from "./ready.js";
import { createTable } from "./table.js";
import { resignCost } from "./verdicts.js";
import { nameOf } from "./words.js";

/** @import {State} from "./types.js" */

/** Long enough to see that nothing fits. */
const AUTO_MOVE_MS = 550;

/**
 * @param {HTMLElement} root
 * @param {State} first the state that came with the page
 * @param {string} socketPath
 */
export function playLive(root, first, socketPath) {
  let state = first;
  /** @type {string | null} the move that the server has yet to answer */
  let pending = null;
  let paceSent = false;
  let autoTimer = 0;

  const table = createTable(root, { onMove: play, onRender: renderControls });
  const { options, messages } = table;
  // A tip is read out after the commentary on the position that it is about.
  const coach = createCoach(root, (line) => queueMicrotask(() => messages.announce(line)));
  const renderFollowUp = createFollowUp(root, !isOver(first), messages.announce);
  const guardLeaving = createLeaveGuard(root);
  const keepAwake = createWakeLock();
  const chairs = createChairs(root, send);
  const clock = createClock(root, {
    onLow: warnOfLowClock,
    onCall: () => table.sound.wakeAndPlay("called"),
    onTick() {
      renderAbsences(root, state, clock.secondsOf);
      chairs.render(state, clock.secondsOf);
    },
  });
  const fairDeal = createFairDeal(root, first.id);
  const readiness = createReadiness((round) =>
    socket.send({ type: "ready", round, seed: fairDeal.seedFor(round) }),
  );
  const socket = connect(socketPath, { onMessage, onStatus });
  // To the server, a player with no socket is away.
  const pause = createPause(root, socket.rest);

  function show() {
    // The legal moves of a seat that a computer holds are the computer's to make.
    if (!isSeated(state)) table.render({ ...state, legal: [] });
    else table.render(pending ? withTileLaid(state, pending) : state);
  }

  /** @param {object} message */
  function send(message) {
    const sent = socket.send(message);
    if (!sent) table.refuse(gettext("You are offline. Try again once the connection is back."));
    return sent;
  }

  /** @param {string} move */
  function play(move) {
    if (pending || !send({ type: "move", version: state.version, move })) return;
    pending = move;
    show();
  }

  /** @param {State} next */
  function receive(next) {
    const before = state;
    state = next;
    if (next.version < before.version) rewind();
    if (next.version !== before.version) pending = null;
    show();
    clock.update(next);
    fairDeal.update(next);
    readiness.update(next);
    for (const change of presenceChanges(before, next)) messages.announce(change);
    pause.update(next);
    if (!paceSent) sendPace();
    planForcedMove();
    if (isMyTurn(next) && !isMyTurn(before)) vibrate([30]);
    if (next.rematch?.url && !before.rematch?.url && next.seat !== null) {
      location.assign(next.rematch.url);
    }
  }

  /** The site was restored from a backup, whose position is the only one that can be played on. */
  function rewind() {
    fairDeal.forgetFrom(Math.max(1, state.round));
    messages.show(gettext("The site lost the latest moves, so the match has gone back a little."));
  }

  /** @param {any} message see docs/protocol.md */
  function onMessage(message) {
    if (message.type === "state") {
      receive(withNames(message));
    } else if (message.type === "deal") {
      if (state.seat !== null) fairDeal.noteDeal(message);
    } else if (message.type === "refused") {
      pending = null;
      show();
      table.refuse(message.message);
    } else if (message.type === "hint" && message.version === state.version && !pending) {
      table.highlight(message.move, message.message);
    } else if (message.type === "seat-link") {
      chairs.showLink(message);
    } else if (message.type === "said" && options.get("phrases")) {
      messages.show(`${nameOf(state, message.seat)}: ${message.message}`);
    }
  }

  /** @param {string} status */
  function onStatus(status) {
    renderConnection(root, status);
    if (status === "open" || status === "connecting") return;
    readiness.disconnected();
    clearTimeout(autoTimer);
    paceSent = false;
    // Whether the move arrived is for the next state to say.
    pending = null;
    show();
    if (status === "resting") clock.update({ ...state, remaining_ms: null });
  }

  function sendPace() {
    const pace = options.get("fast") ? "fast" : "normal";
    if (state.kind !== "practice" || !isSeated(state) || isOver(state)) return;
    paceSent = pace === state.pace || socket.send({ type: "pace", pace });
  }

  function planForcedMove() {
    clearTimeout(autoTimer);
    const move = forcedMove(state);
    const isWanted = options.get(state.rules.has_drawing ? "auto" : "autoPass");
    if (!move || !isSeated(state) || !isWanted) return;
    autoTimer = window.setTimeout(() => play(move), AUTO_MOVE_MS);
  }

  function warnOfLowClock() {
    table.sound.play("low");
    vibrate([80, 60, 80]);
    messages.announce(readClock(state, clock.secondsOf(state.remaining_ms)));
  }

  /** @param {number[]} pattern */
  function vibrate(pattern) {
    // Asking before any gesture is logged as an error.
    const allowed = options.get("sound") && navigator.userActivation?.hasBeenActive;
    if (allowed) navigator.vibrate?.(pattern);
  }

  /** @param {State} shown */
  function renderControls(shown) {
    const playing = isSeated(shown) && !isOver(shown);
    const practice = shown.kind === "practice";
    part(root, "resign").hidden = !playing;
    part(root, "hint").hidden = !playing || !practice;
    part(root, "hint").setAttribute("aria-disabled", String(!isMyTurn(shown)));
    part(root, "say").hidden = !isSeated(shown) || practice || !options.get("phrases");
    if (!playing) dialog(root, "resign-dialog").close();
    setText(part(root, "resign-cost"), resignCost(shown));
    // A match that was over before this page opened may have been played on another device.
    renderAfterwards(root, shown, isOver(first) ? readRecordWith(shown.id) : recordResult(shown));
    renderFollowUp(shown);
    coach(shown);
    guardLeaving(shown);
    keepAwake(shown);
  }

  function askForHint() {
    if (isMyTurn(state)) send({ type: "hint" });
    else table.refuse(gettext("It isn’t your turn yet."));
  }

  /** @type {Record<string, () => unknown>} */
  const buttons = {
    hint: askForHint,
    continue: () => readiness.allow(state.round),
    "resign-now": () => send({ type: "resign" }),
    reclaim: () => send({ type: "reclaim" }),
    rematch: () => send({ type: "rematch", want: true }),
    "no-rematch": () => send({ type: "rematch", want: false }),
  };
  for (const [name, action] of Object.entries(buttons)) {
    part(root, name).addEventListener("click", action);
  }
  for (const button of root.querySelectorAll("[data-phrase]")) {
    const phrase = button.getAttribute("data-phrase");
    button.addEventListener("click", () => send({ type: "say", phrase }));
  }
  const readTime = () => messages.show(readClock(state, clock.secondsOf(state.remaining_ms)));
  enableShortcuts({ t: readTime, i: askForHint }, options);
  options.onChange(() => {
    sendPace();
    planForcedMove();
    show();
  });

  show();
  clock.update(first);
}

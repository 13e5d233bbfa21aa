/** What a match in play has around its table: the clock, the notices, the coach and the buttons. */

import { options } from "../device/options.js";
import { followResult } from "../device/record.js";
import { dialog, onPress, part, redraw, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { fetchJson } from "../lib/requests.js";
import { offerNotifications, withdrawOffer } from "../notifications/offer.js";
import { isMyTurn, isOver, isSeated } from "../state/queries.js";
import { withNames } from "../state/words.js";
import { enableShortcuts, readClock, roundSummary, scoreSheet } from "../table/table.js";
import { enableFollowing, enableRematch, renderAfterwards, returnSoon } from "./afterwards.js";
import { createChairs } from "./chairs.js";
import { createClock } from "./clock.js";
import { createCoach } from "./coach.js";
import { createFollowUp } from "./follow-up.js";
import { createLeaveGuard, resignCost } from "./leaving.js";
import { dealWaitsForAbsent, renderAbsences } from "./notices.js";
import { createOnward } from "./onward.js";
import { createWakeLock } from "./presence.js";

/** @import {State} from "../state/types.js" */
/** @import {TableView} from "../table/table.js" */
/** @import {Clock} from "./clock.js" */

export class Controls {
  #wasLive = false;

  /**
   * @param {TableView} table
   * @param {{send: (message: object) => boolean, onContinue: () => void}} handlers
   */
  constructor(table, { send, onContinue }) {
    const { messages, sound } = table;
    /** Unless this page saw it live, the match may have been played elsewhere. */
    this.sawItLive = !isOver(table.state);
    this.chairs = createChairs(send);
    const guardLeaving = createLeaveGuard();
    const readTime = () => readClock(table.state, this.clock.secondsLeft());
    /** @type {Clock} */
    this.clock = createClock({
      onLow() {
        sound.play("low");
        vibrate([80, 60, 80]);
        messages.announce(readTime());
      },
      onCall: () => sound.wakeAndPlay("called"),
      onTick: (state) => {
        renderAbsences(state, this.clock.secondsOf);
        this.chairs.render(state, this.clock.secondsOf);
        guardLeaving(state, this.clock.secondsLeft());
      },
    });
    /** Each is given every state that the table shows. */
    this.followers = [
      createFollowUp(this.sawItLive, messages.announce),
      createCoach(table),
      createOnward(table),
      createScores(),
      createWakeLock(),
      createOffer(),
    ];

    function askForHint() {
      if (isMyTurn(table.state)) send({ type: "hint" });
      else table.refuse(gettext("It isn’t your turn yet."));
    }
    enableFollowing();
    enableRematch(send);
    onPress({
      hint: askForHint,
      continue: onContinue,
      "resign-now": () => send({ type: "resign" }),
      reclaim: () => send({ type: "reclaim" }),
    });
    for (const button of document.querySelectorAll("[data-phrase]")) {
      const phrase = button.getAttribute("data-phrase");
      button.addEventListener("click", () => send({ type: "say", phrase }));
    }
    this.onlyMoves = document.querySelector("input[data-part=only-moves]");
    this.onlyMoves?.addEventListener("click", (event) => {
      // The server's next state ticks it.
      event.preventDefault();
      send({ type: "only-moves", want: !table.state.plays_only_moves });
    });
    enableShortcuts({ t: () => messages.show(readTime()), i: askForHint });
  }

  /** @param {State} state */
  render(state) {
    const playing = isSeated(state) && !isOver(state);
    const practice = state.kind === "practice";
    part("resign").hidden = !playing;
    part("hint").hidden = !playing || !practice;
    part("hint").setAttribute("aria-disabled", String(!isMyTurn(state)));
    part("say").hidden = !isSeated(state) || practice || !options.phrases;
    if (this.onlyMoves instanceof HTMLInputElement) this.onlyMoves.checked = state.plays_only_moves;
    if (!playing) dialog("resign-dialog").close();
    setText(part("resign-cost"), resignCost(state));
    renderAfterwards(state, followResult(state, this.sawItLive));
    if (isOver(state) && this.#wasLive && state.seat !== null) returnSoon();
    this.#wasLive = !isOver(state);
    for (const follow of this.followers) follow(state);
  }
}

/** @param {number[]} pattern */
export function vibrate(pattern) {
  // Asking before any gesture is logged as an error.
  if (options.sound && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
}

/**
 * The score sheet and the last round's summary, for when the next round has been dealt.
 * @returns {(state: State) => void}
 */
function createScores() {
  const opener = part("to-scores");
  const lastRound = part("last-round");
  /** @type {State} */
  let shown;

  function showSheet() {
    redraw(part("score-sheet"), [shown.rounds, shown.scores], () => scoreSheet(shown));
  }

  /** The server is asked, since this page may not have been open when the round ended. */
  async function showLastRound() {
    const wanted = shown.rounds.length;
    lastRound.replaceChildren();
    const ending = await fetchJson(`${lastRound.dataset.match}rounds/${wanted}/`);
    if (wanted !== shown.rounds.length) return;
    if (ending) lastRound.replaceChildren(...roundSummary(withNames(ending)));
    else lastRound.replaceChildren(gettext("The last round could not be loaded."));
  }

  opener.addEventListener("click", () => {
    showSheet();
    showLastRound();
  });

  return (state) => {
    opener.hidden = state.goal === null || state.rounds.length === 0;
    const before = shown;
    shown = state;
    if (!dialog("scores-dialog").open) return;
    showSheet();
    if (state.rounds.length !== before.rounds.length) showLastRound();
  };
}

/**
 * Notifications are offered once the player has had a turn and must wait for the next. Whoever fills
 * a table whose host is away may leave before their first, and so is asked at once.
 * @returns {(state: State) => void}
 */
function createOffer() {
  let wasMyTurn = false;
  return (state) => {
    const hasMoved = wasMyTurn && !isMyTurn(state) && state.phase === "playing";
    const isLeftWaiting = hasMoved || (state.table.round === 0 && dealWaitsForAbsent(state));
    if (isOver(state)) withdrawOffer();
    else if (isLeftWaiting) offerNotifications();
    wasMyTurn = isMyTurn(state);
  };
}

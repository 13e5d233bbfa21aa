/** A match in play: the socket on one side, the table on the other. */

import { withTileLaid } from "../boards/boards.js";
import { optionChanges, options } from "../device/options.js";
import { createFairDeal } from "../fair/fair-deal.js";
import { gettext } from "../lib/i18n.js";
import { listen } from "../lib/lifetime.js";
import { isMyTurn, isOver, isSeated } from "../state/queries.js";
import { nameOf, withNames } from "../state/words.js";
import { TableView } from "../table/table.js";
import { CatchingUp } from "./catching-up.js";
import { Controls, vibrate } from "./controls.js";
import { ForcedMoves } from "./forced-moves.js";
import { presenceChanges } from "./notices.js";
import { createPause, createReadiness } from "./presence.js";

/** @import {Socket, Status} from "../lib/socket.js" */
/** @import {State} from "../state/types.js" */
/** @import {Missed} from "./catching-up.js" */

export class LiveMatch {
  /** The move that the server has yet to answer. @type {string | null} */
  #pending = null;
  #hasHeard = false;
  #isPaceSent = false;

  /**
   * @param {State} first
   * @param {Socket} socket whose owner calls `onMessage` and `onStatus`
   * @param {(url: string, ended: State) => void} onRematch takes a player to the next match
   * @param {Missed | null} [missed] for a player in a match with no clock
   */
  constructor(first, socket, onRematch, missed = null) {
    this.state = first;
    this.socket = socket;
    this.onRematch = onRematch;
    this.table = new TableView(first, {
      onMove: (move) => this.#choose(move),
      onRender: (shown) => this.controls.render(shown),
    });
    this.forcedMoves = new ForcedMoves((move) => this.#play(move));
    this.fairDeal = createFairDeal(first.id);
    this.readiness = createReadiness((round) =>
      this.socket.send({ type: "ready", round, seed: this.fairDeal.seedFor(round) }),
    );
    // To the server, a player with no socket is away.
    this.pause = createPause((paused, code) => this.socket.rest(paused, code));
    this.controls = new Controls(this.table, {
      send: (message) => this.#send(message),
      onContinue: () => {
        if (this.catchingUp?.isRunning) this.catchingUp.closeSummary();
        else this.readiness.allow(this.state.round);
      },
    });
    this.catchingUp =
      missed &&
      new CatchingUp(this.table, {
        onStep: (state) => this.fairDeal.update(state),
        onDone: () => (this.#hasHeard ? this.#actOnState() : this.#show()),
        send: (message) => this.socket.send(message),
      });
    listen(optionChanges, "change", () => {
      this.#sendPace();
      this.forcedMoves.update(this.state);
      this.#show();
    });
    if (missed) this.catchingUp?.start(missed);
    else this.#show();
    this.controls.clock.update(first);
  }

  #show() {
    const { state } = this;
    if (this.catchingUp?.isRunning) return;
    // The legal moves of a seat that a computer holds are the computer's to make.
    if (!isSeated(state)) this.table.render({ ...state, legal: [] });
    else this.table.render(this.#pending ? withTileLaid(state, this.#pending) : state);
    this.catchingUp?.noteShown();
  }

  /** @type {(message: object) => boolean} */
  #send(message) {
    const sent = this.socket.send(message);
    if (!sent)
      this.table.refuse(gettext("You are offline. Try again once the connection is back."));
    return sent;
  }

  /** @param {string} move the player's own */
  #choose(move) {
    if (this.forcedMoves.isDrawing()) return;
    this.#play(move);
    if (this.#pending === "draw") this.forcedMoves.keepDrawing(this.state);
  }

  /** @param {string} move */
  #play(move) {
    if (this.#pending || this.catchingUp?.isRunning) return;
    if (!this.#send({ type: "move", version: this.state.version, move })) return;
    this.#pending = move;
    this.#show();
  }

  /** @param {State} state */
  #receive(state) {
    const { state: before, table } = this;
    // The seat's owner has taken it back, which a spectator's page will say.
    if (this.#hasHeard && before.seat !== null && state.seat === null) return location.reload();
    // On a slow link, a round can be dealt between the page and its socket.
    if (!this.#hasHeard && state.table.round > Math.max(1, before.table.round)) {
      this.catchingUp?.resume();
    }
    [this.state, this.#hasHeard] = [state, true];
    // The site was restored from a backup, whose position is the only one that can be played on.
    if (state.version < before.version) {
      this.fairDeal.forgetFrom(Math.max(1, state.round));
      table.messages.show(
        gettext("The site lost the latest moves, so the match has gone back a little."),
      );
    }
    if (state.version !== before.version) this.#pending = null;
    this.pause.update(state);
    if (this.catchingUp?.isRunning) return;
    this.#actOnState();
    for (const change of presenceChanges(before, state)) table.messages.announce(change);
    if (isMyTurn(state) && !isMyTurn(before)) vibrate([30]);
    if (state.rematch?.url && !before.rematch?.url && state.seat !== null) {
      this.onRematch(state.rematch.url, state);
    }
  }

  #actOnState() {
    this.#show();
    for (const each of [this.controls.clock, this.fairDeal, this.readiness, this.forcedMoves]) {
      each.update(this.state);
    }
    if (!this.#isPaceSent) this.#sendPace();
  }

  /** @param {any} message as the socket's protocol describes it */
  onMessage(message) {
    const { state, table } = this;
    if (message.type === "state") {
      this.#receive(withNames(message));
    } else if (message.type === "deal") {
      if (state.seat !== null) this.fairDeal.noteDeal(message);
    } else if (message.type === "next-deal" && state.seat !== null) {
      const { round } = message;
      this.fairDeal.noteDeal(message);
      this.socket.send({ type: "seed", round, seed: this.fairDeal.seedFor(round) });
    } else if (message.type === "refused") {
      this.#pending = null;
      this.forcedMoves.stopDrawing();
      this.#show();
      table.refuse(message.message);
    } else if (message.type === "hint" && message.version === state.version && !this.#pending) {
      table.highlight(message.move, message.message);
    } else if (message.type === "seat-link") {
      this.controls.chairs.showLink(message);
    } else if (message.type === "said" && this.catchingUp) {
      this.catchingUp.hear(message);
    } else if (message.type === "said" && options.phrases) {
      table.messages.show(`${nameOf(state, message.seat)}: ${message.message}`);
    }
  }

  /** @param {Status} status */
  onStatus(status) {
    if (status === "open" && this.#hasHeard) this.catchingUp?.resume();
    if (status === "open" || status === "connecting") return;
    this.readiness.disconnected();
    this.forcedMoves.pause();
    this.#isPaceSent = false;
    // Whether the move arrived is for the next state to say.
    this.#pending = null;
    this.#show();
    if (status === "resting") this.controls.clock.update({ ...this.state, remaining_ms: null });
  }

  #sendPace() {
    const { state } = this;
    const pace = options.fast ? "fast" : "normal";
    if (state.kind !== "practice" || !isSeated(state) || isOver(state)) return;
    this.#isPaceSent = pace === state.pace || this.socket.send({ type: "pace", pace });
  }
}

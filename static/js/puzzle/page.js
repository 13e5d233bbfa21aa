/** A puzzle on the real table. The server judges each move, and plays the defence. */

import { withTileLaid } from "../boards/boards.js";
import { element, embedded, onPress, part, setText } from "../lib/dom.js";
import { format, gettext, listOf } from "../lib/i18n.js";
import { fetchAnswer } from "../lib/requests.js";
import { shareText } from "../lib/sharing.js";
import { holdOffTaps } from "../lib/taps.js";
import { isMyTurn, isOver } from "../state/queries.js";
import { withNames } from "../state/words.js";
import { enableShortcuts, readLastMove, TableView } from "../table/table.js";
import { createTile, halvesOf } from "../tiles/tile.js";

/** @import {State} from "../state/types.js" */

/**
 * @typedef {{message: string, share: string}} Result
 * @typedef {{state: State, begun: boolean, unseen: string[] | null, result: Result | null}} Standing
 */

/** Long enough to follow each move of a line. */
const MOVE_MS = 1100;
const PATIENCE_MS = 15_000;

class Puzzle {
  #isAsking = false;
  #timer = 0;

  /** @param {Standing} standing */
  constructor(standing) {
    this.standing = standing;
    this.form = /** @type {HTMLFormElement} */ (part("puzzle"));
    this.table = new TableView(withNames(standing.state), {
      onMove: (move) => this.#play(move),
      onRender: (state) => this.#renderControls(state),
    });
    const [resume, hint] = [() => this.#resume(), () => this.#help()];
    const onCopied = () => this.table.messages.show(gettext("Copied"));
    const share = () => shareText(this.standing.result?.share ?? "", onCopied);
    onPress({ retry: resume, "skip-line": resume, hint, share });
    enableShortcuts({ i: hint });
    resume();
  }

  /** @param {string} [line] in place of the usual one */
  #resume(line) {
    const { standing, table } = this;
    clearTimeout(this.#timer);
    part("skip-line").hidden = true;
    table.goTo(withNames(standing.state));
    this.form.hidden = Boolean(standing.result);
    renderUnseen(part("unseen"), standing.unseen);
    if (!standing.result) table.messages.coach(line ?? lineFor(standing));
  }

  /** @param {Record<string, string>} fields */
  async #ask(fields) {
    const body = new FormData(this.form);
    const sent = { ...fields, version: String(this.standing.state.version) };
    for (const [name, value] of Object.entries(sent)) body.set(name, value);
    this.#isAsking = true;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const answer = await fetchAnswer(this.form.action, { method: "POST", body, signal });
    this.#isAsking = false;
    this.standing = answer.standing ?? this.standing;
    return answer;
  }

  /** @param {any} answer that brings no verdict on what was sent */
  #putBack({ error }) {
    this.#resume();
    if (error) this.table.refuse(error);
    else this.table.messages.show(gettext("This puzzle had moved on. Here is where it stands."));
  }

  /** @param {string} move */
  async #play(move) {
    if (this.#isAsking) return;
    this.table.render(withTileLaid(this.table.state, move));
    const answer = await this.#ask({ move });
    if (answer.verdict === "wins") this.#playOn(answer.line);
    else if (answer.verdict === "fails") this.#refute(answer.line);
    else this.#putBack(answer);
  }

  /** @param {State[]} line */
  #playOn([next, reply]) {
    if (!reply) return this.#resume();
    this.table.goTo(withNames(next));
    this.#timer = window.setTimeout(() => this.#resume(), MOVE_MS * 0.6);
  }

  /** @param {State[]} line */
  #refute(line) {
    const { table } = this;
    table.sound.play("refused");
    part("unseen").hidden = true;
    table.messages.coach(gettext("That does not win. Watch why."));
    /** @param {number} index */
    const step = (index) => {
      const isLast = index === line.length - 1;
      part("skip-line").hidden = isLast;
      table.goTo(withNames({ ...line[index], legal: [] }));
      if (isLast) return table.messages.coach(gettext("That is how it ends."));
      setText(part("status"), gettext("Both play their best from here"));
      if (index > 0) table.messages.coach(readLastMove(table.state), { aloud: false });
      this.#timer = window.setTimeout(step, index ? MOVE_MS : MOVE_MS * 1.5, index + 1);
    };
    step(0);
  }

  async #help() {
    if (this.#isAsking || !mayHelp(this.table.state)) return;
    const answer = await this.#ask({ help: this.standing.unseen ? "2" : "1" });
    if (answer.verdict !== "helped") return this.#putBack(answer);
    if (answer.hint) return this.table.highlight(answer.hint.move, answer.hint.message);
    // The second half of a double tap would give the move away.
    holdOffTaps(part("hint"));
    this.#resume(gettext("The computer must hold every tile that you have not seen."));
  }

  /** @param {State} state */
  #renderControls(state) {
    const { form, standing } = this;
    const { result } = standing;
    setText(part("progress"), form.dataset.name ?? "");
    part("hint").hidden = isOver(state);
    part("hint").setAttribute("aria-disabled", String(!mayHelp(state)));
    setText(part("puzzle-result"), result?.message ?? gettext("Your move does not win."));
    part("retry").hidden = Boolean(result);
    part("share").hidden = !result;
    part("onward").hidden = !result;
  }
}

/** @param {State} state */
const mayHelp = (state) => isMyTurn(state) && state.legal.length > 0;

/** @param {Standing} standing */
function lineFor({ begun }) {
  return begun
    ? gettext("You are still winning. Play on to the end.")
    : gettext("The pile is empty, and just one move wins. Find it.");
}

/**
 * @param {HTMLElement} box
 * @param {string[] | null} tiles
 */
function renderUnseen(box, tiles) {
  box.hidden = !tiles;
  if (!tiles) return;
  box.ariaLabel = format(gettext("The computer holds %(tiles)s."), { tiles: listOf(tiles) });
  const faces = tiles.map((tile) => createTile(halvesOf(tile), { upright: true }));
  box.replaceChildren(element("span", "", gettext("Unseen")), ...faces);
}

new Puzzle(embedded("standing"));

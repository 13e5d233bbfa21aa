/** A puzzle on the real table. The server judges each move, and plays the defence. */

import { format, gettext } from "../i18n.js";
import { shareText } from "../sharing.js";
import { setCoachLine } from "../table/coach.js";
import { element, part, setText } from "../table/dom.js";
import { enableShortcuts } from "../table/keys.js";
import { isMyTurn, isOver, withTileLaid } from "../table/moves.js";
import { withNames } from "../table/names.js";
import { createTable } from "../table/table.js";
import { describeEvent, listOf } from "../table/words.js";
import { holdOffTaps } from "../taps.js";
import { createTile, halvesOf } from "../tile.js";

/** @import {State} from "../table/types.js" */

/**
 * See docs/puzzles.md.
 * @typedef {{message: string, share: string}} Result
 * @typedef {{state: State, begun: boolean, unseen: string[] | null, result: Result | null}} Standing
 */

/** Long enough to follow each move of a line. */
const MOVE_MS = 1100;
const PATIENCE_MS = 15_000;

/**
 * @param {HTMLElement} root
 * @param {Standing} standing
 */
export function playPuzzle(root, standing) {
  const form = /** @type {HTMLFormElement} */ (part(root, "puzzle"));
  const table = createTable(root, { onMove: play, onRender: renderControls });
  let shown = withNames(standing.state);
  let isAsking = false;
  let timer = 0;

  /** @param {State} state */
  function show(state) {
    const isNext = state.version === shown.version + 1;
    shown = withNames(state);
    table.render(shown, { quiet: !isNext });
  }

  /** @param {string} line */
  function say(line) {
    setCoachLine(root, line);
    table.messages.announce(line);
  }

  /** @param {string} [line] in place of the usual one */
  function resume(line) {
    clearTimeout(timer);
    part(root, "skip-line").hidden = true;
    show(standing.state);
    form.hidden = Boolean(standing.result);
    renderUnseen(part(root, "unseen"), standing.unseen);
    if (!standing.result) say(line ?? lineFor(standing));
  }

  /** @param {Record<string, string>} fields */
  async function ask(fields) {
    const body = new FormData(form);
    const sent = { ...fields, version: String(standing.state.version) };
    for (const [name, value] of Object.entries(sent)) body.set(name, value);
    isAsking = true;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const answer = await fetch(form.action, { method: "POST", body, signal })
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site can’t be reached just now. Try again.") }));
    isAsking = false;
    standing = answer.standing ?? standing;
    return answer;
  }

  /** @param {any} answer that brings no verdict on what was sent */
  function putBack({ error }) {
    resume();
    if (error) table.refuse(error);
    else table.messages.show(gettext("This puzzle had moved on. Here is where it stands."));
  }

  /** @param {string} move */
  async function play(move) {
    if (isAsking) return;
    table.render(withTileLaid(shown, move));
    const answer = await ask({ move });
    if (answer.verdict === "wins") playOn(answer.line);
    else if (answer.verdict === "fails") refute(answer.line);
    else putBack(answer);
  }

  /** @param {State[]} line */
  function playOn([next, reply]) {
    if (!reply) return resume();
    show(next);
    timer = window.setTimeout(resume, MOVE_MS * 0.6);
  }

  /** @param {State[]} line */
  function refute(line) {
    table.sound.play("refused");
    part(root, "unseen").hidden = true;
    say(gettext("That does not win. Watch why."));
    /** @param {number} index */
    const step = (index) => {
      const isLast = index === line.length - 1;
      part(root, "skip-line").hidden = isLast;
      show({ ...line[index], legal: [] });
      if (!isLast) setText(part(root, "status"), gettext("Both play their best from here"));
      if (isLast) return say(gettext("That is how it ends."));
      const event = shown.events[shown.events.length - 1];
      if (index > 0) setCoachLine(root, describeEvent(shown, event));
      timer = window.setTimeout(step, index ? MOVE_MS : MOVE_MS * 1.5, index + 1);
    };
    step(0);
  }

  async function help() {
    if (isAsking || !mayHelp(shown)) return;
    const answer = await ask({ help: standing.unseen ? "2" : "1" });
    if (answer.verdict !== "helped") return putBack(answer);
    if (answer.hint) return table.highlight(answer.hint.move, answer.hint.message);
    // The second half of a double tap would give the move away.
    holdOffTaps(part(root, "hint"));
    resume(gettext("The computer must hold every tile that you have not seen."));
  }

  /** @param {State} state */
  const mayHelp = (state) => isMyTurn(state) && state.legal.length > 0;

  /** @param {State} state */
  function renderControls(state) {
    const { result } = standing;
    setText(part(root, "progress"), form.dataset.name ?? "");
    part(root, "hint").hidden = isOver(state);
    part(root, "hint").setAttribute("aria-disabled", String(!mayHelp(state)));
    setText(part(root, "puzzle-result"), result?.message ?? gettext("Your move does not win."));
    part(root, "retry").hidden = Boolean(result);
    part(root, "share").hidden = !result;
    part(root, "onward").hidden = !result;
  }

  for (const name of ["retry", "skip-line"]) {
    part(root, name).addEventListener("click", () => resume());
  }
  part(root, "hint").addEventListener("click", help);
  part(root, "share").addEventListener("click", () =>
    shareText(standing.result?.share ?? "", () => table.messages.show(gettext("Copied"))),
  );
  enableShortcuts({ i: help }, table.options);
  resume();
}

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

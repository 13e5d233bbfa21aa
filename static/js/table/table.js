/**
 * The table as a view: hand it any state, later or earlier than the last, and it shows it.
 * It knows nothing of sockets. `live.js` connects it to a match in play.
 */

import { gettext } from "../i18n.js";
import { holdOffTaps, watchControls } from "../taps.js";
import { createBoard } from "./board.js";
import { commentOn, newEvents } from "./commentary.js";
import { centreOf, dialog, isShown, part, prefersStillness } from "./dom.js";
import { enableDragging } from "./drag.js";
import { renderFacts } from "./facts.js";
import { createHand } from "./hand.js";
import { describeHint, renderHint } from "./hint.js";
import { enableArrows, enableShortcuts } from "./keys.js";
import { createMessages } from "./messages.js";
import { followNewestMove, renderMoveLists } from "./move-list.js";
import { forcedMove, mayStop, parseMove } from "./moves.js";
import { createOptions } from "./options.js";
import { createPlanning } from "./planning.js";
import { enablePrintChoices } from "./print.js";
import { renderPrompt, statusOf } from "./prompt.js";
import {
  readCounts,
  readEnds,
  readHand,
  readLastMove,
  readLegal,
  readPasses,
  readScores,
} from "./readouts.js";
import { createSeats } from "./seats.js";
import { createSelection } from "./selection.js";
import { createSound } from "./sound.js";
import { renderSummary } from "./summary.js";

/** @import {Marks} from "./selection.js" */
/** @import {State} from "./types.js" */

/** @typedef {ReturnType<typeof createTable>} TableView */

const SHAKE = { translate: ["0", "-4px 0", "4px 0", "-2px 0", "0"] };

/**
 * @param {HTMLElement} root the markup of `games/match.html`
 * @param {object} [handlers]
 * @param {(move: string) => void} [handlers.onMove] without it the table is only to be looked at,
 *   and leaves the arrow keys alone
 * @param {(state: State) => void} [handlers.onRender] draws the caller's own parts of the page
 */
export function createTable(root, { onMove, onRender } = {}) {
  const options = createOptions(root);
  const sound = createSound(options);
  const messages = createMessages(root);
  const renderSeats = createSeats(root, options);
  const mayPlan = Boolean(onMove) && root.dataset.kind === "trains";
  const hand = createHand(root, chooseTile, mayPlan);
  const board = createBoard(root, { onEnd: chooseEnd, onLanding: () => sound.play("click") });
  const selection = createSelection({
    onMove: (move) => {
      messages.dismiss();
      planning?.stop();
      onMove?.(move);
    },
    onChange: showMarks,
    onMistake: refuse,
    needsConfirming: () => options.get("confirm"),
  });
  const planning = mayPlan ? createPlanning(root, { hand, selection, messages, options }) : null;
  /** @type {State} */
  let shown;

  /**
   * @param {State} state
   * @param {{quiet?: boolean}} [how] `quiet` is for a jump: no flight, sound or commentary
   */
  function render(state, { quiet = false } = {}) {
    const before = shown ?? state;
    const holdOffNewControls = onMove && watchControls(root);
    const focused = document.activeElement;
    const wasInPlay = before !== state && part(root, "summary").hidden;
    const origin = quiet ? null : originOfNewTile(before, state);
    shown = state;
    Object.assign(root.dataset, { phase: state.phase, kind: state.table.kind });
    root.classList.toggle("is-watching", state.seat === null);
    renderSeats(state);
    renderFacts(root, state);
    renderSummary(root, state);
    if (state.turn === null) planning?.stop();
    renderMoveLists(root, state);
    onRender?.(state);
    const pile = before === state ? null : centreOf(part(root, "pile"));
    const sameRound = before.table.round === state.table.round;
    hand.render(state, (tile) => (sameRound ? board.positionOf(tile) : null) ?? pile);
    board.render(state, origin);
    selection.update(state);
    part(root, "rule-facts").classList.toggle("scored", Boolean(state.events.at(-1)?.points));
    if (!quiet) comment(before, state);
    root.dataset.version = String(state.version);
    // Going out leaves the focus on the cloth, or after a touch nowhere at all.
    if (onMove && wasInPlay && !part(root, "summary").hidden) part(root, "headline").focus();
    else keepFocus(focused);
    holdOffNewControls?.();
  }

  /**
   * @param {State} before
   * @param {State} state
   */
  function originOfNewTile(before, state) {
    const newest = state.table.laid.at(-1);
    if (!newest || state.table.laid.length <= before.table.laid.length) return null;
    const seat = state.events.find(({ move }) => parseMove(move).tile === newest.tile)?.seat;
    const holder = holderOf(seat);
    return hand.originOf(newest.tile) ?? (holder ? { ...centreOf(holder), unit: 16 } : null);
  }

  /** What stands for another player's hand on this screen. @param {number | undefined} seat */
  const holderOf = (seat) =>
    [...root.querySelectorAll(`[data-seat="${seat}"]`)].filter(isShown).at(-1);

  /**
   * @param {State} before
   * @param {State} state
   */
  function comment(before, state) {
    const { lines, sounds, note, cry } = commentOn(before, state);
    if (note) messages.display(note);
    if (lines.length > 0) messages.announce(lines.join(" "));
    for (const name of sounds) sound.play(name);
    const event = newEvents(before, state).at(-1);
    if (event?.points) board.celebrate(event.points);
    if (cry) board.proclaim(cry);
    if (event?.drew && event.seat !== state.seat) flyFromPile(holderOf(event.seat));
  }

  /** @param {Element | undefined} holder */
  function flyFromPile(holder) {
    if (!holder || prefersStillness()) return;
    const back = part(root, "pile-top");
    const [from, to] = [centreOf(back), centreOf(holder)];
    const translate = ["0 0", `${to.x - from.x}px ${to.y - from.y}px`];
    back.animate({ translate, opacity: [1, 1, 0] }, { duration: 420, easing: "ease-out" });
  }

  /**
   * If an update took away what had the focus, give it to what matters now.
   * @param {Element | null} focused
   */
  function keepFocus(focused) {
    if (!focused || isShown(focused)) return;
    if (!part(root, "summary").hidden) part(root, "headline").focus();
    else if (shown.hand.length > 0) hand.focus();
    else board.element.focus();
  }

  /** @param {Marks} marks */
  function showMarks(marks) {
    const hint = parseMove(marks.hint ?? "");
    hand.mark({ selected: marks.tile, hinted: hint.tile });
    const chosen = parseMove(marks.staged ?? "").place;
    board.mark({ targets: marks.targets, chosen, hinted: hint.place });
    renderPrompt(root, shown, marks);
    renderHint(root, shown, marks);
    for (const move of ["draw", "pass", "stop"]) {
      part(root, move).classList.toggle("is-hinted", marks.hint === move);
    }
  }

  /**
   * @param {string} tile
   * @param {boolean} byKeyboard
   */
  function chooseTile(tile, byKeyboard) {
    if (!onMove) return;
    if (planning?.isOn()) return planning.choose(tile);
    selection.chooseTile(tile);
    const marks = selection.marks();
    if (marks.tile === null) return;
    messages.announce(statusOf(shown, marks));
    if (!byKeyboard) return;
    if (marks.staged) return part(root, "confirm").focus();
    const targets = board.targets();
    (targets.find(({ dataset }) => `${tile}@${dataset.end}` === marks.hint) ?? targets[0]).focus();
  }

  /** @param {string} place */
  function chooseEnd(place) {
    if (shown.legal.length === 0) return messages.show(readEnds(shown));
    selection.chooseEnd(place);
    const marks = selection.marks();
    if (marks.staged) {
      messages.announce(statusOf(shown, marks));
      part(root, "confirm").focus();
    } else if (marks.tile === null) {
      hand.focus();
    }
  }

  /**
   * @param {string} reason
   * @param {string | null} [tile]
   */
  function refuse(reason, tile = null) {
    messages.show(reason);
    sound.play("refused");
    if (tile && !prefersStillness()) hand.buttonOf(tile)?.animate(SHAKE, 260);
  }

  function drawOrPass() {
    const move = forcedMove(shown);
    if (move) onMove?.(move);
    else messages.show(readLegal(shown));
  }

  function stopRun() {
    if (mayStop(shown)) onMove?.("stop");
    else messages.show(readLegal(shown));
  }

  /** @param {() => unknown} action that hides the button which asked for it */
  const thenToHand = (action) => () => {
    action();
    hand.focus();
  };
  const sort = () => messages.announce(hand.sort());
  part(root, "draw").addEventListener("click", drawOrPass);
  part(root, "pass").addEventListener("click", drawOrPass);
  part(root, "stop").addEventListener("click", stopRun);
  part(root, "sort").addEventListener("click", sort);
  part(root, "confirm").addEventListener("click", thenToHand(selection.confirm));
  part(root, "cancel").addEventListener("click", thenToHand(selection.clear));
  board.element.addEventListener("click", ({ target }) => {
    if (target instanceof Element && !target.closest("button")) selection.clear();
  });

  /** @param {(state: State) => string} read */
  const readOut = (read) => () => messages.show(read(shown));
  enableShortcuts(
    {
      e: readOut(readEnds),
      h: readOut(() => readHand(hand.tiles().map(hand.nameOf))),
      p: readOut(readLegal),
      c: readOut(readCounts),
      s: readOut(readScores),
      l: readOut(readLastMove),
      ...(root.classList.contains("is-foursome") && { n: readOut(readPasses) }),
      d: drawOrPass,
      ...(root.dataset.kind === "trains" && { x: stopRun }),
      o: sort,
      m: () => {
        options.set("sound", !options.get("sound"));
        messages.show(options.get("sound") ? gettext("Sound on.") : gettext("Sound off."));
      },
      "?": () => dialog(root, "keys-dialog").showModal(),
    },
    options,
  );
  if (onMove) {
    enableArrows({ hand, board, selection, messages });
    enableDragging({ hand, board, selection });
  }
  enableDialogs(root);
  followNewestMove(root);
  enablePrintChoices(root, options);
  options.onChange(() => {
    if (!shown) return;
    renderSeats(shown);
    hand.resize();
    board.render(shown);
  });

  return {
    render,
    refuse,
    options,
    messages,
    sound,
    /**
     * Light a move's tile and end until the position changes.
     * @param {string | null} move
     * @param {string} [explanation] makes it a hint, which is put in words and takes the focus
     */
    highlight(move, explanation = "") {
      selection.showHint(move, explanation);
      if (!move || !explanation) return;
      planning?.stop();
      messages.dismiss();
      messages.announce(`${describeHint(shown, move)} ${explanation}`);
      const { tile } = parseMove(move);
      if (tile) hand.focus(tile);
      else part(root, move).focus();
    },
  };
}

/**
 * A button with `data-opens` opens that dialog, and a press on the backdrop closes it.
 * @param {HTMLElement} root
 */
function enableDialogs(root) {
  root.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLDialogElement) return target.close();
    const name =
      target instanceof Element && target.closest("[data-opens]")?.getAttribute("data-opens");
    if (name) dialog(root, name).showModal();
  });
  // Opening or closing one changes everything that is under the finger.
  const changes = new MutationObserver(() => holdOffTaps(root));
  for (const each of root.querySelectorAll("dialog")) {
    changes.observe(each, { attributeFilter: ["open"] });
  }
}

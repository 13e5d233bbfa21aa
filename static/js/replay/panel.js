/** The moves and the review: beside the table on a wide screen, and over it on a small one. */

import { element, isShown, main, part, redraw, spoken, unspoken } from "../lib/dom.js";
import { choiceAt, gradeMark } from "../review/review.js";
import { gradeName } from "../review/words.js";
import { createMoveRow } from "../table/table.js";
import { describeStep } from "./caption.js";
import { linkTo } from "./links.js";

/** @import {Review} from "../review/review.js" */
/** @import {State} from "../state/types.js" */

export function createPanel() {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  let tab = "moves";
  let isOpen = false;

  function render() {
    main().classList.toggle("has-panel", isOpen);
    for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== tab;
    for (const button of all("[data-tab]")) {
      button.setAttribute("aria-pressed", String(button.dataset.tab === tab));
    }
    for (const button of all("[data-shows]")) {
      button.setAttribute("aria-expanded", String(isOpen && button.dataset.shows === tab));
    }
    revealCurrentStep();
  }

  /** @param {string} name */
  function open(name) {
    const [pane] = all(`[data-pane="${name}"]`);
    if (!pane) return;
    [tab, isOpen] = [name, true];
    render();
    pane.focus({ preventScroll: true });
  }

  /** Gives the room back to the table, where the two have to share it. */
  function close() {
    if (!isOpen) return;
    isOpen = false;
    render();
    all(`[data-shows="${tab}"]`).find(isShown)?.focus();
  }

  for (const button of all("[data-tab]")) {
    button.addEventListener("click", () => open(button.dataset.tab ?? ""));
  }
  for (const button of all("[data-shows]")) {
    const name = button.dataset.shows ?? "";
    button.addEventListener("click", () => (isOpen && tab === name ? close() : open(name)));
  }
  part("close-panel").addEventListener("click", close);
  const isLinkedTo = () => location.hash === "#review" && all('[data-pane="review"]').length > 0;
  window.addEventListener("hashchange", () => isLinkedTo() && open("review"));
  // A page that has just loaded leaves the focus where the browser put it.
  if (isLinkedTo()) [tab, isOpen] = ["review", true];
  render();

  return { open, close };
}

/**
 * The round's moves as a list of links, with one stop for Tab.
 * @param {State[]} round
 * @param {number} position
 * @param {Review | null} review
 */
export function renderSteps(round, position, review) {
  const list = part("steps");
  const hadFocus = list.contains(document.activeElement);
  const deal = round[0].version;
  /** @type {HTMLSelectElement} */ (part("round")).value = String(deal);
  redraw(list, [deal, review !== null], () => createRows(round, review));
  list.querySelectorAll("a").forEach((link, index) => {
    const current = deal + index === position;
    link.tabIndex = current ? 0 : -1;
    link.setAttribute("aria-current", current ? "step" : "false");
    if (current && hadFocus) link.focus();
  });
  revealCurrentStep();
}

function revealCurrentStep() {
  part("steps").querySelector('[aria-current="step"]')?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {State[]} round
 * @param {Review | null} review
 */
function createRows(round, review) {
  return round.map((state, index) => {
    const text = describeStep(state, round[0].version);
    const event = state.events[index - 1];
    const row = event
      ? createMoveRow(state, event)
      : unspoken(element("span", "move", element("span", "move-note", text)));
    const link = linkTo(state.version, row, spoken(index ? `${index}. ${text}` : text));
    const choice = choiceAt(review, state.version - 1);
    if (choice) {
      row.append(gradeMark(choice.grade));
      link.append(spoken(` ${gradeName(choice.grade)}.`));
    }
    return element("li", "", link);
  });
}

/** The moves and the review: beside the table on a wide screen, and over it on a small one. */

import { isShown, part } from "../table/dom.js";
import { revealCurrentStep } from "./steps.js";

/** @typedef {ReturnType<typeof createPanel>} Panel */

/** @param {HTMLElement} root */
export function createPanel(root) {
  /** @param {string} selector */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
  let tab = "moves";
  let isOpen = false;

  function render() {
    root.classList.toggle("has-panel", isOpen);
    for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== tab;
    for (const button of all("[data-tab]")) {
      button.setAttribute("aria-pressed", String(button.dataset.tab === tab));
    }
    for (const button of all("[data-shows]")) {
      button.setAttribute("aria-expanded", String(isOpen && button.dataset.shows === tab));
    }
    revealCurrentStep(root);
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
  part(root, "close-panel").addEventListener("click", close);
  const isLinkedTo = () => location.hash === "#review" && all('[data-pane="review"]').length > 0;
  window.addEventListener("hashchange", () => isLinkedTo() && open("review"));
  // A page that has just loaded leaves the focus where the browser put it.
  if (isLinkedTo()) [tab, isOpen] = ["review", true];
  render();

  return { open, close };
}

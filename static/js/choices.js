/** The game, level, length and clock last chosen on this device, wherever practice can start. */

import { load, save } from "./storage.js";

const KEY = "dominoes.choices";
const VERSION = 1;

/** Radios with the same `data-choice` are one choice, even in different games' forms. */
const radios = /** @type {NodeListOf<HTMLInputElement>} */ (
  document.querySelectorAll("input[data-choice]")
);

/** @param {Record<string, unknown>} choices */
function showChoices(choices) {
  for (const radio of radios) {
    if (choices[radio.dataset.choice ?? ""] === radio.value) radio.checked = true;
  }
}

/** @param {HTMLInputElement} changed */
function remember(changed) {
  showChoices({ [changed.dataset.choice ?? ""]: changed.value });
  const before = load(KEY);
  if (before?.version > VERSION) return;
  const kept = before?.version === VERSION ? before : {};
  save(KEY, { ...kept, version: VERSION, [changed.dataset.choice ?? ""]: changed.value });
}

const stored = load(KEY);
if (stored?.version === VERSION) showChoices(stored);
for (const radio of radios) radio.addEventListener("change", () => remember(radio));

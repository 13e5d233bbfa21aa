/** The game, level, length, clock and house rules last chosen on this device. */

import { enableHouseRules } from "./house-rules.js";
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

/**
 * @param {string} choice
 * @param {unknown} value
 */
function remember(choice, value) {
  showChoices({ [choice]: value });
  const before = load(KEY);
  if (before?.version > VERSION) return;
  const kept = before?.version === VERSION ? before : {};
  save(KEY, { ...kept, version: VERSION, [choice]: value });
}

const stored = load(KEY);
const choices = stored?.version === VERSION ? stored : {};
showChoices(choices);
for (const radio of radios) {
  radio.addEventListener("change", () => remember(radio.dataset.choice ?? "", radio.value));
}

for (const panel of document.querySelectorAll("[data-house-rules]")) {
  // House rules hold only where they can be seen and put back.
  if (!(panel instanceof HTMLElement) || panel.closest("[hidden]")) continue;
  const choice = `rules:${panel.dataset.houseRules}`;
  enableHouseRules(panel, choices[choice], (chosen) => remember(choice, chosen));
}

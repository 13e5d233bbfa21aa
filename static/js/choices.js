/** Sets a page's forms to what was last chosen on this device, and remembers each change. */

import { loadChoices, rememberChoice } from "./chosen.js";
import { enableHouseRules } from "./house-rules.js";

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
  rememberChoice(choice, value);
}

const choices = loadChoices();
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

/** Sets a page's forms to what was last chosen on this device, and remembers each change. */

import "./suited-target.js";
import { loadChoices, rememberChoice } from "../device/choices.js";
import { format, ngettext } from "../lib/i18n.js";

/**
 * Radios with the same `data-choice` are one choice, even in different games' forms. A form marked
 * `data-own-choices` shows a table's rules, which are not the device's.
 */
const radios = /** @type {HTMLInputElement[]} */ ([
  ...document.querySelectorAll("input[data-choice]"),
]).filter(({ form }) => !form?.hasAttribute("data-own-choices"));

/** @param {HTMLInputElement} radio */
const storedAs = (radio) => radio.dataset.storedAs ?? radio.value;

/** @param {Record<string, unknown>} choices */
function showChoices(choices) {
  for (const radio of radios) {
    if (choices[radio.dataset.choice ?? ""] === storedAs(radio)) radio.checked = true;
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

// A form that the server has refused comes back as it was sent, to be mended.
const isAsSent = document.querySelector("[data-as-sent]") !== null;
const choices = isAsSent ? {} : loadChoices();
showChoices(choices);
for (const radio of radios) {
  radio.addEventListener("change", () => remember(radio.dataset.choice ?? "", storedAs(radio)));
}

for (const panel of document.querySelectorAll("[data-house-rules]")) {
  // House rules hold only where they can be seen and put back.
  if (!(panel instanceof HTMLElement) || panel.closest("[hidden], [data-own-choices]")) continue;
  const choice = `rules:${panel.dataset.houseRules}`;
  enableHouseRules(panel, choices[choice], (chosen) => remember(choice, chosen));
}

/** @typedef {Record<string, string>} Chosen the fields that are not blank, by name */

/**
 * A game's folded house rules: showing that some are changed, and putting them back.
 * @param {HTMLElement} panel the markup of `games/_house_rules.html`
 * @param {unknown} remembered
 * @param {(chosen: Chosen) => void} remember
 */
function enableHouseRules(panel, remembered, remember) {
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
    ...panel.querySelectorAll("input, select"),
  ]);
  const fold = /** @type {HTMLDetailsElement} */ (panel.querySelector("details"));
  const reset = /** @type {HTMLElement} */ (panel.querySelector("[data-reset]"));
  const changed = () => fields.filter(({ value, validity }) => value || validity.badInput);

  function showChanges() {
    const count = changed().length;
    const text = ngettext("%(count)s changed", "%(count)s changed", count);
    panel.querySelector(".badge")?.replaceChildren(count ? format(text, { count }) : "");
    reset.hidden = count === 0;
  }

  function update() {
    showChanges();
    const valid = changed().filter(({ validity }) => validity.valid);
    remember(Object.fromEntries(valid.map(({ name, value }) => [name, value])));
  }

  for (const field of fields) {
    if (!isAsSent) {
      field.value = String(Object(remembered)[field.name] ?? "");
      // A value that is no longer offered is dropped.
      if (!field.value || !field.validity.valid) field.value = "";
    }
    field.addEventListener("input", update);
    // The browser can point at a mistake only in a field that is in view.
    field.addEventListener("invalid", () => {
      fold.open = true;
    });
  }
  reset.addEventListener("click", () => {
    for (const field of fields) field.value = "";
    update();
    fold.querySelector("summary")?.focus();
  });
  addEventListener("pageshow", showChanges);
  showChanges();
}

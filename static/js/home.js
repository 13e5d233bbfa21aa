// Home works without this. It adds remembered choices and this device's record.
import { readRecord } from "./record.js";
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
  if (load(KEY)?.version > VERSION) return;
  const chosen = [...radios].filter((radio) => radio.checked);
  const choices = Object.fromEntries(chosen.map((radio) => [radio.dataset.choice, radio.value]));
  save(KEY, { version: VERSION, ...choices });
}

function showRecords() {
  const lists = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-record]"));
  for (const list of lists) {
    for (const [name, value] of Object.entries(readRecord(list.dataset.record))) {
      list.querySelector(`[data-figure="${name}"]`)?.replaceChildren(value.toLocaleString());
    }
  }
}

const stored = load(KEY);
if (stored?.version === VERSION) showChoices(stored);
for (const radio of radios) radio.addEventListener("change", () => remember(radio));

showRecords();
addEventListener("storage", showRecords);
addEventListener("pageshow", showRecords);

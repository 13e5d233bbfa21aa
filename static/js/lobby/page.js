/** The lobby's small comforts: remembered choices, copying an invitation, and steady taps. */

import { gettext } from "../i18n.js";
import { load, save } from "../storage.js";
import { watchControls } from "../taps.js";

const CHOICES_KEY = "dominoes.lobby.v1";

/** Each game has a form of its own, and a choice made in one holds in all. @param {Element} lobby */
function rememberChoices(lobby) {
  const radios = [...lobby.querySelectorAll("input")].filter(({ type }) => type === "radio");
  /** @param {Record<string, unknown>} wanted */
  function show(wanted) {
    for (const radio of radios) {
      if (wanted[radio.name] === radio.value) radio.checked = true;
    }
  }
  // Someone sent to sign in comes back with what they had chosen in the address.
  show({ ...load(CHOICES_KEY), ...Object.fromEntries(new URL(location.href).searchParams) });
  for (const changed of radios) {
    changed.addEventListener("change", () => {
      show({ [changed.name]: changed.value });
      const chosen = radios.filter((radio) => radio.checked);
      save(CHOICES_KEY, Object.fromEntries(chosen.map((radio) => [radio.name, radio.value])));
    });
  }
}

/**
 * @param {HTMLElement} button
 * @param {HTMLInputElement} field
 */
async function copy(button, field) {
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = gettext("Copied");
  } catch {
    // Without HTTPS there is no clipboard to write to.
    button.textContent = gettext("Selected: now copy it");
  }
}

const lobby = document.querySelector(".lobby");
if (lobby) rememberChoices(lobby);

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement) || !target.dataset.copy) return;
  const field = document.getElementById(target.dataset.copy);
  if (field instanceof HTMLInputElement) copy(target, field);
});

let afterSwap = () => {};
document.addEventListener("htmx:beforeSwap", () => {
  afterSwap = watchControls(document.body);
});
document.addEventListener("htmx:afterSwap", () => afterSwap());

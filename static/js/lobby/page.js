/** The lobby's small comforts: remembered choices, copying an invitation, and steady taps. */

import { gettext } from "../i18n.js";
import { load, save } from "../storage.js";
import { watchControls } from "../taps.js";

const CHOICES_KEY = "dominoes.lobby.v1";

/** @param {HTMLFormElement} form */
function rememberChoices(form) {
  const radios = [...form.elements]
    .filter((field) => field instanceof HTMLInputElement)
    .filter((input) => input.type === "radio");
  // Someone sent to sign in comes back with what they had chosen in the address.
  const wanted = {
    ...load(CHOICES_KEY),
    ...Object.fromEntries(new URL(location.href).searchParams),
  };
  for (const radio of radios) {
    if (wanted[radio.name] === radio.value) radio.checked = true;
  }
  document.addEventListener("change", () => {
    const chosen = radios.filter((radio) => radio.checked);
    save(CHOICES_KEY, Object.fromEntries(chosen.map((radio) => [radio.name, radio.value])));
  });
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

const chooser = document.querySelector(".chooser");
if (chooser instanceof HTMLFormElement) rememberChoices(chooser);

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

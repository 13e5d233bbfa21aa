/** The lobby's small comforts: remembered choices, a kept seat, and a name that is not lost. */

import { loadLobbyChoices, saveLobbyChoices } from "../device/choices.js";
import { showShareButtons } from "../lib/sharing.js";

const POLL_EVERY_MS = 10_000;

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
  show({ ...loadLobbyChoices(), ...Object.fromEntries(new URL(location.href).searchParams) });
  for (const changed of radios) {
    changed.addEventListener("change", () => {
      show({ [changed.name]: changed.value });
      const chosen = radios.filter((radio) => radio.checked);
      saveLobbyChoices(Object.fromEntries(chosen.map((radio) => [radio.name, radio.value])));
    });
  }
}

const lobby = document.querySelector(".lobby");
if (lobby) rememberChoices(lobby);

// Friends come and go unannounced. And at a table that has played before, asking is being there.
function poll() {
  for (const mark of document.hidden ? [] : document.querySelectorAll("[data-polled]")) {
    mark.closest("[data-topics]")?.dispatchEvent(new Event("stale"));
  }
}
setInterval(poll, POLL_EVERY_MS);
document.addEventListener("visibilitychange", poll);

// A guest who types a name and presses Start leaves the page before the name is saved.
document.addEventListener("formdata", (event) => {
  const field = document.querySelector(".rename [name=name]");
  if (field instanceof HTMLInputElement && field.value !== field.defaultValue) {
    /** @type {FormDataEvent} */ (event).formData.set("name", field.value);
  }
});

document.addEventListener("htmx:afterSwap", showShareButtons);
showShareButtons();

/** The lobby's small comforts: remembered choices, a kept seat, and a name that is not lost. */

import { loadLobbyChoices, saveLobbyChoices } from "../device/choices.js";
import { gettext } from "../lib/i18n.js";
import { showShareButtons } from "../lib/sharing.js";

const POLL_EVERY_MS = 10_000;

/** @param {HTMLFormElement} form */
function rememberChoices(form) {
  const inputs = [...form.querySelectorAll("input")];
  const games = inputs.filter(({ name }) => name === "game");
  const lengths = inputs.filter(({ name }) => name === "length");
  /** @param {HTMLInputElement[]} group */
  const chosen = (group) => group.filter(({ checked }) => checked).map(({ value }) => value);

  /**
   * @param {HTMLInputElement[]} group
   * @param {unknown} wanted one value or a list. If none is offered, nothing changes
   */
  function show(group, wanted) {
    const values = [wanted].flat();
    if (!group.some(({ value }) => values.includes(value))) return;
    for (const input of group) input.checked = values.includes(input.value);
  }

  const stored = loadLobbyChoices();
  show(games, stored.game);
  show(lengths, stored.length);
  // Someone sent to sign in comes back with what they had chosen in the address.
  const asked = new URL(location.href).searchParams;
  show(games, asked.getAll("game"));
  show(lengths, asked.get("length"));

  form.addEventListener("change", () => {
    const game = chosen(games);
    games[0].setCustomValidity(game.length > 0 ? "" : gettext("Choose at least one game."));
    saveLobbyChoices({ game, length: chosen(lengths)[0] });
  });
}

const findForm = document.getElementById("find");
if (findForm instanceof HTMLFormElement) rememberChoices(findForm);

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

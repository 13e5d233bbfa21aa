/** The lobby's small comforts: remembered choices, fresh seats, and steady taps. */

import { showShareButtons } from "../sharing.js";
import { load, save } from "../storage.js";
import { watchControls } from "../taps.js";

const CHOICES_KEY = "dominoes.lobby.v1";
const POLL_MS = 4000;

/** Each game has a form of its own, and a choice made in one holds in all. @param {Element} lobby */
function rememberChoices(lobby) {
  const radios = [...lobby.querySelectorAll("input")].filter(({ type }) => type === "radio");
  /** @param {Record<string, unknown>} wanted */
  function show(wanted) {
    // "on" is how the first release stored the 15-second clock.
    if (wanted.clock === "on") wanted.clock = "15";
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

const lobby = document.querySelector(".lobby");
if (lobby) rememberChoices(lobby);

const refresh = () => document.body.dispatchEvent(new Event("lobby:changed"));

// Nothing is pushed when someone at a private table steps away, so the page asks.
setInterval(() => document.querySelector("[data-polls]") && refresh(), POLL_MS);

// Asking counts as being at the table, which nobody is through a hidden page.
document.addEventListener("htmx:confirm", (event) => {
  const { verb } = /** @type {CustomEvent} */ (event).detail;
  if (document.hidden && verb === "get") event.preventDefault();
});
document.addEventListener("visibilitychange", refresh);

// A guest who types a name and presses Start leaves the page before the name is saved.
document.addEventListener("formdata", (event) => {
  const field = document.querySelector(".rename [name=name]");
  if (field instanceof HTMLInputElement && field.value !== field.defaultValue) {
    /** @type {FormDataEvent} */ (event).formData.set("name", field.value);
  }
});

// After a switch of language in another tab, a fresh part would not match the page around it.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { shouldSwap, requestConfig, xhr } = /** @type {CustomEvent} */ (event).detail;
  if (!shouldSwap || requestConfig.triggeringEvent?.type !== "lobby:changed") return;
  const language = xhr.getResponseHeader("Content-Language");
  if (language && language !== document.documentElement.lang) location.reload();
});

let afterSwap = () => {};
/** @type {string[]} */
let unfolded = [];
document.addEventListener("htmx:beforeSwap", () => {
  afterSwap = watchControls(document.body);
  unfolded = [...document.querySelectorAll("details[id][open]")].map(({ id }) => id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
  showShareButtons();
  afterSwap();
});
showShareButtons();

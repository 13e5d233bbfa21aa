/** The player's choices, remembered on the device. */

import { load, save } from "../storage.js";

const KEY = "dominoes.table";
const DEFAULTS = {
  largePrint: false,
  sound: true,
  confirm: false,
  auto: false,
  autoPass: true,
  passes: false,
  numerals: false,
  fast: false,
  phrases: true,
  shortcuts: true,
};

/** @typedef {keyof typeof DEFAULTS} OptionName */
/** @typedef {ReturnType<typeof createOptions>} Options */

/**
 * An option as it stands now, for a page that offers no way to change it.
 * @param {OptionName} name
 * @returns {boolean}
 */
export function storedOption(name) {
  const value = Object(load(KEY))[name];
  return typeof value === "boolean" ? value : DEFAULTS[name];
}

/** @param {HTMLElement} root holds a tick box, `data-option`, for each option on offer */
export function createOptions(root) {
  const values = { ...DEFAULTS };
  /** @type {(() => void)[]} */
  const listeners = [];

  /**
   * @param {OptionName} name
   * @param {boolean} value
   */
  function set(name, value) {
    values[name] = value;
    save(KEY, { format: 1, ...values });
    for (const listener of listeners) listener();
  }

  for (const name of /** @type {OptionName[]} */ (Object.keys(DEFAULTS))) {
    values[name] = storedOption(name);
    const box = root.querySelector(`[data-option="${name}"]`);
    if (!(box instanceof HTMLInputElement)) continue;
    box.checked = values[name];
    box.addEventListener("change", () => set(name, box.checked));
    listeners.push(() => {
      box.checked = values[name];
    });
  }

  return {
    /** @param {OptionName} name */
    get: (name) => values[name],
    set,
    /** @param {() => void} listener */
    onChange: (listener) => listeners.push(listener),
  };
}

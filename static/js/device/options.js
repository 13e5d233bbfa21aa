/** The table's options, remembered on the device. */

import { load, save } from "../lib/storage.js";

const KEY = "dominoes.table";
const DEFAULTS = {
  largePrint: false,
  sound: true,
  confirm: false,
  auto: false,
  autoPass: true,
  passes: false,
  numerals: false,
  letters: false,
  fast: false,
  phrases: true,
  shortcuts: true,
};

/** @typedef {keyof typeof DEFAULTS} OptionName */

/** As they stand now, whichever tab set them. */
export function loadOptions() {
  const [stored, values] = [Object(load(KEY)), { ...DEFAULTS }];
  for (const name of /** @type {OptionName[]} */ (Object.keys(DEFAULTS))) {
    if (typeof stored[name] === "boolean") values[name] = stored[name];
  }
  return values;
}

/** As this page has them. @type {Readonly<typeof DEFAULTS>} */
export const options = loadOptions();
/** Has a `change` event whenever one is set. */
export const optionChanges = new EventTarget();

/**
 * @param {OptionName} name
 * @param {boolean} value
 */
export function setOption(name, value) {
  save(KEY, { format: 1, ...Object.assign(options, { [name]: value }) });
  optionChanges.dispatchEvent(new Event("change"));
}

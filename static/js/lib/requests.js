/** Asking the site for JSON, where a failure is an answer like any other. */

import { gettext } from "./i18n.js";

/**
 * @param {string} url
 * @param {RequestInit} [how]
 * @returns {Promise<any>} null if it was refused or never came
 */
export const fetchJson = (url, how) =>
  fetch(url, how)
    .then((response) => (response.ok ? response.json() : null))
    .catch(() => null);

/**
 * For an address that explains its refusals in an `error`, as a failure to reach it then does too.
 * @param {string} url
 * @param {RequestInit} [how]
 */
export const fetchAnswer = (url, how) =>
  fetch(url, how)
    .then((response) => response.json())
    .catch(() => ({ error: gettext("The site can’t be reached just now. Try again.") }));

/** Buttons that copy the link in a field, or hand it to the phone's share sheet. */

import { gettext } from "./i18n.js";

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

/** Not every browser has a share sheet. Call this again when such a button is added. */
export function showShareButtons() {
  for (const button of document.querySelectorAll("[data-share]")) {
    button.toggleAttribute("hidden", !navigator.share);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLElement)) return;
  const field = document.getElementById(target.dataset.copy ?? target.dataset.share ?? "");
  if (!(field instanceof HTMLInputElement)) return;
  if (target.dataset.copy) copy(target, field);
  // Closing the sheet without sharing counts as an error.
  else navigator.share({ title: document.title, url: field.value }).catch(() => {});
});

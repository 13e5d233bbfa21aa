/** Copying a link, and the buttons that copy a field's link or hand it to the phone's share sheet. */

import { gettext } from "./i18n.js";
import { PAGE_TITLE } from "./title.js";

/**
 * @param {string} link
 * @param {() => void} onCopied
 */
export async function copyToClipboard(link, onCopied) {
  try {
    await navigator.clipboard.writeText(link);
    onCopied();
  } catch {
    // A site on a home network has no HTTPS, and so no clipboard.
    window.prompt(gettext("Copy this:"), link);
  }
}

/**
 * By the phone's share sheet, or else by the clipboard.
 * @param {string} text
 * @param {() => void} onCopied
 */
export function shareText(text, onCopied) {
  if (navigator.share) navigator.share({ text }).catch(() => {});
  else copyToClipboard(text, onCopied);
}

/**
 * A button's link, with its words by the share sheet, or else alone by the clipboard.
 * @param {HTMLElement} button
 * @param {() => void} onCopied
 */
export function shareLinkOf({ dataset }, onCopied) {
  const url = new URL(dataset.link ?? "", location.href).href;
  if (navigator.share) navigator.share({ text: dataset.words?.trim(), url }).catch(() => {});
  else copyToClipboard(url, onCopied);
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
  if (target.dataset.copy) {
    copyToClipboard(field.value, () => target.replaceChildren(gettext("Copied")));
  } else {
    // Closing the sheet without sharing counts as an error.
    navigator.share({ title: PAGE_TITLE, url: field.value }).catch(() => {});
  }
});

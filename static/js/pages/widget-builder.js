/** Keeps the widget's preview and snippet in step with the options, and copies the snippet. */

import { gettext } from "../lib/i18n.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("options"));
const chosen = () => `?${new URLSearchParams([...new FormData(form)].map((p) => p.map(String)))}`;
let latest = new AbortController();
/** The options that the snippet is known to be for. A browser may have restored others. */
let shown = "";

/** @param {string} text */
function say(text) {
  byId("builder-status").textContent = text;
}

/** @returns {Promise<boolean>} whether the snippet is now the one for the options */
async function refresh() {
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const url = chosen();
  say("");
  if (!form.reportValidity()) return false;
  if (url === shown) return true;
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const id of ["preview", "snippet"]) byId(id).replaceWith(page.getElementById(id) ?? "");
    for (const errors of form.querySelectorAll(".errorlist")) errors.remove();
    form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    history.replaceState(null, "", url);
    shown = url;
    return true;
  } catch {
    if (!signal.aborted) say(gettext("Couldn’t update. Try again."));
    return false;
  }
}

async function copy() {
  const updated = refresh();
  const snippet = updated.then((isCurrent) => {
    if (!isCurrent) throw new Error("The snippet is out of date.");
    return new Blob([byId("snippet").textContent ?? ""], { type: "text/plain" });
  });
  try {
    // Handed over as a promise, since Safari allows a write only during the tap itself.
    const item = new ClipboardItem({ "text/plain": snippet });
    await Promise.all([snippet, navigator.clipboard.write([item])]);
    say(gettext("Copied."));
  } catch {
    if (!(await snippet.catch(() => null))) return;
    getSelection()?.selectAllChildren(byId("snippet"));
    say(gettext("It is selected: copy it from there."));
  }
}

form.addEventListener("input", () => say(""));
form.addEventListener("change", refresh);
byId("copy").addEventListener("click", copy);

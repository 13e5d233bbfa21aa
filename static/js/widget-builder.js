/** Keeps the widget's preview and snippet in step with the options, and copies the snippet. */

import { gettext } from "./i18n.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
const form = /** @type {HTMLFormElement} */ (byId("options"));
let latest = new AbortController();

async function refresh() {
  if (!form.reportValidity()) return;
  latest.abort();
  latest = new AbortController();
  const { signal } = latest;
  const url = `?${new URLSearchParams([...new FormData(form)].map((pair) => pair.map(String)))}`;
  try {
    const response = await fetch(url, { signal });
    if (!response.ok) throw new Error(response.statusText);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    for (const id of ["preview", "snippet"]) byId(id).replaceWith(page.getElementById(id) ?? "");
    for (const errors of form.querySelectorAll(".errorlist")) errors.remove();
    form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
    history.replaceState(null, "", url);
    byId("builder-status").textContent = "";
  } catch {
    if (!signal.aborted)
      byId("builder-status").textContent = gettext("Couldn’t update. Try again.");
  }
}

async function copy() {
  try {
    await navigator.clipboard.writeText(byId("snippet").textContent ?? "");
    byId("builder-status").textContent = gettext("Copied.");
  } catch {
    getSelection()?.selectAllChildren(byId("snippet"));
    byId("builder-status").textContent = gettext("It is selected: copy it from there.");
  }
}

form.addEventListener("change", refresh);
byId("copy").addEventListener("click", copy);

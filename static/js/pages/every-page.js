/** What every page does about a second tap, a second tab, old storage and a lost connection. */

import { migrateStorage } from "../device/migrations.js";
import { countWaitingTurns } from "../device/waiting-turns.js";
import { tellOtherTabs } from "../lib/tabs.js";
import { holdOffTaps } from "../lib/taps.js";

/** A form may be sent again after this, since a download or a stopped load leaves the page as it is. */
const RESEND_AFTER_MS = 10_000;

/** @type {{request: string, at: number} | null} */
let underWay = null;

document.addEventListener("submit", (event) => {
  const { target: form, submitter, timeStamp } = event;
  if (!(form instanceof HTMLFormElement) || form.method !== "post") return;
  // Told by its contents, since htmx may replace the form, and its token, between two taps.
  const fields = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
  const button = ["formaction", "name", "value"].map((name) => submitter?.getAttribute(name));
  const request = JSON.stringify([form.getAttribute("action"), button, fields]);
  if (underWay?.request === request && timeStamp - underWay.at < RESEND_AFTER_MS) {
    event.preventDefault();
  } else {
    underWay = { request, at: timeStamp };
  }
});

// Signing in gives a new token, which a form that was drawn before that does not have.
document.addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token && formData.has("csrfmiddlewaretoken")) formData.set("csrfmiddlewaretoken", token);
});

// The Back button may bring this page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) underWay = null;
});

// On a fast link, the second half of a double tap lands on the page that the first half opened.
for (const button of document.querySelectorAll("form[method=post] button")) holdOffTaps(button);
tellOtherTabs();
migrateStorage();
countWaitingTurns();

// There are no service workers without HTTPS, and a private window may refuse them.
addEventListener("load", () => {
  const worker = `/service-worker.js?lang=${document.documentElement.lang}`;
  navigator.serviceWorker
    ?.register(worker)
    .then(closeNotifications)
    .catch(() => {});
});

/**
 * Those that lead to this page have done their work, however their reader got here.
 * @param {ServiceWorkerRegistration} registration
 */
async function closeNotifications(registration) {
  if (document.hidden) return;
  for (const shown of await registration.getNotifications()) {
    if (shown.data === location.pathname) shown.close();
  }
}

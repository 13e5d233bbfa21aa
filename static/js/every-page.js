/** What every page does about a second tap, a second tab and a lost connection. */

import { tellOtherTabs } from "./tabs.js";
import { holdOffTaps } from "./taps.js";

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

// The Back button may bring this page back as it was left.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) underWay = null;
});

// On a fast link, the second half of a double tap lands on the page that the first half opened.
for (const button of document.querySelectorAll("form[method=post] button")) holdOffTaps(button);
tellOtherTabs();

// There are no service workers without HTTPS, and a private window may refuse them.
addEventListener("load", () => {
  const worker = `/service-worker.js?lang=${document.documentElement.lang}`;
  navigator.serviceWorker?.register(worker).catch(() => {});
});

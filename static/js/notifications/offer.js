/** Offering notifications to someone who has begun to wait, until they have answered once. */

import { part } from "../lib/dom.js";
import { holdOffTaps } from "../lib/taps.js";
import { ability, hasRefused, noteRefusal, turnOn } from "./subscription.js";

/** It does nothing on a page that came without the offer. */
export async function offerNotifications() {
  const form = document.querySelector("form.offer");
  const can = ability();
  if (!(form instanceof HTMLFormElement) || hasRefused()) return;
  if (can === "able") await navigator.serviceWorker.ready;
  else if (can !== "home-screen") return;
  if (!form.hidden) return;

  const accept = /** @type {HTMLButtonElement} */ (part("offer-accept"));
  accept.addEventListener("click", async () => {
    accept.disabled = true;
    const outcome = await turnOn(form);
    accept.disabled = false;
    if (outcome === "refused") noteRefusal();
    if (outcome === "failed") form.dataset.state = outcome;
    else withdraw(form);
  });
  for (const button of form.querySelectorAll("[data-declines]")) {
    button.addEventListener("click", () => {
      noteRefusal();
      withdraw(form);
    });
  }
  form.dataset.state = can;
  form.hidden = false;
  holdOffTaps(form);
}

export function withdrawOffer() {
  const form = document.querySelector("form.offer");
  if (form instanceof HTMLFormElement) withdraw(form);
}

/**
 * It fades first, so that the second half of a double tap does not land on what it covered.
 * @param {HTMLFormElement} form
 */
async function withdraw(form) {
  await form.animate({ opacity: [1, 0] }, 450).finished;
  form.remove();
}

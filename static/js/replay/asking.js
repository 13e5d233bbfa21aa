/** Asking for the review, and following its progress. */

import { gettext } from "../i18n.js";
import { part, setText } from "../table/dom.js";

/** @import {Review, ReviewStatus} from "./types.js" */

/** Most reviews are over at once, so the first checks come quickly and later ones less often. */
const FIRST_POLL_MS = 150;
const SLOWEST_POLL_MS = 1500;

/**
 * @param {HTMLElement} root
 * @param {ReviewStatus} first the status that came with the page
 * @param {(review: Review) => void} onReview
 */
export function enableAsking(root, first, onReview) {
  const form = /** @type {HTMLFormElement} */ (part(root, "ask"));
  const progress = /** @type {HTMLProgressElement} */ (part(root, "review-progress"));
  const button = part(root, "ask-button");
  let delay = FIRST_POLL_MS;

  /**
   * @param {string} note
   * @param {number | null} percent null while no review is on its way
   */
  function show(note, percent) {
    setText(part(root, "review-note"), note);
    button.setAttribute("aria-disabled", String(percent !== null));
    progress.hidden = percent === null;
    if (percent) progress.value = percent;
    else progress.removeAttribute("value");
  }

  /** @param {ReviewStatus} answer */
  function receive({ status, percent, review }) {
    if (review) return onReview(review);
    if (status === "none") return show("", null);
    if (status === "failed") {
      return show(gettext("The last review stopped before it finished. Ask for it again."), null);
    }
    const queued = status === "queued";
    show(queued ? gettext("Waiting to start…") : gettext("Going through your moves…"), percent);
    window.setTimeout(request, delay);
    delay = Math.min(delay * 1.2, SLOWEST_POLL_MS);
  }

  /** @param {RequestInit} [options] */
  async function request(options) {
    const answer = await fetch(form.action, options)
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site can’t be reached just now. Try again.") }));
    if (answer.error) show(answer.error, null);
    else receive(answer);
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!progress.hidden) return;
    delay = FIRST_POLL_MS;
    show(gettext("Waiting to start…"), 0);
    request({ method: "POST", body: new FormData(form) });
  });
  receive(first);
  // Whoever followed a link to the review has asked for it already.
  if (first.status === "none" && location.hash === "#review") form.requestSubmit();
}

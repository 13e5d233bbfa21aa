/** Following a review until it is done, has failed, or can't be had. */

import { gettext } from "../i18n.js";

/** @import {ReviewStatus} from "./types.js" */

/** Most reviews are over at once, so the first checks come quickly and later ones less often. */
const FIRST_POLL_MS = 150;
const SLOWEST_POLL_MS = 1500;

/** @param {ReviewStatus} answer */
export const isPending = ({ status }) => status === "queued" || status === "running";

/**
 * @param {HTMLFormElement} form that posts to the review
 * @param {{ask: boolean}} how without `ask`, only a review that was asked for before is followed
 * @returns {AsyncGenerator<ReviewStatus | {error: string}>} each answer, the last of them final
 */
export async function* pollReview(form, { ask }) {
  let options = ask ? { method: "POST", body: new FormData(form) } : undefined;
  for (let delay = FIRST_POLL_MS; ; delay = Math.min(delay * 1.2, SLOWEST_POLL_MS)) {
    const answer = await fetch(form.action, options)
      .then((response) => response.json())
      .catch(() => ({ error: gettext("The site can’t be reached just now. Try again.") }));
    yield answer;
    if (!isPending(answer)) return;
    options = undefined;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}

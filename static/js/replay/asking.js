/** Asking for the review, and following its progress. */

import { gettext } from "../i18n.js";
import { element, part, setText } from "../table/dom.js";
import { isPending, pollReview } from "./polling.js";

/** @import {Review, ReviewStatus} from "./types.js" */

/**
 * @param {HTMLElement} root
 * @param {ReviewStatus} first the status that came with the page
 * @param {(review: Review) => void} onReview
 */
export function enableAsking(root, first, onReview) {
  const form = /** @type {HTMLFormElement} */ (part(root, "ask"));
  const progress = /** @type {HTMLProgressElement} */ (part(root, "review-progress"));
  const button = part(root, "ask-button");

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
  }

  /** @param {{ask: boolean}} how */
  async function follow(how) {
    for await (const answer of pollReview(form, how)) {
      if ("error" in answer) show(answer.error, null);
      else receive(answer);
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!progress.hidden) return;
    show(gettext("Waiting to start…"), 0);
    follow({ ask: true });
  });
  part(root, "renew").addEventListener("click", () => {
    [form.hidden, part(root, "report").hidden] = [false, true];
    form.append(Object.assign(element("input", ""), { type: "hidden", name: "renew" }));
    button.focus();
    show("", null);
    form.requestSubmit();
  });
  receive(first);
  if (isPending(first)) follow({ ask: false });
  // Whoever followed a link to the review has asked for it already.
  if (first.status === "none" && location.hash === "#review") form.requestSubmit();
}

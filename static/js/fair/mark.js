/** The quiet mark, the loud alarm, and the dialog that explains both. */

import { dialog, part, setText } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";

/** @import {Finding} from "./check.js" */

/** @param {Finding} finding */
function headline({ status }) {
  if (status === "verified") return gettext("Deal verified");
  return status === "failed" ? gettext("Deal check failed") : gettext("Could not check the deal");
}

/** @param {Finding} finding */
function explanation({ cause, round, evidence }) {
  /** @type {Record<string, string>} */
  const causes = {
    commitments: gettext("The server changed its sealed tiles after you had shuffled."),
    seeds: gettext("The server’s list of the players’ shuffles is not valid."),
    "computer-seed": gettext("The server shuffled for a computer, so it could choose the deal."),
    opening: gettext("A tile does not match the seal that the server gave for it."),
    duplicate: gettext("The same tile was in the set twice."),
    order: gettext(
      "A tile did not reach the hand that the shuffle sent it to, or not in its turn.",
    ),
    "seed-unused": gettext("This browser’s shuffle came late, or another device’s came first."),
    elsewhere: gettext(
      "This browser has no record of the deal. It may have been on another device.",
    ),
    "no-proof": gettext("The proof could not be fetched. Reload the page to try again."),
    "no-crypto": gettext(
      "This page has no Web Crypto, which needs HTTPS. You can check it offline.",
    ),
  };
  const passed = gettext("All %(count)s tiles that you saw were where the shuffle put them.");
  const what = causes[cause] ?? format(passed, { count: evidence?.proof.openings.length ?? 0 });
  return format(gettext("Round %(round)s: %(what)s"), { round, what });
}

/** @param {(round: number) => Promise<Finding>} judge */
export function createMark(judge) {
  const mark = part("deal-mark");
  const picker = /** @type {HTMLSelectElement} */ (part("deal-round"));
  const download = /** @type {HTMLAnchorElement} */ (part("deal-download"));

  /** @param {Finding} finding */
  function explain(finding) {
    for (let round = picker.length + 1; round <= finding.round; round++) {
      picker.add(new Option(format(gettext("Round %(round)s"), { round }), String(round)));
    }
    part("deal-rounds").hidden = picker.length === 1;
    picker.value = String(finding.round);
    setText(part("deal-title"), headline(finding));
    setText(part("deal-finding"), explanation(finding));
    const { evidence } = finding;
    download.hidden = !evidence;
    if (!evidence) return;
    URL.revokeObjectURL(download.href);
    const file = new Blob([JSON.stringify(evidence, null, 1)], { type: "application/json" });
    download.href = URL.createObjectURL(file);
    download.download = `deal-${evidence.match}-${evidence.round}.json`;
  }

  /**
   * @param {HTMLElement} button
   * @param {Finding} finding
   */
  function explainOnPress(button, finding) {
    button.onclick = () => {
      explain(finding);
      dialog("deal-dialog").showModal();
    };
  }

  picker.addEventListener("change", async () => {
    setText(part("deal-title"), gettext("The deal"));
    setText(part("deal-finding"), gettext("Checking…"));
    download.hidden = true;
    const finding = await judge(Number(picker.value));
    if (picker.value === String(finding.round)) explain(finding);
  });

  return {
    /** @param {Finding | undefined} finding for the round on the table, once it has one */
    show(finding) {
      mark.hidden = !finding;
      if (!finding) return;
      mark.dataset.status = finding.status;
      setText(mark, headline(finding));
      explainOnPress(mark, finding);
      picker.length = Math.min(picker.length, finding.round);
    },

    /**
     * Stays up for as long as the page does.
     * @param {Finding} finding
     */
    raiseAlarm(finding) {
      part("deal-alarm").hidden = false;
      setText(part("deal-alarm-text"), `${headline(finding)}. ${explanation(finding)}`);
      explainOnPress(part("deal-alarm-details"), finding);
    },
  };
}

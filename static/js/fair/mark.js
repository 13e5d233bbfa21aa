/** The quiet mark, the loud alarm, and the dialog that explains both. */

import { dialog, part, setText } from "../lib/dom.js";
import { format, gettext } from "../lib/i18n.js";

/** @import {Finding} from "./check.js" */

/** @typedef {(round: number) => Promise<Finding>} Judge */

/** @param {Finding} finding */
function headline({ status, cause }) {
  if (cause === "no-seed") return gettext("Dealt without your shuffle");
  if (status === "verified") return gettext("Deal verified");
  return status === "failed" ? gettext("Deal check failed") : gettext("Deal not checked");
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
    "no-seed": gettext(
      "It was dealt before you were there to shuffle. That is no fault, but it leaves this browser nothing to check.",
    ),
    elsewhere: gettext(
      "This browser has no record of the deal. It may have been on another device, or too long ago.",
    ),
    spectator: gettext("Only a player can check a deal, and you see this round as a spectator."),
    "no-proof": gettext("The proof could not be fetched. Reload the page to try again."),
    "no-crypto": gettext(
      "This page has no Web Crypto, which needs HTTPS. You can check it offline.",
    ),
  };
  const passed = gettext("All %(count)s tiles that you saw were where the shuffle put them.");
  const what = causes[cause] ?? format(passed, { count: evidence?.proof.openings.length ?? 0 });
  return format(gettext("Round %(round)s: %(what)s"), { round, what });
}

/** @param {Judge} judge */
export function createDealDialog(judge) {
  const picker = /** @type {HTMLSelectElement} */ (part("deal-round"));
  const download = /** @type {HTMLAnchorElement} */ (part("deal-download"));
  const [title, verdict] = [part("deal-title"), part("deal-finding")];

  async function explain() {
    setText(title, gettext("The deal"));
    setText(verdict, gettext("Checking…"));
    download.hidden = true;
    const finding = await judge(Number(picker.value));
    if (picker.value !== String(finding.round)) return;
    setText(title, headline(finding));
    setText(verdict, explanation(finding));
    const { evidence } = finding;
    if (!evidence) return;
    download.hidden = false;
    URL.revokeObjectURL(download.href);
    const file = new Blob([JSON.stringify(evidence, null, 1)], { type: "application/json" });
    download.href = URL.createObjectURL(file);
    download.download = `deal-${evidence.match}-${evidence.round}.json`;
  }

  picker.addEventListener("change", explain);

  return {
    /** @param {number} rounds how many are over, and so have a proof */
    offer(rounds) {
      picker.length = Math.min(picker.length, Math.max(0, rounds));
      for (let round = picker.length + 1; round <= rounds; round++) {
        picker.add(new Option(format(gettext("Round %(round)s"), { round }), String(round)));
      }
      part("deal-rounds").hidden = rounds <= 1;
    },

    /** @param {number} round */
    open(round) {
      picker.value = String(round);
      explain();
      dialog("deal-dialog").showModal();
    },
  };
}

/**
 * The line at the foot of a summary. It is there before its verdict, so that nothing moves.
 * @param {Judge} judge
 * @param {(round: number) => void} explain
 * @returns {(round: number | null) => void}
 */
export function createMark(judge, explain) {
  const mark = part("deal-mark");
  /** @type {number | null} */
  let shown = null;
  mark.addEventListener("click", () => shown && explain(shown));

  return async (round) => {
    if (round === shown) return;
    shown = round;
    mark.hidden = round === null;
    if (round === null) return;
    delete mark.dataset.status;
    setText(mark, gettext("Checking the deal…"));
    const finding = await judge(round);
    if (round !== shown) return;
    mark.dataset.status = finding.status;
    setText(mark, headline(finding));
  };
}

/**
 * Once raised, it stays up for as long as the table does.
 * @param {(round: number) => void} explain
 * @returns {(finding: Finding) => void}
 */
export function createAlarm(explain) {
  const alarm = part("deal-alarm");
  return (finding) => {
    alarm.hidden = false;
    setText(part("deal-alarm-text", alarm), `${headline(finding)}. ${explanation(finding)}`);
    part("deal-alarm-details", alarm).onclick = () => explain(finding.round);
  };
}

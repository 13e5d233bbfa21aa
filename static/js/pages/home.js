/** This device's record, on the home page. A figure shows only once it is more than zero. */

import {
  awaitedMatches,
  readRecord,
  readRecordWith,
  recordResult,
  stopAwaiting,
} from "../device/record.js";
import { watchControls } from "../lib/taps.js";

function showRecords() {
  const lists = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-record]"));
  for (const list of lists) {
    const { record: game, players, usual } = list.dataset;
    const tally = readRecord(
      (result) => !game || (result.game === game && (result.players ?? usual) === players),
    );
    list.hidden = tally.wins === 0;
    for (const [name, value] of Object.entries(tally)) {
      const figure = list.querySelector(`[data-figure="${name}"]`);
      figure?.replaceChildren(value.toLocaleString(document.documentElement.lang));
      figure?.parentElement?.toggleAttribute("hidden", value === 0);
    }
  }
}

/** Count each practice match that ended while this device was cut off, and lead back to it. */
async function fetchMissedResults() {
  const notice = /** @type {HTMLElement} */ (document.getElementById("missed-result"));
  for (const id of awaitedMatches()) {
    const address = `/matches/${id}/`;
    // The page lists the matches that are still going on.
    if (document.querySelector(`a[href="${address}"]`)) continue;
    const answer = await fetch(`${address}state/`).catch(() => null);
    if (answer?.status === 404) stopAwaiting(id);
    const state = answer?.ok && (await answer.json().catch(() => null));
    if (!state?.result) continue;
    if (recordResult(state)) showRecords();
    if (state.phase !== "finished" && !readRecordWith(id)) {
      stopAwaiting(id);
    } else {
      notice.querySelector("a")?.setAttribute("href", address);
      const afterChange = watchControls(document.body);
      notice.hidden = false;
      afterChange();
    }
  }
}

showRecords();
fetchMissedResults();
addEventListener("storage", showRecords);
addEventListener("pageshow", showRecords);

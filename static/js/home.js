/** This device's record, on the home page. A figure shows only once it is more than zero. */

import { readRecord } from "./record.js";

function showRecords() {
  const lists = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-record]"));
  for (const list of lists) {
    const tally = readRecord(list.dataset.record);
    list.hidden = tally.wins === 0;
    for (const [name, value] of Object.entries(tally)) {
      const figure = list.querySelector(`[data-figure="${name}"]`);
      figure?.replaceChildren(value.toLocaleString(document.documentElement.lang));
      figure?.parentElement?.toggleAttribute("hidden", value === 0);
    }
  }
}

showRecords();
addEventListener("storage", showRecords);
addEventListener("pageshow", showRecords);

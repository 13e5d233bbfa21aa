/** This device's record, on the home page. */

import { readRecord } from "./record.js";

function showRecords() {
  const lists = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-record]"));
  for (const list of lists) {
    for (const [name, value] of Object.entries(readRecord(list.dataset.record))) {
      list.querySelector(`[data-figure="${name}"]`)?.replaceChildren(value.toLocaleString());
    }
  }
}

showRecords();
addEventListener("storage", showRecords);
addEventListener("pageshow", showRecords);

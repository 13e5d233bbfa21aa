/** Fetches the table's files into the browser's cache, while its reader is still choosing. */

import { embedded } from "../lib/dom.js";

/** Long enough for whatever the page itself fetches once it has loaded. */
const PAUSE_MS = 200;

async function fetchAhead() {
  const { connection } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
  if (connection?.saveData) return;
  /** @type {string[]} */
  const addresses = embedded("table-files");
  // Safari has no `rel=prefetch`. A file that fails now is fetched by the table itself.
  await Promise.allSettled(
    addresses.map(async (address) => {
      const answer = await fetch(address, { priority: "low" });
      await answer.blob();
    }),
  );
}

addEventListener("load", () => setTimeout(fetchAhead, PAUSE_MS));

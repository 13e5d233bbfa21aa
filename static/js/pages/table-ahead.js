/** Fetches the table's files into the browser's cache, while its reader is still choosing. */

/** Long enough for whatever the page itself fetches once it has loaded. */
const PAUSE_MS = 200;

async function fetchAhead() {
  const { connection } = /** @type {{connection?: {saveData?: boolean}}} */ (navigator);
  if (connection?.saveData) return;
  const addresses = document.querySelector("meta[name=table-files]")?.getAttribute("content");
  // Safari has no `rel=prefetch`. A file that fails now is fetched by the table itself.
  await Promise.allSettled(
    (addresses?.split(" ") ?? []).map(async (address) => {
      const answer = await fetch(address, { priority: "low" });
      await answer.blob();
    }),
  );
}

addEventListener("load", () => setTimeout(fetchAhead, PAUSE_MS));

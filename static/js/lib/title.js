/** The tab's title, which several parts of a page have something to add to. */

export const PAGE_TITLE = document.title;

const added = { count: 0, alert: "" };

/** @param {Partial<typeof added>} change a count of nought, or an empty alert, is not shown */
export function addToTitle(change) {
  const { count, alert } = Object.assign(added, change);
  const wanted = (count ? `(${count}) ` : "") + (alert ? `${alert} · ` : "") + PAGE_TITLE;
  if (document.title !== wanted) document.title = wanted;
}

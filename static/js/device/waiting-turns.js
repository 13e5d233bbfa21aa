/** The turns that wait for this player in matches with no clock, as the page's banner lists them. */

import { addToTitle } from "../lib/title.js";

const list = () => document.getElementById("waiting-turns");

/** Whether a turn could come to wait for this player. */
export const expectsTurns = () => list() !== null;

/** The path of each match, the one that has waited longest first. */
export const waitingTurns = () =>
  [...(list()?.querySelectorAll("a") ?? [])].map(({ pathname }) => pathname);

/** @param {() => void} follow called now, and whenever the banner has been fetched again */
export function followWaitingTurns(follow) {
  const banner = document.getElementById("banner");
  if (!banner) return;
  new MutationObserver(follow).observe(banner, { childList: true });
  follow();
}

/** In the tab's title, and on the installed app's icon, whose badge a count of nought clears. */
export function countWaitingTurns() {
  followWaitingTurns(() => {
    const count = waitingTurns().length;
    addToTitle({ count });
    navigator.setAppBadge?.(count).catch(() => {});
  });
}

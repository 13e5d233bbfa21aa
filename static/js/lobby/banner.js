/** The notices that follow a player around the site: a challenge, their table or their match. */

import { watchControls } from "../taps.js";

let latest = 0;

export async function refreshBanner() {
  const banner = document.querySelector("[data-banner]");
  if (!banner) return;
  const asked = ++latest;
  const query = new URLSearchParams({ on: location.pathname });
  const html = await fetch(`${banner.getAttribute("data-banner")}?${query}`)
    .then((answer) => (answer.ok ? answer.text() : null))
    .catch(() => null);
  if (html === null || asked !== latest) return;
  const fresh = new DOMParser().parseFromString(html, "text/html").body;
  if (gistOf(fresh) === gistOf(banner)) return;
  const afterChange = watchControls(document.body);
  banner.replaceChildren(...fresh.children);
  afterChange();
}

/** Its words and where it leads, without the token that differs each time. @param {Element} node */
export function gistOf(node) {
  const links = [...node.querySelectorAll("a")].map((link) => link.getAttribute("href"));
  return JSON.stringify([node.textContent?.replace(/\s+/g, ""), links, node.childElementCount]);
}

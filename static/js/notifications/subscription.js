/** This browser's subscription to the site's pushes. */

import { fetchJson } from "../lib/requests.js";
import { load, save } from "../lib/storage.js";

const KEY = "dominoes.notifications";

/** @returns {"able" | "blocked" | "home-screen" | "unable"} */
export function ability() {
  if ("PushManager" in window && "Notification" in window && "serviceWorker" in navigator) {
    return Notification.permission === "denied" ? "blocked" : "able";
  }
  // Only Apple's browsers have this, and on an iPhone only an installed site gets pushes.
  const isInTab = "standalone" in navigator && !navigator.standalone;
  return isInTab && isSecureContext ? "home-screen" : "unable";
}

export const hasRefused = () => load(KEY) !== null;

export const noteRefusal = () => save(KEY, { version: 1, refused: true });

export const currentSubscription = async () =>
  (await navigator.serviceWorker.ready).pushManager.getSubscription();

/**
 * Call it straight from a tap, or Safari will not ask.
 * @param {HTMLFormElement} form for its token
 * @returns {Promise<"on" | "refused" | "failed">}
 */
export async function turnOn(form) {
  if ((await Notification.requestPermission()) !== "granted") return "refused";
  try {
    const { public_key: applicationServerKey } = await fetchJson("/notifications/key/");
    // One that the site does not know may be dead, or have been somebody else's.
    await (await currentSubscription())?.unsubscribe();
    const { pushManager } = await navigator.serviceWorker.ready;
    const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
    const fields = { endpoint: made.endpoint, ...made.toJSON().keys };
    return (await post("/notifications/subscribe/", form, fields)) ? "on" : "failed";
  } catch {
    return "failed";
  }
}

/**
 * If the site can't be reached now, it learns of this from the push service.
 * @param {HTMLFormElement} form for its token
 */
export async function turnOff(form) {
  noteRefusal();
  const subscription = await currentSubscription();
  if (!subscription) return;
  await post("/notifications/unsubscribe/", form, { endpoint: subscription.endpoint });
  await subscription.unsubscribe().catch(() => {});
}

/**
 * @param {string} url
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} fields
 */
function post(url, form, fields) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return fetchJson(url, { method: "POST", body });
}

// The service worker's part in Web Push. `/service-worker.js` imports it as a classic script.

const scope = /** @type {ServiceWorkerGlobalScope & {icon: string, siteName: string}} */ (
  /** @type {unknown} */ (self)
);

/**
 * @param {PushMessageData | null} data
 * @returns {{title?: string, body?: string, tag?: string, url?: string, waiting?: number}}
 */
function read(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/**
 * Even one that can't be read is shown, since Safari ends a subscription whose pushes are silent.
 * @param {PushMessageData | null} data
 */
async function show(data) {
  const { title, body, tag, url, waiting } = read(data);
  // Without `renotify`, one that replaces another would make no sound.
  const options = { body, tag, renotify: Boolean(tag), icon: scope.icon, data: url };
  await scope.registration.showNotification(title || scope.siteName, options);
  if (waiting !== undefined) await navigator.setAppBadge?.(waiting).catch(() => {});
}

/**
 * A window at any other address is left alone, since a match may be in play there.
 * @param {string} path
 */
async function bringUp(path) {
  const asked = new URL(path, location.origin);
  const wanted = asked.origin === location.origin ? asked.pathname : "/";
  const windows = await scope.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find(({ url }) => new URL(url).pathname === wanted);
  await (there ? there.focus() : scope.clients.openWindow(location.origin + wanted));
}

scope.addEventListener("push", (event) => event.waitUntil(show(event.data)));
scope.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringUp(event.notification.data ?? "/"));
});

/**
 * A page can replace its table, as it does for a rematch. Listeners on the old table's elements go
 * with them. Whatever could outlive them is set up through this module, and is stopped by it.
 */

let current = new AbortController();

/** Aborts when the present table ends. Ask for it before waiting for anything. */
export const lifetime = () => current.signal;

/** Stop all that was set up so far. What is set up from now on belongs to the next table. */
export function endLifetime() {
  current.abort();
  current = new AbortController();
}

/** @param {() => void} stop */
const atEnd = (stop) => lifetime().addEventListener("abort", stop);

/**
 * @template {string} Type
 * @param {EventTarget} target that outlives the table, such as the document
 * @param {Type} type
 * @param {(event: Type extends keyof WindowEventMap ? WindowEventMap[Type] : Event) => void} listener
 * @param {{capture?: boolean}} [how]
 */
export function listen(target, type, listener, how) {
  target.addEventListener(type, /** @type {EventListener} */ (listener), {
    ...how,
    signal: lifetime(),
  });
}

/** @type {(action: () => void, ms: number) => number} a timer, for `clearTimeout` */
export function later(action, ms) {
  const signal = lifetime();
  return setTimeout(() => signal.aborted || action(), ms);
}

/** @type {(action: () => void, ms: number) => void} */
export function repeat(action, ms) {
  const timer = setInterval(action, ms);
  atEnd(() => clearInterval(timer));
}

/** @type {(nodes: Iterable<Element>, follow: ResizeObserverCallback) => void} */
export function onResize(nodes, follow) {
  const observer = new ResizeObserver(follow);
  for (const node of nodes) observer.observe(node);
  atEnd(() => observer.disconnect());
}

/** @type {(nodes: Iterable<Element>, what: MutationObserverInit, follow: () => void) => void} */
export function onMutation(nodes, what, follow) {
  const observer = new MutationObserver(follow);
  for (const node of nodes) observer.observe(node, what);
  atEnd(() => observer.disconnect());
}

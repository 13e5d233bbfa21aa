/** Small helpers for building the page. Text only ever goes in as text. */

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Space */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children);
  return node;
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
export function svg(name, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  return node;
}

/** @type {(className: string, text?: string) => HTMLButtonElement} */
export const createButton = (className, text = "") =>
  Object.assign(element("button", className, text), { type: "button" });

/** The page's `main`, which is the table on a page that has one. */
export const main = () => /** @type {HTMLElement} */ (document.getElementById("main"));

/**
 * The element that is marked with `data-part`.
 * @param {string} name
 * @param {ParentNode} [within] for a part of something that the page has several of
 */
export function part(name, within = document) {
  const node = within.querySelector(`[data-part="${name}"]`);
  if (!(node instanceof HTMLElement)) throw new Error(`The page has no part named ${name}`);
  return node;
}

/** @param {string} name */
export const dialog = (name) => /** @type {HTMLDialogElement} */ (part(name));

/** @param {Record<string, () => unknown>} actions by the name of each one's button */
export function onPress(actions) {
  for (const [name, action] of Object.entries(actions)) {
    part(name).addEventListener("click", () => action());
  }
}

/**
 * Leaves unchanged text alone, so that a screen reader doesn't read it again.
 * @param {Element} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuild an element only when its inputs change, which keeps focus and scrolling inside it.
 * @param {Element} node
 * @param {unknown} inputs
 * @param {() => (Node | string)[]} build
 */
export function redraw(node, inputs, build) {
  const key = JSON.stringify(inputs);
  if (drawnFrom.get(node) === key) return;
  drawnFrom.set(node, key);
  node.replaceChildren(...build());
}

/** @param {string} name a symbol in `games/table/icons.html` */
export function icon(name) {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const use = document.createElementNS(svg.namespaceURI, "use");
  use.setAttribute("href", `#icon-${name}`);
  svg.setAttribute("class", "glyph");
  svg.append(use);
  return unspoken(svg);
}

/** For a screen reader alone. @param {string} text */
export const spoken = (text) => element("span", "visually-hidden", text);

/** For the eye alone. @type {<T extends Element>(node: T) => T} */
export const unspoken = (node) => {
  node.setAttribute("aria-hidden", "true");
  return node;
};

/** @param {Element} node */
export function centreOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** @param {Element} node */
export const isShown = (node) => node.getClientRects().length > 0;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * What a template's `json_script` put in the page.
 * @param {string} id
 */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

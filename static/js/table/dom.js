/** Small helpers for building the page. Text only ever goes in as text. */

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
 * The element that the template marks with `data-part`.
 * @param {ParentNode} root
 * @param {string} name
 */
export function part(root, name) {
  const node = root.querySelector(`[data-part="${name}"]`);
  if (!(node instanceof HTMLElement)) throw new Error(`The table has no part named ${name}`);
  return node;
}

/**
 * @param {ParentNode} root
 * @param {string} name
 */
export const dialog = (root, name) => /** @type {HTMLDialogElement} */ (part(root, name));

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
  svg.setAttribute("aria-hidden", "true");
  svg.append(use);
  return svg;
}

/** @param {string} text */
export const spoken = (text) => element("span", "visually-hidden", text);

/** @param {Element} node */
export function centreOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** @param {Element} node */
export const isShown = (node) => node.getClientRects().length > 0;

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Django's JavaScript catalog, which `base.html` loads first, and the reader's way with words. */

/** What is said where no catalog has been loaded. */
const ENGLISH = {
  /** @type {(text: string) => string} */
  gettext: (text) => text,
  /** @type {(one: string, many: string, count: number) => string} */
  ngettext: (one, many, count) => (count === 1 ? one : many),
  /** @type {(context: string, text: string) => string} */
  pgettext: (_context, text) => text,
};

export const { gettext, ngettext, pgettext } =
  /** @type {{django?: typeof ENGLISH}} */ (globalThis).django ?? ENGLISH;

/**
 * Fill in `%(name)s` placeholders.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function format(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * @param {(string | number)[]} items
 * @param {"conjunction" | "disjunction"} [type]
 */
export const listOf = (items, type = "conjunction") =>
  new Intl.ListFormat(document.documentElement.lang, { type }).format(items.map(String));

/** @param {number} share from 0 to 1 */
export const percent = (share, decimals = 0) =>
  new Intl.NumberFormat(document.documentElement.lang, {
    style: "percent",
    minimumFractionDigits: decimals,
  }).format(share);

/**
 * Two shares that are being compared, with decimals if it takes those to tell them apart.
 * @param {number} one
 * @param {number} other
 */
export function percentsApart(one, other) {
  const decimals = [0, 1, 2].find((each) => percent(one, each) !== percent(other, each));
  return [percent(one, decimals), percent(other, decimals)];
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toLocaleUpperCase() + text.slice(1);

/** Django's JavaScript catalog, which `base.html` loads as a classic script, as a module. */

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(one: string, many: string, count: number) => string} ngettext
 * @property {(context: string, text: string) => string} pgettext
 */

/** @returns {Catalog | undefined} */
const catalog = () => /** @type {{django?: Catalog}} */ (globalThis).django;

/** @param {string} text */
export function gettext(text) {
  return catalog()?.gettext(text) ?? text;
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count
 */
export function ngettext(one, many, count) {
  return catalog()?.ngettext(one, many, count) ?? (count === 1 ? one : many);
}

/**
 * @param {string} context which of the text's meanings this is
 * @param {string} text
 */
export function pgettext(context, text) {
  return catalog()?.pgettext(context, text) ?? text;
}

/**
 * Fill in `%(name)s` placeholders.
 * @param {string} text
 * @param {Record<string, string | number>} values
 */
export function format(text, values) {
  return text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
}

/**
 * What a template's `json_script` put in the page.
 * @param {string} id
 */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

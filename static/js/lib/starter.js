// Runs the modules that a page names with `{% module_script %}`, once all its bundles have come.
// In a bundle each module is a function, which `dominoes_site/web/assets/joining.py` makes of it.

/** @typedef {(name: string) => object} Import */

/** @type {Record<string, object>} */
const exportsOf = {};

/** @type {Import} */
function run(name) {
  const { bundled } = /** @type {{bundled?: Record<string, (run: Import) => object>}} */ (
    globalThis
  );
  if (!bundled?.[name]) throw new Error(`The bundle that holds ${name} has not loaded`);
  exportsOf[name] ??= bundled[name](run);
  return exportsOf[name];
}

document.addEventListener("DOMContentLoaded", () => {
  for (const script of document.querySelectorAll("script[data-module]")) {
    try {
      run(script.getAttribute("data-module") ?? "");
    } catch (error) {
      // As with any scripts, one that fails does not stop the next.
      reportError(error);
    }
  }
});

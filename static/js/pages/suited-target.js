/** Sets the target for whoever picks a rule that calls for its own, such as six-love. */

/** @type {WeakMap<HTMLInputElement, string>} what each target held before a rule set it */
const before = new WeakMap();

/** @param {Event} event */
function suitTarget({ target: rule }) {
  if (!(rule instanceof HTMLSelectElement && rule.dataset.targets)) return;
  const target = /** @type {HTMLInputElement} */ (rule.form?.elements.namedItem("target"));
  const targets = JSON.parse(rule.dataset.targets);
  const isSuited = Object.values(targets).includes(Number(target.value));
  if (rule.value in targets) {
    if (!isSuited) before.set(target, target.value);
    target.value = targets[rule.value];
  } else if (isSuited) {
    target.value = before.get(target) ?? "";
  }
}

// Ahead of the fields' own listeners, which then see the new target.
document.addEventListener("input", suitTarget, { capture: true });

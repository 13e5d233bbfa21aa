/** The offline page stands at the address that was asked for, or else follows a form that failed. */

const PAUSE_MS = 1500;
const PATIENCE_MS = 4000;

const followsForm = location.hash === "#unsent";

function goBack() {
  const isOwnAddress = location.pathname === document.querySelector("main")?.dataset.offline;
  if (followsForm) history.back();
  else if (isOwnAddress) location.replace("/");
  else location.reload();
}

/** @param {boolean} mayLeave */
async function retry(mayLeave) {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch("/ping", options).catch(() => null);
  if (!answer?.ok) setTimeout(retry, PAUSE_MS, true);
  else if (mayLeave) goBack();
}

for (const node of document.querySelectorAll("[data-after]")) {
  node.toggleAttribute("hidden", node.matches("[data-after=form]") !== followsForm);
}
for (const button of document.querySelectorAll("button")) button.addEventListener("click", goBack);
// If only the form failed, leaving by itself would take these words away before they were read.
setTimeout(retry, PAUSE_MS, !followsForm);

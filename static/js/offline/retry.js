/** The offline page stands at the address that was asked for, so reloading goes back there. */

const PAUSE_MS = 1500;
const PATIENCE_MS = 4000;

function goBack() {
  const isOwnAddress = location.pathname === document.querySelector("main")?.dataset.offline;
  if (isOwnAddress) location.replace("/");
  else location.reload();
}

async function retry() {
  const options = { signal: AbortSignal.timeout(PATIENCE_MS) };
  const answer = await fetch("/ping", options).catch(() => null);
  if (answer?.ok) goBack();
  else setTimeout(retry, PAUSE_MS);
}

document.querySelector("button")?.addEventListener("click", goBack);
setTimeout(retry, PAUSE_MS);

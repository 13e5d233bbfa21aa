/** Signing in or out in one tab closes the sockets of the others, which then have to reload. */

const CHANNEL = "dominoes.pages";
const PATIENCE_MS = { visible: 2000, hidden: 15_000 };

/** Says that this tab has loaded a page, and so that the browser has its newest cookies. */
export function tellOtherTabs() {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(document.body.dataset.account);
  channel.close();
}

/** The socket closes before the other tab's reply arrives. At once, we would use the old cookie. */
export function reloadWithNewCookies() {
  const reload = () => location.reload();
  new BroadcastChannel(CHANNEL).onmessage = reload;
  document.addEventListener("visibilitychange", () => document.hidden || reload());
  setTimeout(reload, PATIENCE_MS[document.visibilityState]);
}

/** @param {() => void} follow called when another tab loads as a different account, or as none */
export function onAccountChange(follow) {
  new BroadcastChannel(CHANNEL).onmessage = ({ data }) => {
    if (data !== document.body.dataset.account) follow();
  };
}

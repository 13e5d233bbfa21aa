/** In the settings: whether this browser takes notifications, and the button that changes that. */

import { onPress, part } from "../lib/dom.js";
import { holdOffTaps } from "../lib/taps.js";
import { ability, currentSubscription, turnOff, turnOn } from "../notifications/subscription.js";

const form = /** @type {HTMLFormElement} */ (part("this-browser"));
let isBusy = false;

/** @param {string} state as it is if the browser can take notifications at all */
function show(state) {
  const can = ability();
  form.dataset.state = can === "able" ? state : can;
}

/** @param {() => Promise<string>} change */
async function press(change) {
  if (isBusy) return;
  isBusy = true;
  show(await change());
  isBusy = false;
  holdOffTaps(form);
  part(form.dataset.state === "on" ? "turn-off" : "turn-on").focus();
}

onPress({
  "turn-on": () => press(async () => ((await turnOn(form)) === "on" ? "on" : "failed")),
  "turn-off": () => press(() => turnOff(form).then(() => "off")),
});

show(form.dataset.state ?? "off");
// The browser may have ended its subscription without telling the site.
if (form.dataset.state === "on") currentSubscription().then((found) => found || show("off"));

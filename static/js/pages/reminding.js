/** The buttons on the home page that remind someone of their turn. */

import { gettext } from "../lib/i18n.js";
import { shareLinkOf } from "../lib/sharing.js";

document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.link) {
    shareLinkOf(target, () => target.replaceChildren(gettext("Copied")));
  }
});

/** The table's dialogs, and the controls for its options. */

import { optionChanges, options, setOption } from "../../device/options.js";
import { dialog, main, part } from "../../lib/dom.js";
import { listen, onMutation } from "../../lib/lifetime.js";
import { holdOffTaps } from "../../lib/taps.js";

/** @import {OptionName} from "../../device/options.js" */

/** A button with `data-opens` opens that dialog, and a press on the backdrop closes it. */
export function enableDialogs() {
  main().addEventListener("click", ({ target }) => {
    if (target instanceof HTMLDialogElement) return target.close();
    const name =
      target instanceof Element && target.closest("[data-opens]")?.getAttribute("data-opens");
    if (name) dialog(name).showModal();
  });
  // Opening or closing one changes everything that is under the finger.
  const dialogs = document.querySelectorAll("dialog");
  onMutation(dialogs, { attributeFilter: ["open"] }, () => holdOffTaps(main()));
}

/** The stylesheets do the rest of large print, numerals and letters, given a class on the table. */
export function enableOptions() {
  const boxes = [...document.querySelectorAll("input")].filter(({ dataset }) => dataset.option);
  /** @param {HTMLElement} box */
  const optionOf = (box) => /** @type {OptionName} */ (box.dataset.option);
  const printButton = part("large-print");

  function show() {
    for (const box of boxes) box.checked = options[optionOf(box)];
    main().classList.toggle("with-numerals", options.numerals);
    main().classList.toggle("with-letters", options.letters);
    main().classList.toggle("large-print", options.largePrint);
    printButton.setAttribute("aria-pressed", String(options.largePrint));
  }

  for (const box of boxes) {
    box.addEventListener("change", () => setOption(optionOf(box), box.checked));
  }
  printButton.addEventListener("click", () => {
    setOption("largePrint", !options.largePrint);
    // Everything has moved under the finger.
    holdOffTaps(main());
  });
  listen(optionChanges, "change", show);
  show();
}

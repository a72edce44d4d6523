// The panels of a screen that is too narrow to show them all.

import { byId } from "./dom.js";

/** @param {string} tab */
export function showTab(tab) {
  document.body.dataset.tab = tab;
  for (const button of byId("tabs").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", `${button.dataset.tab === tab}`);
  }
}

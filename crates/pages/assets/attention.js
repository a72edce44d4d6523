// Tells a player that the table is waiting for them, even while they look elsewhere.

import { byId } from "./dom.js";

const BUZZ_MS = [90, 60, 90];

/** @type {string | undefined} */
let lastCall;

function show() {
  const { title, call } = byId("title").dataset;
  document.title = [call, title, "Silvercord"].filter(Boolean).join(" · ");
  // A browser refuses, and complains, until the page has been touched.
  if (call && call !== lastCall && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
  lastCall = call;
}

export const listen = () => document.addEventListener("redrawn", show);

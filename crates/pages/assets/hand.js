// Keeps the page from changing under someone's hand.

/** A longer press is no tap, and holds nothing up. */
const LONGEST_TAP_MS = 500;

let released = Promise.resolve();

/** Waits until no tap is under way. A button that moved between the press and the release would not be tapped. */
export const steady = () => released;

/**
 * Makes a change, and keeps the keyboard's focus where it was or, if that has gone, in the same pane.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const pane = focused?.closest("[tabindex]");
  change();
  if (document.activeElement !== document.body || focused === document.body) return;
  const heir = focused?.isConnected ? focused : pane;
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

export function listen() {
  let release = () => {};
  addEventListener("pointerdown", () => {
    release();
    released = new Promise((resolve) => (release = resolve));
    setTimeout(release, LONGEST_TAP_MS);
  });
  // The click follows the release, and must come first.
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release));
}

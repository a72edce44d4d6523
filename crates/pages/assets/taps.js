// Keeps the page from changing in the middle of a tap.

/** A longer press is no tap, and holds nothing up. */
const LONGEST_TAP_MS = 500;

let released = Promise.resolve();

/** Waits until no tap is under way. A button that moved between the press and the release would not be tapped. */
export const tapEnded = () => released;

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

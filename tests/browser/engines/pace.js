// A driver can click one spot faster than any person, which the page would take for a double tap.

/** Runs in the page. Presses that are a millisecond apart then seem a second apart. */
export function spreadTapsOut() {
  Object.defineProperty(PointerEvent.prototype, "timeStamp", { get: () => Date.now() * 1000 });
}

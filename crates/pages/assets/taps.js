// Makes a tap mean what the person saw: the page holds still during one, and a double tap is one tap.

import { onLeaving, tab } from "./storage.js";

/** A longer press is no tap, and holds nothing up. */
const LONGEST_TAP_MS = 500;
/** A second tap on the same control this soon is a double click. Any later, it is a deliberate repeat. */
const DOUBLE_CLICK_MS = 180;
/** A second tap on the same spot this soon cannot have been aimed at something that has only just come there. */
const REACTION_MS = 500;
/** How far apart the halves of a double tap can land, in pixels. */
const SAME_SPOT = { mouse: 6, finger: 32 };
const CONTROLS = "button, a, summary, input, select, textarea";
/** A button that is changed in place does something else if any of these has changed. */
const MEANINGS = ["data-line", "data-open", "data-choose", "data-body"];

/** @typedef {{x: number, y: number, time: number, control?: Element, meaning?: string}} Tap */

/** @type {Tap | null} It is stored, since the first half of a double tap can load another page. */
let lastTap = JSON.parse(tab.get("last-tap") ?? "null");
/** @type {"double" | "moved" | null} Why the tap under way does not count. */
let ignored = null;
let released = Promise.resolve();

/** Waits until no tap is under way. A button that moved between the press and the release would not be tapped. */
export const tapEnded = () => released;

/**
 * What a control does, for comparing.
 * One that repeats keeps its meaning, though its command names a new entry each time.
 * A command's label counts too, since "remove the third" is about something else once the list has moved up.
 * @param {Element} control
 */
export function meaningOf(control) {
  const label = control.hasAttribute("data-line") ? control.textContent : "";
  const names = control.hasAttribute("data-repeats") ? [] : MEANINGS;
  return [label, names.map((name) => control.getAttribute(name))].join();
}

/** @param {PointerEvent} event */
function judge({ target, clientX: x, clientY: y, timeStamp, pointerType }) {
  const control = target instanceof Element ? (target.closest("label") ?? target.closest(CONTROLS)) : null;
  const time = performance.timeOrigin + timeStamp;
  const tap = control && { x, y, time, control, meaning: meaningOf(control) };
  const reach = pointerType === "mouse" ? SAME_SPOT.mouse : SAME_SPOT.finger;

  if (!lastTap || time - lastTap.time > REACTION_MS || Math.hypot(x - lastTap.x, y - lastTap.y) > reach) {
    [ignored, lastTap] = [null, tap];
  } else if (tap && tap.control === lastTap.control && tap.meaning === lastTap.meaning) {
    [ignored, lastTap] = [time - lastTap.time < DOUBLE_CLICK_MS ? "double" : null, tap];
  } else {
    [ignored, lastTap] = ["moved", { ...lastTap, time }];
  }
}

/** @param {MouseEvent} event */
function ignoreClick(event) {
  // A click with no count comes from the keyboard.
  if (!ignored || event.detail === 0) return;
  ignored = null;
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function listen() {
  let release = () => {};
  addEventListener("pointerdown", (event) => {
    judge(event);
    release();
    released = new Promise((resolve) => (release = resolve));
    setTimeout(release, LONGEST_TAP_MS);
  });
  // The click follows the release, and must come first.
  for (const type of ["pointerup", "pointercancel"]) addEventListener(type, () => setTimeout(release));
  // The press has turned into a scroll.
  addEventListener("pointercancel", () => (lastTap = null));
  // Fields take the focus, and drop-downs open, before the click.
  addEventListener("mousedown", (event) => ignored === "moved" && event.preventDefault(), true);
  addEventListener("click", ignoreClick, true);
  onLeaving(() => tab.set("last-tap", JSON.stringify(lastTap, ["x", "y", "time"])));
}

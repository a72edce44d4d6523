// Keyboard shortcuts.

import { focusChat } from "./chat.js";

/** @param {KeyboardEvent} event */
function press(event) {
  const { target, key } = event;
  const isBusy = target instanceof Element && target.matches("input:not([type=radio]), textarea, select, dialog *");
  if (isBusy || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  const button = document.querySelector(`button[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
  if (key === "/" || key === "t") focusChat(key === "/");
  else if (button instanceof HTMLElement) button.click();
  else return;
  event.preventDefault();
}

export const listen = () => document.addEventListener("keydown", press);

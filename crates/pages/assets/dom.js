// Small helpers for the document.

import { device } from "./storage.js";

/**
 * The element that matches, which the page is known to have.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(`#${id}`, HTMLElement);

/**
 * Nodes from HTML that the server drew. Users' text is only ever set with `textContent`.
 * @param {string} html
 */
export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/**
 * Handles an event on every element that matches, now or later.
 * @param {string} type
 * @param {string} selector
 * @param {(element: HTMLElement, event: Event) => unknown} handle
 */
export function on(type, selector, handle) {
  // Capturing also catches the events that do not bubble.
  document.addEventListener(
    type,
    (event) => {
      const element = event.target instanceof Element ? event.target.closest(selector) : null;
      if (element instanceof HTMLElement) handle(element, event);
    },
    true,
  );
}

/**
 * Makes a change, and keeps the keyboard's focus where it was or, if that has gone, in the same pane.
 * @param {() => void} change
 */
export function keepingFocus(change) {
  const focused = document.activeElement;
  const pane = focused?.closest("[tabindex]");
  change();
  if (document.activeElement !== document.body || focused === document.body) return;
  const next = focused?.isConnected ? focused : pane;
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

let toastTimer = 0;

/**
 * Says something briefly, wherever the user is looking.
 * @param {string} text
 * @param {string} button The HTML of a button to offer with it.
 */
export function notify(text, button = "") {
  const notice = byId(find("#dialog", HTMLDialogElement).open ? "dialog-notice" : "toast");
  byId("toast").textContent = byId("dialog-notice").textContent = "";
  notice.append(text, parse(button));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (notice.textContent = ""), (button ? 10_000 : 3000) + 50 * text.length);
}

/**
 * Shows a dialog, and gives the value of the button that closed it.
 * @param {HTMLDialogElement} dialog
 */
export async function answerOf(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue;
}

/** Never resolves once `fallback.js` has put its sentence in place of the page. */
export const supportedBrowser = () => new Promise((resolve) => document.querySelector("main") && resolve(null));

/**
 * The name that has been typed in a form.
 * @param {Element} form
 */
export function nameIn(form) {
  const name = find("input", HTMLInputElement, form).value.trim();
  if (!name) throw new Error("Type a name.");
  return name;
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string | null} theme */
export function useTheme(theme = device.get("theme")) {
  document.documentElement.dataset.theme = theme ?? "night";
  if (theme) device.set("theme", theme);
}

/**
 * Marks a control as busy until its work is over.
 * @template T
 * @param {Element} control
 * @param {Promise<T>} work
 */
export function whileBusy(control, work) {
  control.setAttribute("aria-busy", "true");
  return work.finally(() => control.removeAttribute("aria-busy"));
}

// Small helpers for the document.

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
 */
export function notify(text) {
  const notice = byId(find("#dialog", HTMLDialogElement).open ? "dialog-notice" : "toast");
  byId("toast").textContent = byId("dialog-notice").textContent = "";
  notice.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (notice.textContent = ""), 3000 + 50 * text.length);
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {string | null} theme */
export function useTheme(theme = localStorage.getItem("theme")) {
  document.documentElement.dataset.theme = theme ?? "night";
  if (theme) localStorage.setItem("theme", theme);
}

/** The secrets in the address, which are then taken out of it so that they stay out of the history. */
export function takeSecrets() {
  const secrets = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  return secrets;
}

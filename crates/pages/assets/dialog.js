// The dialog over the table, which is drawn again whenever the table changes, and the previews in its forms.

import { Unreachable, draw, latest } from "./api.js";
import { byId, find, keepingFocus, messageOf, notify, on, parse } from "./dom.js";
import { applyDrafts, readDrafts } from "./drafts.js";
import { fieldsOf } from "./fields.js";
import { morphChildren } from "./morph.js";
import { tapEnded } from "./taps.js";

const element = () => find("#dialog", HTMLDialogElement);
/** @param {unknown} error */
const report = (error) => notify(messageOf(error));

/** What is open, as the server knows it. */
let current = {};
/** @type {Element | null | undefined} The part of the page that it was opened from. */
let pane;
let openings = 0;
let patches = 0;
let timer = 0;

/** A burst of changes to the table costs one redraw, and none if the dialog closes meanwhile. */
const REDRAW_DELAY_MS = 120;

/** Gives a way to tell, once a slow answer is in, whether the dialog that is open now still is. */
export function watch() {
  const watched = openings;
  return () => element().open && openings === watched;
}

/**
 * The open dialog, if it holds this element.
 * @param {Element} part
 */
export const around = (part) => (element().open && element().contains(part) ? current : undefined);

/** @param {object} dialog */
export function open(dialog) {
  return latest(
    element(),
    async (signal) => {
      const [content, patchesBefore] = [byId("dialog-content"), patches];
      const html = await draw(dialog, signal);
      await tapEnded();
      signal.throwIfAborted();
      content.replaceChildren(parse(html));
      content.removeAttribute("data-outdated");
      openings++;
      current = dialog;
      byId("dialog-notice").textContent = "";
      if (!element().open) {
        pane = document.activeElement?.closest("[tabindex]");
        element().showModal();
      }
      element().scrollTop = 0;
      const first = content.querySelector("[data-focus]");
      (first instanceof HTMLElement ? first : byId("dialog-title")).focus();
      // The table may have changed while the dialog was on its way.
      if (patches === patchesBefore) previewAll();
      else redraw();
    },
    report,
  );
}

export const close = () => element().close();

/** Draws the open dialog again, keeping what has been typed in it. It is marked as outdated until then. */
export async function redraw() {
  if (!element().open) return;
  const [content, isStillOpen] = [byId("dialog-content"), watch()];
  /** @param {AbortSignal} signal */
  const update = async (signal) => {
    const html = await draw(current, signal);
    await tapEnded();
    if (signal.aborted || !isStillOpen()) return;
    // A new default would otherwise take the place of what was picked.
    const drafts = readDrafts();
    keepingFocus(() => morphChildren(content, parse(html)));
    applyDrafts(drafts);
    if (!timer) content.removeAttribute("data-outdated");
    previewAll();
  };
  content.setAttribute("data-outdated", "");
  await latest(content, update, (error) => (error instanceof Unreachable ? redrawSoon() : report(error)));
}

function redrawSoon() {
  if (!element().open) return;
  byId("dialog-content").setAttribute("data-outdated", "");
  timer ||= setTimeout(() => {
    timer = 0;
    redraw();
  }, REDRAW_DELAY_MS);
}

function previewAll() {
  for (const form of element().querySelectorAll("form")) {
    if (form.hasAttribute("data-previews")) preview(form);
  }
}

/** @param {HTMLFormElement} form */
function preview(form) {
  const output = find(".preview", HTMLElement, form);
  const dialog = { dialog: "preview", command: form.dataset.command, fields: fieldsOf(form) };
  /** @param {string} html */
  const show = (html) => {
    const wasRefused = output.querySelector(".refused") !== null;
    output.replaceChildren(parse(html));
    // What stood in the way has passed, so the last attempt's refusal no longer holds.
    if (wasRefused && html && !output.querySelector(".refused")) form.querySelector(".error")?.replaceChildren();
    output.removeAttribute("aria-busy");
  };
  /** @param {AbortSignal} signal */
  const ask = async (signal) => {
    const html = form.matches(":valid") ? await draw(dialog, signal) : "";
    await tapEnded();
    if (!signal.aborted) show(html);
  };
  output.setAttribute("aria-busy", "true");
  // No cost at all is better than the cost of something else.
  latest(output, ask, () => show(""));
}

export function listen() {
  on("close", "#dialog:not([open])", () => {
    byId("dialog-content").replaceChildren();
    // The button that opened it may have gone since.
    if (document.activeElement === document.body && pane instanceof HTMLElement) pane.focus({ preventScroll: true });
  });
  on("input", "form[data-previews]", (form) => form instanceof HTMLFormElement && preview(form));
  on("input", "form[data-redraws]", (form) => {
    const fields = form instanceof HTMLFormElement ? new FormData(form) : [];
    current = { ...current, ...Object.fromEntries(fields) };
    redraw();
  });
  on("submit", "form[data-redraws]", (_, event) => event.preventDefault());
  document.addEventListener("patched", () => {
    patches++;
    redrawSoon();
  });
}

// The dialog over the table, and the previews in its forms.

import { draw, latest, session } from "./api.js";
import { byId, find, messageOf, notify, on, parse } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { morphChildren } from "./morph.js";

const frame = () => find("#dialog", HTMLDialogElement);
/** @param {unknown} error */
const report = (error) => notify(messageOf(error));

/** What is open, as the server knows it. */
let current = {};

/** @param {object} dialog */
export function open(dialog) {
  return latest(frame(), async (signal) => {
    const content = byId("dialog-content");
    content.replaceChildren(parse(await draw(dialog, signal)));
    current = JSON.parse(byId("dialog-title").dataset.follows ?? JSON.stringify(dialog));
    byId("dialog-notice").textContent = "";
    if (!frame().open) frame().showModal();
    frame().scrollTop = 0;
    byId("dialog-title").focus();
    content.querySelector(`[data-remember="${sessionStorage.getItem(`beat:${session.table}`)}"]`)?.setAttribute("open", "");
    previewAll();
  }, report);
}

export const close = () => frame().close();

/** Draws the open dialog again, keeping what has been typed in it. */
export function redraw() {
  const content = byId("dialog-content");
  const shown = current;
  return latest(content, async (signal) => {
    const html = await draw(shown, signal);
    if (shown !== current) return;
    morphChildren(content, parse(html));
    previewAll();
  });
}

function previewAll() {
  for (const form of frame().querySelectorAll("form")) {
    if (form.hasAttribute("data-previews")) preview(form);
  }
}

/** @param {HTMLFormElement} form */
function preview(form) {
  const output = find(".preview", HTMLElement, form);
  latest(output, async (signal) => {
    const dialog = { dialog: "preview", command: form.dataset.command, fields: fieldsOf(form) };
    output.replaceChildren(parse(form.matches(":valid") ? await draw(dialog, signal) : ""));
  });
}

export function listen() {
  on("input", "form[data-previews]", (form) => form instanceof HTMLFormElement && preview(form));
  on("input", "form[data-redraws]", (form) => {
    const fields = form instanceof HTMLFormElement ? new FormData(form) : [];
    current = { ...current, ...Object.fromEntries(fields) };
    redraw();
  });
  on("submit", "form[data-redraws]", (_, event) => event.preventDefault());
  on("toggle", "[data-remember][open]", (beat) => sessionStorage.setItem(`beat:${session.table}`, beat.dataset.remember ?? ""));
  document.addEventListener("patched", () => {
    if (!frame().open) return;
    if (byId("dialog-title").dataset.follows) redraw();
    else previewAll();
  });
}

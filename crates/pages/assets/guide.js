// Starts an adventure at this table, downloads it, and looks after words that are not saved yet.

import { Refused, request, requestOnce, session } from "./api.js";
import { save } from "./controls.js";
import * as dialog from "./dialog.js";
import { byId, find, messageOf, notify, on } from "./dom.js";
import { applyDrafts, forms, readDrafts } from "./drafts.js";

/** @param {File | string} adventure A file, or a starter's key. */
async function start(adventure) {
  const section = byId("start-adventure");
  const error = find(".error", HTMLElement, section);
  const query = new URLSearchParams({ own_party: `${find("[name=own_party]", HTMLInputElement, section).checked}` });
  if (typeof adventure === "string") query.set("starter", adventure);
  const send = async () => {
    const options = { body: typeof adventure === "string" ? "" : adventure };
    const answer = await (await requestOnce(`/pages/${session.table}/adventure?${query}`, options)).json();
    if (!answer.ok) throw new Refused(answer);
    await dialog.open({ dialog: "guide" });
  };
  error.textContent = "";
  await send().catch((cause) => (error.textContent = messageOf(cause)));
}

async function download() {
  save(await (await request(`/pages/${session.table}/adventure`)).blob(), "md");
}

/** @type {ReturnType<typeof readDrafts>} Words that were in an editor when it was closed. */
const unsaved = {};

/** The open editor's form, by the name that its draft has. */
const editorName = () => [...forms()].find(([, form]) => form.closest(".writing"))?.[0] ?? "";

function keepUnsaved() {
  const [name, draft] = [editorName(), readDrafts()[editorName()]];
  if (draft) unsaved[name] = draft;
  else delete unsaved[name];
}

/** The editor's other buttons lead away from its form, or would act without what is in it. @param {Event} event */
function insistOnSaving(event) {
  const button = event.target instanceof Element ? event.target.closest("#dialog-content button") : null;
  if (!button || button.closest(".writing") || !readDrafts()[editorName()]) return;
  event.stopPropagation();
  notify("Save your words first.");
}

export function listen() {
  addEventListener("click", insistOnSaving, true);
  on("input", ".writing form", keepUnsaved);
  on("submit", ".writing form", () => delete unsaved[editorName()]);
  on("focusin", "#dialog-title", () => {
    if (!unsaved[editorName()]) return;
    applyDrafts({ ...unsaved });
    notify("These words are not saved yet.");
  });
  on("click", "[data-starter]", (button) => start(button.dataset.starter ?? ""));
  on("change", "#start-adventure [type=file]", async (input) => {
    if (!(input instanceof HTMLInputElement && input.files?.[0])) return;
    await start(input.files[0]);
    // The same file may be chosen again, once it has been mended.
    input.value = "";
  });
  on("click", "[data-download-adventure]", () => download().catch((error) => notify(messageOf(error))));
}

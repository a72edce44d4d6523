// The import form: it previews whatever is pasted or dropped, and adds it once confirmed.

import { Unreachable, randomKey, latest, request, session } from "./api.js";
import * as dialog from "./dialog.js";
import { byId, find, messageOf, notify, on, parse } from "./dom.js";

/** It lasts until the server has answered, so that a second tap or a retry imports once. */
let key = randomKey();

/**
 * @param {HTMLElement} form
 * @param {string} destination
 * @param {import("./api.js").Options} options
 */
async function upload(form, destination, options) {
  find(".error", HTMLElement, form).textContent = "";
  const body = new FormData(form instanceof HTMLFormElement ? form : undefined);
  return (await request(`/pages/${session.table}/import?to=${destination}`, { body, ...options })).text();
}

/** @type {(form: HTMLElement) => (error: unknown) => void} */
const reportIn = (form) => (error) => (find(".error", HTMLElement, form).textContent = messageOf(error));

/** @param {HTMLElement} form */
function preview(form) {
  key = randomKey();
  const found = find(".found", HTMLElement, form);
  latest(
    form,
    async (signal) => found.replaceChildren(parse(await upload(form, "preview", { signal }))),
    reportIn(form),
  );
}

/** @param {DragEvent} event */
async function drop(event) {
  const files = event.dataTransfer?.files;
  if (!files?.length || byId("title").dataset.role !== "referee") return;
  event.preventDefault();
  const kept = new DataTransfer();
  for (const file of files) kept.items.add(file);
  if (!document.querySelector("dialog[open] [data-import]")) await dialog.open({ dialog: "import" });
  const form = find("[data-import]", HTMLElement);
  find("[type=file]", HTMLInputElement, form).files = kept.files;
  preview(form);
}

export function listen() {
  on(
    "input",
    "[data-import]",
    (form, { target }) => target instanceof Element && !target.closest(".found") && preview(form),
  );
  on("submit", "[data-import]", async (form, event) => {
    event.preventDefault();
    const destination = (event instanceof SubmitEvent && event.submitter?.getAttribute("value")) || "table";
    const isStillOpen = dialog.watch();
    try {
      const done = await upload(form, destination, { key });
      if (isStillOpen()) dialog.close();
      notify(done);
    } catch (error) {
      if (!(error instanceof Unreachable)) key = randomKey();
      reportIn(form)(error);
    }
  });
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", drop);
}

// The import form. It holds the files and the referee's edits, and the server draws the grid that they make.

import { Refused, latest, request, requestOnce, session, sleep } from "./api.js";
import * as dialog from "./dialog.js";
import { byId, find, keepingFocus, messageOf, notify, on, parse } from "./dom.js";
import { morphChildren } from "./morph.js";
import { device } from "./storage.js";
import { tapEnded } from "./taps.js";

/** A run of keystrokes costs one upload. */
const TYPING_PAUSE_MS = 150;

/** @type {WeakMap<HTMLElement, Map<string, File>>} */
const uploads = new WeakMap();

/**
 * A form's files, by the name that the grid gives them.
 * @param {HTMLElement} form
 */
function filesOf(form) {
  const files = uploads.get(form) ?? new Map();
  uploads.set(form, files);
  return files;
}

/**
 * It holds each control of the grid that was changed, by its name, as JSON.
 * @param {HTMLElement} form
 */
const editsField = (form) => find("[name=edits]", HTMLInputElement, form);

/** @param {Element} part */
const formOf = (part) => /** @type {HTMLElement} */ (part.closest("[data-import]"));

/**
 * @param {HTMLElement} form
 * @param {string} destination
 * @param {AbortSignal} [signal] For a preview, which makes nothing and may go stale.
 */
async function send(form, destination, signal) {
  const body = new FormData();
  find(".error", HTMLElement, form).textContent = "";
  body.append("pasted", find("textarea", HTMLTextAreaElement, form).value);
  for (const [name, file] of filesOf(form)) body.append("file", file, name);
  body.append("edits", editsField(form).value);
  const path = `/pages/${session.table}/import?to=${destination}`;
  return signal ? request(path, { body, signal }) : requestOnce(path, { body });
}

/** @type {(form: HTMLElement) => (error: unknown) => void} */
const reportIn = (form) => (error) => (find(".error", HTMLElement, form).textContent = messageOf(error));

/** @param {HTMLElement} form */
function preview(form) {
  const found = find(".found", HTMLElement, form);
  /** @param {AbortSignal} signal */
  const update = async (signal) => {
    await sleep(TYPING_PAUSE_MS);
    signal.throwIfAborted();
    const html = await (await send(form, "preview", signal)).text();
    await tapEnded();
    signal.throwIfAborted();
    keepingFocus(() => morphChildren(found, parse(html)));
    showAsDrawn(found);
    const row = document.activeElement?.closest("[data-source]");
    if (row instanceof HTMLElement) showSource(row);
    found.removeAttribute("aria-busy");
  };
  found.setAttribute("aria-busy", "true");
  latest(form, update, reportIn(form));
}

/**
 * A control that has been touched ignores its attributes, but these now say what would come in.
 * @param {HTMLElement} found
 */
function showAsDrawn(found) {
  for (const option of found.querySelectorAll("option")) option.selected = option.defaultSelected;
  for (const input of found.querySelectorAll("input")) {
    input.checked = input.defaultChecked;
    if (input.type === "text" && input.value !== input.defaultValue) input.value = input.defaultValue;
  }
}

/** @param {Element} control */
function edit(control) {
  const { name, value, type, checked } = /** @type {HTMLInputElement} */ (control);
  const form = formOf(control);
  const edits = new Map(Object.entries(JSON.parse(editsField(form).value)));
  if (control.hasAttribute("data-for-all")) {
    for (const other of [...edits.keys()].filter((it) => it.endsWith(name))) edits.delete(other);
  }
  edits.set(name, type === "checkbox" && !checked ? "" : value);
  editsField(form).value = JSON.stringify(Object.fromEntries(edits));
  preview(form);
}

/**
 * @param {HTMLElement} form
 * @param {Iterable<File>} added
 */
function addFiles(form, added) {
  const files = filesOf(form);
  for (const file of added) {
    const isSame = (/** @type {File} */ it) => it.size === file.size && it.lastModified === file.lastModified;
    // Quotes and line ends would not come back from the server as they were sent.
    const own = file.name.replace(/["\\\r\n]/g, " ");
    let name = own;
    for (let copy = 2; files.has(name) && !isSame(files.get(name) ?? file); copy++) {
      name = own.replace(/(\.\w+)?$/, ` (${copy})$&`);
    }
    files.set(name, file);
  }
  preview(form);
}

/** @param {DragEvent} event */
async function drop(event) {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0 || byId("title").dataset.role !== "referee") return;
  event.preventDefault();
  if (!document.querySelector("dialog[open] [data-import]")) await dialog.open({ dialog: "import" });
  addFiles(find("[data-import]", HTMLElement), files);
}

/**
 * Marks the line that a row was read from, and scrolls only the text's own box to it.
 * @param {HTMLElement} row
 */
function showSource(row) {
  const [line, box] = [document.getElementById(row.dataset.source ?? ""), formOf(row).querySelector(".source")];
  if (!line || !box) return;
  box.querySelector("[aria-current]")?.removeAttribute("aria-current");
  line.setAttribute("aria-current", "true");
  box.scrollTop += line.getBoundingClientRect().top - box.getBoundingClientRect().top - box.clientHeight / 4;
}

/** @type {(path: string) => Promise<any>} */
const askAsHost = async (path) => (await request(path, { token: device.get("host-key") ?? "" })).json();

/**
 * Lists the other tables, which only the host may see.
 * @param {HTMLElement} button
 */
async function offerParties(button) {
  if (!device.get("host-key")) {
    throw new Error("At the party's own table, choose Save the party in the menu. Then drop that file here.");
  }
  /** @type {{tables: {id: string, name: string}[]}} */
  const { tables } = await askAsHost("/api/tables");
  const others = tables.filter(({ id }) => id !== session.table);
  if (others.length === 0)
    throw new Error("There is no other table here. A saved party can be dropped here as a file.");
  const select = find(".parties select", HTMLSelectElement, formOf(button));
  select.length = 1;
  select.append(...others.map(({ id, name }) => new Option(name, id)));
  select.closest("label")?.removeAttribute("hidden");
  button.hidden = true;
  select.focus();
}

/** @param {HTMLSelectElement} select */
async function bringParty(select) {
  const [id, name] = [select.value, select.selectedOptions[0]?.text];
  if (!id) return;
  select.value = "";
  const { referee_token: token } = await askAsHost(`/api/tables/${id}`);
  const party = await (await request(`/pages/${id}/party`, { token })).blob();
  addFiles(formOf(select), [new File([party], `The party of ${name}`, { lastModified: 0 })]);
}

/**
 * @param {HTMLElement} form
 * @param {Event} event
 */
async function submit(form, event) {
  event.preventDefault();
  const destination = (event instanceof SubmitEvent && event.submitter?.getAttribute("value")) || "table";
  const isStillOpen = dialog.watch();
  try {
    const answer = await (await send(form, destination)).json();
    if (!answer.ok) throw new Refused(answer);
    if (isStillOpen()) dialog.close();
    notify(answer.message);
  } catch (error) {
    reportIn(form)(error);
  }
}

export function listen() {
  on("input", "[data-import] textarea", (box) => preview(formOf(box)));
  on("input", "[data-import] .found [name]", edit);
  on("click", "[data-import] .found button[name]", edit);
  // Enter in a cell ends that correction, and must not add the rest unchecked.
  on("keydown", "[data-import] .found input", (_, event) => {
    if (event instanceof KeyboardEvent && event.key === "Enter") event.preventDefault();
  });
  on("change", "[data-import] [type=file]", (input) => {
    if (!(input instanceof HTMLInputElement)) return;
    addFiles(formOf(input), [...(input.files ?? [])]);
    input.value = "";
  });
  on("click", "[data-drop-file]", (button) => {
    filesOf(formOf(button)).delete(button.dataset.dropFile ?? "");
    preview(formOf(button));
  });
  on("click", "[data-import] .parties button", (button) => offerParties(button).catch(reportIn(formOf(button))));
  on("change", "[data-import] .parties select", (select) => {
    if (select instanceof HTMLSelectElement) bringParty(select).catch(reportIn(formOf(select)));
  });
  for (const type of ["focusin", "click"]) on(type, "[data-import] [data-source]", showSource);
  on("submit", "[data-import]", submit);
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", drop);
}

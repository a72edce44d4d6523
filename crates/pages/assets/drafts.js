// What has been typed, ticked or picked in forms and not yet sent, as plain data.

import { addRow } from "./fields.js";

/** @typedef {import("./fields.js").Control} Control */
/**
 * @typedef {object} Draft
 * @property {[field: string, value: string | boolean][]} values Only those that were changed.
 * @property {number[]} rows How many rows were added by each button that adds them.
 */

/**
 * Names elements in a way that holds when they are drawn again. Those that are alike are numbered.
 * @template {Element} T
 * @param {Iterable<T>} elements
 * @param {(element: T) => unknown[]} describe
 */
function named(elements, describe) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return new Map(
    [...elements].map((element) => {
      const description = JSON.stringify(describe(element));
      counts.set(description, (counts.get(description) ?? 0) + 1);
      return [`${description} ${counts.get(description)}`, element];
    }),
  );
}

/** The page's forms, by name. */
export function forms() {
  const all = [...document.forms].filter((form) => form.getAttribute("method") !== "dialog");
  return named(all, (form) => [
    form.closest("[id]")?.getAttribute("id"),
    form.closest("[data-key]")?.getAttribute("data-key"),
    form.getAttribute("data-command"),
  ]);
}

/** @type {(control: Control) => control is HTMLInputElement & {type: "checkbox" | "radio"}} */
const isTick = (control) => control.type === "checkbox" || control.type === "radio";

/** @param {HTMLFormElement} form */
function controlsOf(form) {
  /** @type {NodeListOf<Control>} */
  const controls = form.querySelectorAll("input:not([type=hidden], [type=file]), select, textarea");
  return named(controls, (control) => [control.name, isTick(control) && control.value]);
}

/** @param {Control} control */
function isChanged(control) {
  if (control instanceof HTMLSelectElement) {
    const options = [...control.options];
    return (options.find((option) => option.defaultSelected) ?? options[0])?.selected === false;
  }
  if (!isTick(control)) return control.value !== control.defaultValue;
  return control.checked !== control.defaultChecked && (control.checked || control.type === "checkbox");
}

/** @param {Element} button */
const rowsAddedBy = (button) => button.parentElement?.querySelectorAll(":scope > [data-added]").length ?? 0;
/** @type {(form: HTMLFormElement) => HTMLElement[]} */
const rowButtons = (form) => [...form.querySelectorAll("button")].filter((it) => it.hasAttribute("data-another"));

/** The draft of each form that has been changed, by the form's name. */
export function readDrafts() {
  /** @type {Record<string, Draft>} */
  const drafts = {};
  for (const [name, form] of forms()) {
    /** @type {Draft["values"]} */
    const values = [...controlsOf(form)]
      .filter(([, control]) => isChanged(control))
      .map(([field, control]) => [field, isTick(control) ? control.checked : control.value]);
    if (values.length > 0) drafts[name] = { values, rows: rowButtons(form).map(rowsAddedBy) };
  }
  return drafts;
}

/**
 * Puts drafts back in the fields that have not been changed since, as if they had been typed there.
 * @param {Record<string, Draft>} drafts
 */
export function applyDrafts(drafts) {
  for (const [name, form] of forms()) {
    const { values = [], rows = [] } = drafts[name] ?? {};
    for (const [index, button] of rowButtons(form).entries()) {
      for (let count = rowsAddedBy(button); count < (rows[index] ?? 0); count++) addRow(button);
    }
    const controls = controlsOf(form);
    for (const [field, value] of values) {
      const control = controls.get(field);
      if (control && !isChanged(control)) fill(control, value);
    }
  }
}

/**
 * @param {Control} control
 * @param {string | boolean} value
 */
function fill(control, value) {
  const isOffered = !(control instanceof HTMLSelectElement) || [...control.options].some((it) => it.value === value);
  const property = isTick(control) ? "checked" : "value";
  if (!isOffered || Reflect.get(control, property) === value) return;
  Reflect.set(control, property, value);
  control.closest("details")?.setAttribute("open", "");
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

// A grid of characters, filled in by keyboard alone.

import { find, on } from "./dom.js";
import { addRow } from "./fields.js";

const ROW = ".party-grid [data-joined]";

/** @param {Element} row */
function rowAfter(row) {
  if (row.nextElementSibling instanceof HTMLButtonElement) addRow(row.nextElementSibling);
  return row.nextElementSibling ?? row;
}

/** @param {Element} row */
const firstBox = (row) => find("input", HTMLInputElement, row);

/**
 * Enter goes to the next row. In an empty row it sends the form, as it usually does.
 * @param {HTMLElement} row
 * @param {Event} event
 */
function goDown(row, event) {
  const isEmpty = [...row.querySelectorAll("input")].every((input) => !input.value);
  if (!(event instanceof KeyboardEvent) || event.key !== "Enter" || event.isComposing || isEmpty) return;
  event.preventDefault();
  firstBox(rowAfter(row)).focus();
}

/**
 * Several pasted lines each get a row, and a spreadsheet's cells become the parts of a line.
 * @param {HTMLElement} first
 * @param {Event} event
 */
function spread(first, event) {
  const text = event instanceof ClipboardEvent ? (event.clipboardData?.getData("text").trim() ?? "") : "";
  if (event.target !== firstBox(first) || !/[\n\t]/.test(text)) return;
  event.preventDefault();
  /** @type {Element} */
  let row = first;
  for (const line of text.split("\n").filter((line) => line.trim())) {
    while (firstBox(row).value) row = rowAfter(row);
    firstBox(row).value = line.trim().replaceAll("\t", ", ");
  }
  firstBox(rowAfter(row)).focus();
}

export function listen() {
  on("keydown", ROW, goDown);
  on("paste", ROW, spread);
}

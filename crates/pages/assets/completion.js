// Completes a spell or a class as it is typed, from a list that the server drew.

import { on } from "./dom.js";

const FIELD = "input[data-completes]";
const SUGGESTIONS = 8;

/** @param {HTMLInputElement} input */
const optionsFor = (input) => [...(input.form?.querySelectorAll(`#${input.dataset.completes} > option`) ?? [])];

/** @param {Element} option */
const nameOf = (option) => option.getAttribute("value") ?? "";

/**
 * @param {HTMLInputElement} input
 * @param {Event} event
 */
function complete(input, event) {
  const start = input.hasAttribute("data-several") ? input.value.replace(/[^,\s][^,]*$/, "") : "";
  const typed = input.value.slice(start.length).toLowerCase();
  const names = optionsFor(input).map(nameOf);
  const fitting = typed ? names.filter((name) => name.toLowerCase().startsWith(typed)) : [];
  suggest(
    input,
    fitting.slice(0, SUGGESTIONS).map((name) => start + name),
  );

  // Only a key that adds a letter at the end is completed, so deleting works. A phone's keyboard gets the suggestions.
  const end = input.value.length;
  const isLetter = event instanceof InputEvent && event.inputType === "insertText" && event.data?.length === 1;
  const best = fitting.find((name) => name.length === typed.length) ?? fitting[0];
  if (best && isLetter && input.selectionStart === end) {
    input.value = start + best;
    input.setSelectionRange(end, input.value.length);
  }
  fillInLevel(input);
}

const suggestions = Object.assign(document.createElement("datalist"), { id: "suggestions" });

/**
 * @param {HTMLInputElement} input
 * @param {string[]} values
 */
function suggest(input, values) {
  suggestions.replaceChildren(...values.map((value) => new Option("", value)));
  input.setAttribute("list", suggestions.id);
}

/** @param {HTMLInputElement} input A spell's name, perhaps with a box for its level beside it. */
function fillInLevel(input) {
  const level = input.closest(".pair")?.querySelector("[type=number]");
  const spell = optionsFor(input).find((option) => nameOf(option).toLowerCase() === input.value.toLowerCase());
  if (!(level instanceof HTMLInputElement && spell instanceof HTMLElement)) return;
  const box = input.form?.querySelector('[name="--class"]');
  const caster = box instanceof HTMLInputElement ? box.value.trim().toLowerCase() : "";
  level.value = spell.getAttribute(`data-${caster}`) ?? spell.dataset.level ?? "";
}

export function listen() {
  document.body.append(suggestions);
  on("input", FIELD, (input, event) => input instanceof HTMLInputElement && complete(input, event));
  // A comma takes the completion, and would otherwise be typed over it.
  on("keydown", `${FIELD}[data-several]`, (input, event) => {
    if (!(input instanceof HTMLInputElement && event instanceof KeyboardEvent && event.key === ",")) return;
    if (input.selectionStart && input.selectionEnd === input.value.length) input.selectionStart = input.value.length;
  });
}

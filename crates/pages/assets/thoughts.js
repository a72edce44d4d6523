// Suggests a thought to attack with, on the axis that is chosen.

import { draw } from "./api.js";
import { find, messageOf, notify, on, parse } from "./dom.js";

/** Each suggestion takes the next seed, so none comes twice until all have come. */
let seed = Math.floor(Math.random() * 1000);
let lastSuggested = "";

/** @param {HTMLFormElement} form */
async function suggest(form) {
  const idea = find("[name='--idea']", HTMLInputElement, form);
  const axis = find(
    form.querySelector("[name=axis]:checked") ? "[name=axis]:checked" : "[name=axis]",
    HTMLInputElement,
    form,
  );
  const before = idea.value;
  const thought = parse(await draw({ dialog: "thought", axis: axis.value, seed: seed++ })).textContent ?? "";
  // What has been typed meanwhile stays.
  if (idea.value !== before && idea.value !== lastSuggested) return;
  idea.value = lastSuggested = thought;
  find(".suggest-thought span", HTMLElement, form).textContent = thought;
  idea.dispatchEvent(new Event("input", { bubbles: true }));
}

/** @param {HTMLElement} control */
function suggestFor(control) {
  const form = control.closest("form");
  if (form) suggest(form).catch((error) => notify(messageOf(error)));
}

export function listen() {
  on("click", ".suggest-thought", suggestFor);
  // A suggestion belongs to its axis, so it follows a change of axis. The player's own words stay.
  on("change", "[name=axis]", (axis) => {
    const idea = axis.closest("form")?.querySelector("[name='--idea']");
    if (lastSuggested && idea instanceof HTMLInputElement && idea.value === lastSuggested) suggestFor(axis);
  });
}

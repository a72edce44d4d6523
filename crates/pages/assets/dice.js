// The prompt for physical dice.

import { answerOf, find } from "./dom.js";

/**
 * @typedef {object} DiceWanted
 * @property {{count: number, sides: number}} dice
 * @property {string} [purpose]
 * @property {string[]} [rollers] Whose each die is.
 * @property {boolean} mayRoll Whether the table can still roll instead, because none has been typed yet.
 * @property {string[]} [faces] What had been typed before a reload.
 */

const prompt = () => find("#dice", HTMLDialogElement);

/** What is in the prompt's boxes now. */
export const typedFaces = () => [...prompt().querySelectorAll("input")].map((input) => input.value);

/**
 * Gives the flag that answers, or null if the user gives up.
 * @param {DiceWanted} wanted
 * @returns {Promise<import("./fields.js").Field | null>}
 */
export async function askForDice({ dice: { count, sides }, purpose, rollers, mayRoll, faces }) {
  find("h2", HTMLElement, prompt()).textContent = `Roll ${count}d${sides}${purpose ? ` for ${purpose}` : ""}`;
  find("[value=roll]", HTMLElement, prompt()).hidden = !mayRoll;
  const boxes = Array.from({ length: count }, (_, index) => {
    const box = document.importNode(find("#face", HTMLTemplateElement).content, true);
    find("span", HTMLElement, box).textContent = `${rollers?.[index] ?? `Die ${index + 1}`} (d${sides})`;
    Object.assign(find("input", HTMLInputElement, box), { max: `${sides}`, value: faces?.[index] ?? "" });
    return box;
  });
  find(".faces", HTMLElement, prompt()).replaceChildren(...boxes);

  const answer = await answerOf(prompt());
  if (answer === "roll") return ["--roll", ""];
  return answer ? ["--dice", typedFaces().join(",")] : null;
}

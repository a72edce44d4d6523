// Sends commands: once each, whatever the network does.

import { Refused, Unreachable, randomKey, request, session } from "./api.js";
import { find } from "./dom.js";
import { seen } from "./log.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {{text: string, isTyped?: boolean} | {command: string, fields: Field[]}} Command */
/** @typedef {{lines: string[], isLogged: boolean}} Reply */

/** A second tap this soon is the same tap. */
const DOUBLE_TAP_MS = 350;

/** @type {WeakMap<Element, number>} */
const busyUntil = new WeakMap();
/**
 * A command that got no answer, with its key, so that trying it again cannot do it twice.
 * @type {{command: string, key: string, seen: number} | null}
 */
let unanswered = null;
/** This tab's own last move counts as seen, even before the socket brings it. */
let ownLastMove = 0;

/**
 * Sends the command of a button or a form. It gives the reply, or null if nothing was sent.
 * @param {Element} source
 * @param {Command} command
 * @returns {Promise<Reply | null>}
 */
export async function send(source, command) {
  const started = performance.now();
  if (started < (busyUntil.get(source) ?? 0)) return null;
  busyUntil.set(source, Infinity);
  try {
    return await withDice(command);
  } finally {
    busyUntil.set(source, started + DOUBLE_TAP_MS);
  }
}

/**
 * A form that has been changed since its answer came holds a new command, however soon it is sent.
 * @param {Element} form
 */
export function changed(form) {
  if (busyUntil.get(form) !== Infinity) busyUntil.delete(form);
}

/**
 * @param {Command} command
 * @returns {Promise<Reply | null>}
 */
async function withDice(command) {
  try {
    return await post(command);
  } catch (error) {
    const isAsking =
      error instanceof Refused && (error.code === "dice-needed" || JSON.stringify(command).includes("--dice"));
    if (!(isAsking && error.dice)) throw error;
    const flag = await askForDice(error.dice, error.purpose, error.code === "dice-needed");
    if (!flag) return null;
    const [name, faces] = flag;
    if ("text" in command) return withDice({ ...command, text: `${command.text} ${name} ${faces}` });
    return withDice({ ...command, fields: [...command.fields, [name, faces || "on"]] });
  }
}

/** @param {Command} command */
async function post(command) {
  const text = JSON.stringify(command);
  const attempt =
    unanswered?.command === text ? unanswered : { command: text, key: randomKey(), seen: Math.max(seen(), ownLastMove) };
  unanswered = null;
  try {
    const { isTyped, ...json } = { isTyped: false, ...command, seen: attempt.seen };
    const path = `/pages/${session.table}/${isTyped ? "typed" : "commands"}`;
    const answer = await (await request(path, { json, key: attempt.key })).json();
    if (!answer.ok) throw new Refused(answer);
    ownLastMove = answer.seen ?? ownLastMove;
    return /** @type {Reply} */ ({ lines: answer.text, isLogged: "seen" in answer });
  } catch (error) {
    if (error instanceof Unreachable) unanswered = attempt;
    throw error;
  }
}

/**
 * Asks for physical dice, and gives the flag that answers.
 * @param {{count: number, sides: number}} dice
 * @param {string | undefined} purpose
 * @param {boolean} mayRoll Whether the table can still roll instead, because none has been typed yet.
 * @returns {Promise<Field | null>}
 */
async function askForDice({ count, sides }, purpose, mayRoll) {
  const dialog = find("#dice", HTMLDialogElement);
  find("h2", HTMLElement, dialog).textContent = `Roll ${count}d${sides}${purpose ? ` for ${purpose}` : ""}`;
  find("[value=roll]", HTMLElement, dialog).hidden = !mayRoll;
  const boxes = Array.from({ length: count }, (_, index) => {
    const box = document.importNode(find("#face", HTMLTemplateElement).content, true);
    find("span", HTMLElement, box).textContent = `Die ${index + 1} (d${sides})`;
    find("input", HTMLInputElement, box).max = `${sides}`;
    return box;
  });
  find(".faces", HTMLElement, dialog).replaceChildren(...boxes);
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));

  if (dialog.returnValue === "roll") return ["--roll", ""];
  return dialog.returnValue
    ? ["--dice", [...dialog.querySelectorAll("input")].map((input) => input.value).join(",")]
    : null;
}

// The chat box, which is also the command bar.

import { asViewer, draw, latest, request, session } from "./api.js";
import { send } from "./commands.js";
import { byId, find, messageOf, on, parse } from "./dom.js";
import { addReply } from "./log.js";
import { onLeaving, tab } from "./storage.js";
import { showTab } from "./tabs.js";

/** @typedef {import("./fields.js").Field} Field */

const CANDIDATES_SHOWN = 8;

const box = () => find("#talk", HTMLInputElement);
const voices = () => [...byId("voices").querySelectorAll("input")];

/** The voice that the user picked. Until they do, or while it is unavailable, the first one speaks. */
let picked = "";
/** @type {string[]} */
const typed = [];
let recalled = 0;
/** What the preview shows, and the draft that it is of. */
let previewed = { html: "", line: "" };

/** A draft keeps its voice, so that a thought can never go out as table talk, or as someone else's. */
function voice() {
  const own = voices().find((input) => input.value === picked);
  return picked && box().value ? own : (own ?? voices()[0]);
}

/** @returns {{command: string, fields: Field[]}} */
function chatCommand() {
  const { command = "", being = "" } = voice()?.dataset ?? {};
  const feeling = command === "think" ? find("#feeling select", HTMLSelectElement).value : "";
  return {
    command,
    fields: [
      ["--feeling", feeling],
      ["name", being],
      ["text", box().value],
    ],
  };
}

/** Shows what a thought will be heard as and by whom, or what a command could go on with. */
function showPreview() {
  const [heard, completions, line] = [byId("heard"), byId("completions"), box().value];
  const { command, fields } = chatCommand();
  latest(heard, async (signal) => {
    const html = command === "think" && line.trim() ? await draw({ dialog: "preview", command, fields }, signal) : "";
    const ask = async () => (await request(asViewer("/pages/{table}/complete"), { json: line, signal })).json();
    /** @type {{kept: string, candidates: string[]}} */
    const { kept, candidates } = picked === "command" && line ? await ask() : { kept: "", candidates: [] };
    // Drawing the same again would take its buttons from under a finger.
    if (html !== previewed.html || heard.querySelector(".error")) heard.replaceChildren(parse(html));
    previewed = { html, line };
    completions.replaceChildren(
      ...candidates.slice(0, CANDIDATES_SHOWN).map((candidate) => {
        return Object.assign(document.createElement("button"), {
          type: "button",
          textContent: candidate,
          value: `${kept}${candidate} `,
        });
      }),
    );
  });
}

function showVoice() {
  const chosen = voice();
  if (!chosen) return;
  if (!box().value && chosen.value !== picked) picked = "";
  chosen.checked = true;
  box().placeholder = chosen.dataset.prompt ?? "";
  box().spellcheck = Boolean(chosen.dataset.command);
  box().autocapitalize = chosen.dataset.command ? "sentences" : "none";
  byId("feeling").hidden = chosen.dataset.command !== "think";
}

/** @param {string} line */
function setLine(line) {
  box().value = line;
  if (byId("chat").contains(document.activeElement)) box().focus();
  showVoice();
  showPreview();
}

/**
 * @param {HTMLElement} form
 * @param {string} [offer] Another way to send the draft, from its preview.
 */
async function submit(form, offer) {
  let [line, isTyped] = ["", false];
  const read = () => {
    if (!voice()) throw new Error("The voice that this was written in has gone. Pick another, above.");
    const spoken = chatCommand();
    [line, isTyped] = [box().value, !spoken.command];
    if (offer) return { text: offer };
    return isTyped ? { text: line, isTyped } : spoken;
  };
  /** @param {import("./commands.js").Reply} reply */
  const clear = (reply) => {
    // Nobody heard it, so it stays, with the offers to send it another way.
    if (reply.isChatter && !isTyped) return showPreview();
    if (isTyped) recalled = typed.push(line);
    // What went in the log arrives over the socket.
    if (isTyped && !reply.isLogged) addReply(reply.lines.join("\n"));
    find("#feeling select", HTMLSelectElement).value = "";
    // Whatever has been typed meanwhile is the start of the next line.
    setLine(box().value.slice(box().value.startsWith(line) ? line.length : 0));
  };
  await send(form, read, clear).catch((error) =>
    byId("heard").replaceChildren(
      Object.assign(document.createElement("p"), { className: "error", textContent: messageOf(error) }),
    ),
  );
}

/** @param {KeyboardEvent} event */
function pressInBox(event) {
  if (picked !== "command") return;
  const first = byId("completions").querySelector("button");
  if (event.key === "Tab" && !event.shiftKey && first && !box().value.endsWith(" ")) setLine(first.value);
  else if (event.key === "ArrowUp" && recalled > 0) setLine(typed[--recalled] ?? "");
  else if (event.key === "ArrowDown" && recalled < typed.length) setLine(typed[++recalled] ?? "");
  else return;
  event.preventDefault();
}

/** @param {boolean} isCommand */
export function focusChat(isCommand) {
  if (!box().value) picked = isCommand ? "command" : "";
  showTab("story");
  showVoice();
  box().focus();
}

export function listen() {
  const draftVoice = `voice:${session.token}`;
  on("input", "#talk", (_, { isTrusted }) => {
    // A draft that is put back after a reload keeps its voice too.
    if (!isTrusted) picked = tab.get(draftVoice) ?? picked;
  });
  onLeaving(() => box().value && tab.set(draftVoice, picked));
  on("change", "#voices input", (input) => {
    picked = input.getAttribute("value") ?? "";
    showVoice();
    showPreview();
  });
  on("input", "#talk, #feeling", () => {
    if (box().value) picked ||= voice()?.value ?? "";
    showVoice();
    showPreview();
  });
  on("click", "#completions button", (button) => {
    box().focus();
    setLine(button.getAttribute("value") ?? "");
  });
  on("click", "#heard [data-offer]", (button) => {
    if (previewed.line === box().value) submit(byId("chat"), button.dataset.offer);
  });
  on("submit", "#chat", (form, event) => {
    event.preventDefault();
    submit(form);
  });
  box().addEventListener("keydown", pressInBox);
  document.addEventListener("redrawn", showVoice);
  document.addEventListener("patched", () => {
    // Someone may have come within hearing, or left.
    if (previewed.html && !byId("heard").querySelector(".error")) showPreview();
  });
}

// What each kind of button, form and key does.

import { Refused, asViewer, draw, request, session } from "./api.js";
import { send } from "./commands.js";
import * as dialog from "./dialog.js";
import { answerOf, byId, find, messageOf, notify, on, parse, useTheme, whileBusy } from "./dom.js";
import { addRow, fieldsOf, isUntouched } from "./fields.js";
import { showEarlier } from "./log.js";
import { choose } from "./socket.js";
import { navigate } from "./storage.js";
import { showTab } from "./tabs.js";
import { meaningOf } from "./taps.js";

/**
 * Says why a control did nothing: in its form, or else wherever the user is looking. Null takes that away again.
 * @param {HTMLElement} control
 * @param {unknown} error
 */
function showRefusal(control, error) {
  const text = error === null ? "" : messageOf(error);
  const { hint = "", field = "" } = error instanceof Refused ? error : {};
  const form = control.closest("form");
  const place = form?.querySelector(".error");
  if (!form || !place || (text && !form.isConnected)) return notify(text, hint);

  place.replaceChildren(text, parse(hint));
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  const input = field && form.querySelector(`[name="${CSS.escape(field)}"]:not([type=hidden])`);
  if (!(input instanceof HTMLElement)) return;
  input.setAttribute("aria-invalid", "true");
  input.closest("details")?.setAttribute("open", "");
  input.focus();
}

/**
 * Handles taps on buttons that are not closed, and says what goes wrong.
 * @param {string} selector
 * @param {(button: HTMLElement) => unknown} act
 */
function onTap(selector, act) {
  on("click", `button:is(${selector}):not([aria-disabled])`, async (button) => {
    try {
      if (!button.dataset.confirm || (await isConfirmed(button))) await act(button);
    } catch (error) {
      showRefusal(button, error);
    }
  });
}

/**
 * As `onTap`, for work that waits for the server and that a second tap would only do again.
 * @param {string} selector
 * @param {(button: HTMLElement) => Promise<unknown>} act
 */
function onSlowTap(selector, act) {
  onTap(`:is(${selector}):not([aria-busy])`, (button) => whileBusy(button, act(button)));
}

/**
 * Asks a button's question. The answer does not count if the button has come to mean something else meanwhile.
 * @param {HTMLElement} button
 */
async function isConfirmed(button) {
  const [prompt, meaning] = [find("#confirm", HTMLDialogElement), meaningOf(button)];
  byId("confirm-question").textContent = button.dataset.confirm ?? "";
  find("[value=yes]", HTMLElement, prompt).textContent = button.textContent;
  if (!(await answerOf(prompt))) return false;
  if (button.isConnected && meaningOf(button) === meaning) return true;
  throw new Error("The table has changed meanwhile, so nothing was done.");
}

/**
 * Sends a control's command. The dialog around it then closes or, if it is to stay, is drawn again.
 * @param {HTMLElement} control
 * @param {() => import("./commands.js").Command} read
 */
function act(control, read) {
  const [isInDialog, isStillOpen, command] = [control.closest("#dialog") !== null, dialog.watch(), read()];
  return send(control, read, async (reply) => {
    showRefusal(control, null);
    // Whoever makes a character wants its sheet next.
    if ("fields" in command && command.command === "character") choose(command.fields[0]?.[1]);
    if (!isInDialog || !isStillOpen()) return;
    if (!control.hasAttribute("data-stay")) return dialog.close();
    if (control instanceof HTMLFormElement) control.reset();
    notify(reply.lines[0]?.slice(0, 200) ?? "");
    await dialog.redraw();
  });
}

/**
 * Calls a route that is no command of the game, and then shows what came of it.
 * @param {HTMLElement} button
 */
async function callRoute({ dataset: { post = "", body = "{}", thenOpen } }) {
  await request(asViewer(post), { json: JSON.parse(body) });
  await (thenOpen ? dialog.open(JSON.parse(thenOpen)) : dialog.redraw());
}

/** @param {HTMLElement} button */
function copyLink(button) {
  // The clipboard API is missing on a plain-HTTP home network, and this works everywhere.
  find("input", HTMLInputElement, button.closest(".link") ?? document).select();
  notify(document.execCommand("copy") ? "Copied." : "The link is selected. Copy it from there.");
}

/** @param {HTMLElement} button */
function copyText(button) {
  getSelection()?.selectAllChildren(byId(button.dataset.copyFrom ?? ""));
  notify(document.execCommand("copy") ? "Copied." : "The text is selected. Copy it from there.");
}

/** @param {HTMLElement} button */
function saveRecap(button) {
  const read = () => ({ text: button.dataset.recap ?? "" });
  return send(button, read, (reply) => save(new Blob([reply.lines.join("\n"), "\n"]), button.dataset.suffix ?? "md"));
}

async function saveParty() {
  save(await (await request(`/pages/${session.table}/party`)).blob(), "party.json");
}

async function saveExport() {
  save(await (await request(`/api/tables/${session.table}/export`)).blob(), "silvercord");
}

/**
 * @param {Blob} file
 * @param {string} extension
 */
export function save(file, extension) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = `${document.getElementById("title")?.dataset.title ?? "table"}.${extension}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/** @param {HTMLElement} button */
async function print(button) {
  const paper = byId("paper");
  paper.replaceChildren(parse(await draw(JSON.parse(button.dataset.print ?? ""))));
  addEventListener("afterprint", () => paper.replaceChildren(), { once: true });
  dialog.close();
  window.print();
}

export function listen() {
  on("click", "button[aria-disabled]", (button) => notify(button.getAttribute("aria-description") ?? ""));
  onTap("[data-line]", (button) => act(button, () => ({ text: button.dataset.line ?? "" })));
  onSlowTap("[data-post]", callRoute);
  onSlowTap("[data-open]", (button) => dialog.open(JSON.parse(button.dataset.open ?? "")));
  onTap("[data-choose]", (button) => {
    // A second tap on a figure turns to its sheet, where that is behind a tab.
    if (button.matches("[aria-pressed=true]")) showTab("sheet");
    choose(button.dataset.choose);
  });
  onTap("[data-tab]", (button) => showTab(button.dataset.tab ?? ""));
  onTap("[data-look]", ({ dataset: { look } }) =>
    navigate(location.pathname + (look ? `?${new URLSearchParams({ as: look })}` : "")),
  );
  onTap("[data-theme-switch]", () => useTheme(document.documentElement.dataset.theme === "day" ? "night" : "day"));
  onTap("[data-another]", addRow);
  onTap("[data-copy]", copyLink);
  onTap("[data-copy-from]", copyText);
  onTap("[data-recap]", saveRecap);
  onSlowTap("[data-save-party]", saveParty);
  onSlowTap("[data-export]", saveExport);
  onSlowTap("[data-print]", print);
  onSlowTap("#earlier", showEarlier);
  on("click", "#latest", () => showTab("story"));

  on("submit", "form[data-command]", (form, event) => {
    event.preventDefault();
    if (isUntouched(form)) return dialog.close();
    const read = () => ({ command: form.dataset.command ?? "", fields: fieldsOf(form) });
    showRefusal(form, null);
    act(form, read).catch((error) => showRefusal(form, error));
  });
  on("input", "form[data-command]", (form) => showRefusal(form, null));
  // A required field that is folded away could not be shown.
  on("invalid", "details", (details) => details.setAttribute("open", ""));
}

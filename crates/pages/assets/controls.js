// What each kind of button, form and key does.

import { draw, request, session } from "./api.js";
import { changed, send } from "./commands.js";
import * as dialog from "./dialog.js";
import { byId, find, messageOf, notify, on, parse, useTheme } from "./dom.js";
import { addRow, fieldsOf } from "./fields.js";
import { showEarlier } from "./log.js";
import { choose } from "./socket.js";
import { showTab } from "./tabs.js";

/**
 * Handles taps on buttons that are not closed, and says what goes wrong.
 * @param {string} selector
 * @param {(button: HTMLElement) => unknown} act
 */
function onTap(selector, act) {
  on("click", `button:is(${selector}):not([aria-disabled])`, async (button) => {
    try {
      await act(button);
    } catch (error) {
      notify(messageOf(error));
    }
  });
}

/**
 * Sends a control's command. The dialog around it then closes or, if it is to stay, is drawn again.
 * @param {HTMLElement} control
 * @param {import("./commands.js").Command} command
 */
async function act(control, command) {
  const [isInDialog, isStillOpen] = [control.closest("#dialog") !== null, dialog.watch()];
  const reply = await send(control, command);
  // Whoever makes a character wants its sheet next.
  if (reply && "fields" in command && command.command === "character") choose(command.fields[0]?.[1]);
  if (!reply || !isInDialog || !isStillOpen()) return;
  if (!control.hasAttribute("data-stay")) return dialog.close();
  if (control instanceof HTMLFormElement) control.reset();
  notify(reply.lines[0]?.slice(0, 200) ?? "");
  await dialog.redraw();
}

/** @param {HTMLElement} button */
function copyLink(button) {
  // The clipboard API is missing on a plain-HTTP home network, and this works everywhere.
  find("input", HTMLInputElement, button.closest(".link") ?? document).select();
  notify(document.execCommand("copy") ? "Copied." : "The link is selected. Copy it from there.");
}

/** @param {HTMLElement} button */
async function saveRecap(button) {
  const reply = await send(button, { text: button.dataset.recap ?? "" });
  if (reply) save(new Blob([reply.lines.join("\n"), "\n"]), "md");
}

async function saveExport() {
  save(await (await request(`/api/tables/${session.table}/export`)).blob(), "silvercord");
}

/**
 * @param {Blob} file
 * @param {string} extension
 */
function save(file, extension) {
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
  onTap("[data-line]", (button) => act(button, { text: button.dataset.line ?? "" }));
  onTap("[data-open]", (button) => dialog.open(JSON.parse(button.dataset.open ?? "")));
  onTap("[data-choose]", (button) => {
    // A second tap on a figure turns to its sheet, where that is behind a tab.
    if (button.ariaPressed === "true") showTab("sheet");
    choose(button.dataset.choose);
  });
  onTap("[data-tab]", (button) => showTab(button.dataset.tab ?? ""));
  onTap(
    "[data-look]",
    ({ dataset }) => (location.search = dataset.look ? `${new URLSearchParams({ as: dataset.look })}` : ""),
  );
  onTap("[data-theme-switch]", () => useTheme(document.documentElement.dataset.theme === "day" ? "night" : "day"));
  onTap("[data-another]", addRow);
  onTap("[data-copy]", copyLink);
  onTap("[data-recap]", saveRecap);
  onTap("[data-export]", saveExport);
  onTap("[data-print]", print);
  onTap("#earlier", showEarlier);
  on("click", "#latest", () => showTab("story"));

  on("submit", "form[data-command]", (form, event) => {
    event.preventDefault();
    const error = find(".error", HTMLElement, form);
    const command = { command: form.dataset.command ?? "", fields: fieldsOf(form) };
    error.textContent = "";
    act(form, command).catch((cause) => (error.textContent = messageOf(cause)));
  });
  on("input", "form", changed);
  on("input", "form[data-command]", (form) => (find(".error", HTMLElement, form).textContent = ""));
  // A required field that is folded away could not be shown.
  on("invalid", "details", (details) => details.setAttribute("open", ""));
}

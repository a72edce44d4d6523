// The first page, and the short link that leads players to the open table.

import { Refused, request, requestOnce, session, sleep } from "./api.js";
import { answerOf, byId, find, messageOf, nameIn, on, parse, supportedBrowser, useTheme, whileBusy } from "./dom.js";
import { applyDrafts, readDrafts } from "./drafts.js";
import { showHosting } from "./hosting.js";
import { offerOwnAdventures } from "./own-adventure.js";
import { savedSeats } from "./seats.js";
import { device, navigate, onLeaving, tab, takeSecrets } from "./storage.js";
import * as taps from "./taps.js";
import { watchWarnings } from "./warnings.js";

/**
 * Does a control's work unless it is busy, and says what goes wrong.
 * @param {Element} control
 * @param {() => Promise<unknown>} work
 */
async function attempt(control, work) {
  if (control.hasAttribute("aria-busy")) return;
  byId("problem").textContent = "";
  await whileBusy(control, work()).catch((error) => {
    byId("problem").textContent = messageOf(error);
    byId("problem").scrollIntoView();
  });
}

/** @param {Response} response */
async function openAsReferee(response) {
  const { id, referee_token: token } = await response.json();
  tab.set(`token:${id}`, token);
  tab.set(`invite:${id}`, null);
  find("#new-table", HTMLFormElement).reset();
  navigate(`/t/${id}`);
  // Stay busy while the next page loads, so that a second tap makes no second table.
  await sleep(1000);
}

async function showTables() {
  const [html, drafts] = [await (await request("/pages/home")).text(), readDrafts()];
  await taps.tapEnded();
  byId("offers").replaceChildren(parse(html));
  byId("deleted").hidden = true;
  applyDrafts(drafts);
}

function showSeats() {
  byId("no-host-key").hidden = false;
  for (const { id, name, table } of savedSeats()) {
    const href = `/t/${id}#${new URLSearchParams({ seat: name })}`;
    const link = Object.assign(document.createElement("a"), { className: "button", href });
    link.textContent = `Carry on as ${name} at ${table}`;
    byId("seats").appendChild(document.createElement("li")).append(link);
  }
}

/** @param {DOMStringMap} data */
async function deleteTable({ delete: id, name }) {
  await request(`/api/tables/${id}`, { method: "DELETE" });
  await showTables();
  find("#deleted span", HTMLElement).textContent = `${name} is deleted.`;
  find("#deleted button", HTMLElement).dataset.undelete = id;
  byId("deleted").hidden = false;
}

/** @param {DOMStringMap} data */
async function renameTable({ rename: id, name = "" }) {
  const box = find("#rename input", HTMLInputElement);
  box.value = name;
  if (!(await answerOf(find("#rename", HTMLDialogElement)))) return;
  await request(`/api/tables/${id}`, { method: "PATCH", json: { name: nameIn(byId("rename")) }, isRepeatable: true });
  await showTables();
}

/** A table that is still here is never overwritten, so its copy takes another name. @param {File} body */
function restore(body) {
  return requestOnce("/api/restore", { body }).catch((error) => {
    if (!(error instanceof Refused && error.code === "name-taken")) throw error;
    const name = `${body.name.replace(/\.\w+$/, "")}, restored ${new Date().toLocaleString()}`;
    return requestOnce(`/api/restore?${new URLSearchParams({ name })}`, { body });
  });
}

/** @param {string} code */
async function findOpenTable(code) {
  try {
    const { id, invite } = await (await request("/api/join", { json: { code }, isRepeatable: true })).json();
    location.replace(`/t/${id}#${new URLSearchParams({ invite })}`);
  } catch (error) {
    const isEarly = error instanceof Refused && error.code === "not-found";
    byId("problem").textContent = messageOf(error) + (isEarly ? " This page will go on by itself." : "");
    if (isEarly) setTimeout(findOpenTable, 2000, code);
  }
}

/** @param {string | null} key */
async function start(key) {
  if (key) device.set("host-key", key);
  session.token = device.get("host-key") ?? "";
  if (!session.token) return showSeats();
  await showTables().catch((error) => {
    if (error instanceof Refused) showSeats();
    throw error;
  });
  applyDrafts(JSON.parse(tab.get("unsent:home") ?? "{}"));
  onLeaving(() => tab.set("unsent:home", JSON.stringify(readDrafts())));
  watchWarnings("/pages/warnings");
  await showHosting((key) => device.set("host-key", (session.token = key)));
}

/** @type {(selector: string, work: (data: DOMStringMap) => Promise<unknown>) => void} */
const onTap = (selector, work) => on("click", selector, (button) => attempt(button, () => work(button.dataset)));

onTap("[data-adventure]", ({ adventure }) =>
  requestOnce(`/pages/adventures/${adventure}`, { method: "POST" }).then(openAsReferee),
);
offerOwnAdventures(attempt, openAsReferee);
onTap("[data-table]", ({ table }) => request(`/api/tables/${table}`).then(openAsReferee));
onTap("[data-rename]", renameTable);
onTap("[data-delete]", deleteTable);
onTap("[data-undelete]", ({ undelete }) =>
  request(`/api/tables/${undelete}/undelete`, { method: "POST" }).then(showTables),
);
on("submit", "#new-table", (form, event) => {
  event.preventDefault();
  attempt(form, async () => openAsReferee(await requestOnce("/api/tables", { json: { name: nameIn(form) } })));
});
on("change", "#restore", (input) => {
  const file = input instanceof HTMLInputElement ? input.files?.[0] : undefined;
  if (file) attempt(input, () => restore(file).then(showTables));
});

await supportedBrowser();
useTheme();
taps.listen();
if (location.pathname === "/join") findOpenTable(location.hash.slice(1));
else attempt(byId("offers"), () => start(takeSecrets().get("key")));

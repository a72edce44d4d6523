// The first page, and the short link that leads players to the open table.

import { Refused, request, session } from "./api.js";
import { byId, messageOf, on, parse, takeSecrets, useTheme } from "./dom.js";
import { showHosting } from "./hosting.js";
import { watchWarnings } from "./warnings.js";

let isBusy = false;

/**
 * Does one thing at a time, and says what goes wrong.
 * @param {() => Promise<unknown>} work
 */
async function attempt(work) {
  if (isBusy) return;
  isBusy = true;
  byId("problem").textContent = "";
  try {
    await work();
  } catch (error) {
    byId("problem").textContent = messageOf(error);
    byId("problem").scrollIntoView();
  }
  isBusy = false;
}

/** @param {Response} response */
async function openAsReferee(response) {
  const { id, referee_token: token } = await response.json();
  sessionStorage.setItem(`token:${id}`, token);
  sessionStorage.removeItem(`invite:${id}`);
  location.assign(`/t/${id}`);
  // Stay busy while the next page loads, so that a second tap makes no second table.
  await new Promise((resolve) => setTimeout(resolve, 1000));
}

async function showTables() {
  byId("offers").replaceChildren(parse(await (await request("/pages/home")).text()));
}

function showSeats() {
  byId("no-host-key").hidden = false;
  for (const [key, value] of Object.entries(localStorage).filter(([key]) => key.startsWith("seat:"))) {
    const { name, table } = JSON.parse(value);
    const link = Object.assign(document.createElement("a"), { className: "button", href: `/t/${key.slice(5)}` });
    link.textContent = `Carry on as ${name} at ${table}`;
    byId("seats").appendChild(document.createElement("li")).append(link);
  }
}

/** A table that is still here is never overwritten, so its copy takes another name. @param {File} body */
function restore(body) {
  return request("/api/restore", { body }).catch((error) => {
    if (!(error instanceof Refused && error.code === "name-taken")) throw error;
    const name = `${body.name.replace(/\.\w+$/, "")}, restored ${new Date().toLocaleString()}`;
    return request(`/api/restore?${new URLSearchParams({ name })}`, { body });
  });
}

/** @param {string} code */
async function findOpenTable(code) {
  try {
    const { id, invite } = await (await request("/api/join", { json: { code } })).json();
    location.replace(`/t/${id}#${new URLSearchParams({ invite })}`);
  } catch (error) {
    const isEarly = error instanceof Refused && error.code === "not-found";
    byId("problem").textContent = messageOf(error) + (isEarly ? " This page will go on by itself." : "");
    if (isEarly) setTimeout(findOpenTable, 2000, code);
  }
}

/** @param {string | null} key */
async function start(key) {
  if (key) localStorage.setItem("host-key", key);
  session.token = localStorage.getItem("host-key") ?? "";
  if (!session.token) return showSeats();
  await showTables().catch((error) => {
    if (error instanceof Refused) showSeats();
    throw error;
  });
  watchWarnings("/pages/warnings");
  await showHosting((key) => localStorage.setItem("host-key", (session.token = key)));
}

/** @type {(selector: string, work: (data: DOMStringMap) => Promise<unknown>) => void} */
const onTap = (selector, work) => on("click", selector, ({ dataset }) => attempt(() => work(dataset)));

onTap("[data-adventure]", ({ adventure }) =>
  request(`/pages/adventures/${adventure}`, { method: "POST" }).then(openAsReferee),
);
onTap("[data-table]", ({ table }) => request(`/api/tables/${table}`).then(openAsReferee));
onTap("[data-delete]", (data) => request(`/api/tables/${data.delete}`, { method: "DELETE" }).then(showTables));
onTap("[data-undelete]", ({ undelete }) =>
  request(`/api/tables/${undelete}/undelete`, { method: "POST" }).then(showTables),
);
on("submit", "#new-table", (form, event) => {
  event.preventDefault();
  attempt(() => request("/api/tables", { json: { name: form.querySelector("input")?.value } }).then(openAsReferee));
});
on("change", "#restore", (input) => {
  const file = input instanceof HTMLInputElement ? input.files?.[0] : undefined;
  if (file) attempt(() => restore(file).then(showTables));
});

useTheme();
if (location.pathname === "/join") findOpenTable(location.hash.slice(1));
else attempt(() => start(new URLSearchParams(takeSecrets()).get("key")));

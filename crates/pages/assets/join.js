// How a tab gets its token. Each tab keeps its own, so a referee and a player can share a browser.

import { Unreachable, randomKey, request, session } from "./api.js";
import { byId, find, messageOf, takeSecrets } from "./dom.js";

/** @typedef {{token: string, name: string, table: string}} Seat */

const tabKey = `token:${session.table}`;
/** Only a player's seat is kept after its tab closes. The referee comes back through the first page. */
const deviceKey = `seat:${session.table}`;

/** @returns {Seat | null} */
const savedSeat = () => JSON.parse(localStorage.getItem(deviceKey) ?? "null");

/** Gives this tab's token, asking for a name if there is only an invite, or null if there is no way in. */
export async function getToken() {
  const secrets = new URLSearchParams(takeSecrets());
  const inviteKey = `invite:${session.table}`;
  const given = secrets.get("token");
  const invite = given ? null : (secrets.get("invite") ?? sessionStorage.getItem(inviteKey));
  if (invite) sessionStorage.setItem(inviteKey, invite);

  const token = invite ? await join(invite) : (given ?? sessionStorage.getItem(tabKey) ?? savedSeat()?.token);
  sessionStorage.removeItem(inviteKey);
  if (token) sessionStorage.setItem(tabKey, token);
  else
    signOut(
      "This tab has no seat at this table. Players need the invite, and the referee starts from the first page.",
    );
  return token ?? null;
}

/**
 * @param {string} invite
 * @returns {Promise<string>}
 */
function join(invite) {
  const [form, resume, seat] = [find("#join", HTMLFormElement), byId("resume"), savedSeat()];
  const report = (/** @type {unknown} */ error) => (byId("problem").textContent = messageOf(error));
  byId("sign-in").hidden = form.hidden = false;
  resume.hidden = !seat;
  resume.textContent = `Carry on as ${seat?.name}`;
  request(`/api/tables/${session.table}/greeting`, { json: { invite } }).then(
    async (response) => (byId("sign-in-title").textContent = (await response.json()).name),
    report,
  );

  let key = randomKey();
  return new Promise((resolve) => {
    resume.onclick = () => seat && resolve(seat.token);
    form.oninput = () => (key = randomKey());
    form.onsubmit = async (event) => {
      event.preventDefault();
      const json = { invite, name: new FormData(form).get("name") };
      try {
        resolve((await (await request(`/api/tables/${session.table}/join`, { json, key })).json()).token);
      } catch (error) {
        if (!(error instanceof Unreachable)) key = randomKey();
        report(error);
      }
    };
  });
}

/**
 * Keeps a player's seat on this device.
 * @param {string} name
 * @param {string} table
 */
export function saveSeat(name, table) {
  localStorage.setItem(deviceKey, JSON.stringify({ token: session.token, name, table }));
}

/**
 * Forgets this tab's token, and takes all that it had seen off the page.
 * @param {string} why
 */
export function signOut(why) {
  sessionStorage.removeItem(tabKey);
  if (savedSeat()?.token === session.token) localStorage.removeItem(deviceKey);
  for (const shown of document.querySelectorAll("#table, dialog, #join, #resume")) shown.remove();
  byId("sign-in").hidden = false;
  byId("problem").textContent = why;
}

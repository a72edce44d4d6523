// How a tab gets its token. Each tab keeps its own, so a referee and a player can share a browser.

import { Refused, randomKey, request, session, sleep } from "./api.js";
import { byId, find, messageOf, nameIn, whileBusy } from "./dom.js";
import { forgetSeats, saveSeat, savedSeats } from "./seats.js";
import { device, onLeaving, tab, takeSecrets } from "./storage.js";

/**
 * A try at getting a seat. It is stored until it is answered, since its key alone can fetch a reply that was lost.
 * @typedef {{name: string, key: string, isReturning?: boolean}} Attempt
 */

const POLL_MS = 1000;
const tokenKey = `token:${session.table}`;
const inviteKey = `invite:${session.table}`;
const attemptKey = `joining:${session.table}`;
const nameKey = `name:${session.table}`;

/** @param {unknown} error */
const report = (error) => (byId("problem").textContent = messageOf(error));

/** @type {(route: string, options: import("./api.js").Options) => Promise<any>} */
const post = async (route, options) =>
  (await request(`/api/tables/${session.table}/${route}`, { isRepeatable: true, ...options })).json();

/** Gives this tab's token, once there is one. It asks for a name if there is only an invite. */
export async function getToken() {
  const secrets = takeSecrets();
  const seats = savedSeats(session.table);
  const given = secrets.get("token") ?? seats.find((seat) => seat.name === secrets.get("seat"))?.token;
  const invite = given ? null : (secrets.get("invite") ?? tab.get(inviteKey));
  tab.set(inviteKey, invite);

  const known = given ?? tab.get(tokenKey) ?? (seats.length === 1 ? seats[0]?.token : undefined);
  if (!invite && !known && seats.length === 0) {
    report("This tab has no seat at this table. Players need the invite, and the referee starts from the first page.");
  }
  const token = invite ? await join(invite) : (known ?? (await offerSeats()));
  tab.set(inviteKey, null);
  tab.set(tokenKey, token);
  return token;
}

/**
 * Offers this device's other seats at the table, and gives the token of the one that is picked.
 * @returns {Promise<string>}
 */
function offerSeats() {
  byId("sign-in").hidden = false;
  const seats = savedSeats(session.table).filter(({ token }) => token !== session.token);
  return new Promise((resolve) => {
    const buttons = seats.map(({ name, token }) =>
      Object.assign(document.createElement("button"), {
        className: "primary",
        textContent: `Carry on as ${name}`,
        onclick: () => resolve(token),
      }),
    );
    byId("saved-seats").replaceChildren(...buttons);
  });
}

/** @type {Attempt | null} */
let attempt = JSON.parse(device.get(attemptKey) ?? "null");

/** @param {Attempt | null} next */
function setAttempt(next) {
  attempt = next;
  device.set(attemptKey, next && JSON.stringify(next));
}

/**
 * Shows the form for a name, beside the seats that this device has already.
 * @param {string} invite
 */
async function join(invite) {
  const [form, name] = [find("#join", HTMLFormElement), find("#join input", HTMLInputElement)];
  byId("sign-in").hidden = form.hidden = false;
  name.value = attempt?.name ?? tab.get(nameKey) ?? "";
  onLeaving(() => tab.set(nameKey, form.hidden ? null : name.value));

  /** @type {string} */
  const token = await new Promise((resolve) => {
    /** @param {Attempt} next */
    const start = (next) => whileBusy(form, takeSeat(invite, next)).then((token) => token && resolve(token));
    form.onsubmit = (event) => {
      event.preventDefault();
      try {
        if (attempt?.name !== nameIn(form)) start({ name: nameIn(form), key: randomKey() });
        else if (!form.hasAttribute("aria-busy")) start(attempt);
      } catch (error) {
        report(error);
      }
    };
    byId("ask-for-seat").onclick = () => start({ name: takenName, key: randomKey(), isReturning: true });
    describeTable(invite).catch(report).then(offerSeats).then(resolve);
    if (attempt) start(attempt);
  });
  setAttempt(null);
  form.hidden = byId("ask-for-seat").hidden = true;
  return token;
}

/** The last name that turned out to have a seat already. */
let takenName = "";

/**
 * Gives the seat's token, or else says why there is none.
 * @param {string} invite
 * @param {Attempt} mine
 * @returns {Promise<string | null>}
 */
async function takeSeat(invite, mine) {
  const { name, key, isReturning } = mine;
  setAttempt(mine);
  report("");
  byId("ask-for-seat").hidden = true;
  try {
    const token = isReturning
      ? await awaitReferee(invite, mine)
      : (await post("join", { json: { invite, name }, key })).token;
    if (token) saveSeat(session.table, { token, name, table: byId("sign-in-title").textContent ?? "" });
    return token;
  } catch (error) {
    if (attempt !== mine) return null;
    if (error instanceof Refused) setAttempt(null);
    if (error instanceof Refused && error.code === "name-taken") offerToAskFor(name);
    else report(error);
    return null;
  }
}

/** @param {string} name */
function offerToAskFor(name) {
  takenName = name;
  report(`${name} has a seat at this table already. If that is not you, pick another name.`);
  Object.assign(byId("ask-for-seat"), { textContent: `I am ${name}: ask the referee for my seat`, hidden: false });
}

/**
 * Shows the table's name, and forgets the seats that it no longer has.
 * @param {string} invite
 */
async function describeTable(invite) {
  const tokens = savedSeats(session.table).map((seat) => seat.token);
  const { name, invalid_tokens: invalid = [] } = await post("greeting", { json: { invite, tokens } });
  byId("sign-in-title").textContent = name;
  forgetSeats(session.table, (seat) => invalid.includes(seat.token));
}

/**
 * Asks for a seat by its name until the referee has answered, and gives its token. Another attempt calls it off.
 * @param {string} invite
 * @param {Attempt} mine
 * @returns {Promise<string | null>}
 */
async function awaitReferee(invite, mine) {
  const json = { invite, name: mine.name, secret: mine.key };
  const waiting = byId("waiting");
  try {
    for (; attempt === mine; await sleep(POLL_MS)) {
      const reply = await post("seat-requests", { json }).catch((error) => {
        if (error instanceof Refused) throw error;
      });
      if (!reply) continue;
      if (reply.state === "allowed") return reply.token;
      if (reply.state === "declined") throw new Refused({ message: "The referee has turned that down." });
      waiting.textContent = `Waiting for the referee. Tell them that your number is ${reply.number}.`;
    }
    return null;
  } finally {
    waiting.textContent = "";
  }
}

/** Says that this tab's token opens nothing now. It is kept, since a deleted table can be brought back. */
export async function showSignedOut() {
  if (!byId("sign-in").hidden) return;
  byId("table").hidden = true;
  report(
    "This link no longer opens a seat at this table. If your seat has moved to another phone, " +
      "open the invite again and give your name, to ask for it back. If the table was deleted and comes back, this page will go on by itself.",
  );
  tab.set(tokenKey, await offerSeats());
  location.reload();
}

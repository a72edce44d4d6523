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

/**
 * @param {string} invite
 * @returns {Promise<string>}
 */
function join(invite) {
  const [form, name] = [find("#join", HTMLFormElement), find("#join input", HTMLInputElement)];
  const askForSeat = byId("ask-for-seat");
  /** @type {Attempt | null} */
  let attempt = JSON.parse(device.get(attemptKey) ?? "null");
  byId("sign-in").hidden = form.hidden = false;
  name.value = attempt?.name ?? tab.get(nameKey) ?? "";
  onLeaving(() => tab.set(nameKey, form.hidden ? null : name.value));

  return new Promise((resolve) => {
    /** @param {Attempt | null} next */
    const setAttempt = (next) => device.set(attemptKey, (attempt = next) && JSON.stringify(next));
    /** @param {string} token */
    const enter = (token) => {
      setAttempt(null);
      form.hidden = askForSeat.hidden = true;
      resolve(token);
    };
    /** @param {Attempt} mine */
    const run = async (mine) => {
      setAttempt(mine);
      report("");
      askForSeat.hidden = true;
      try {
        const token = mine.isReturning
          ? await awaitReferee(invite, mine, () => attempt === mine)
          : (await post("join", { json: { invite, name: mine.name }, key: mine.key })).token;
        if (!token) return;
        saveSeat(session.table, { token, name: mine.name, table: byId("sign-in-title").textContent ?? "" });
        enter(token);
      } catch (error) {
        if (attempt !== mine) return;
        if (error instanceof Refused) setAttempt(null);
        const isTaken = error instanceof Refused && error.code === "name-taken";
        report(isTaken ? `${mine.name} has a seat at this table already. If that is not you, pick another name.` : error);
        askForSeat.textContent = `I am ${mine.name}: ask the referee for my seat`;
        askForSeat.hidden = !isTaken;
        askForSeat.onclick = () => run({ ...mine, isReturning: true });
      }
    };
    form.onsubmit = (event) => {
      event.preventDefault();
      try {
        if (attempt?.name !== nameIn(form)) whileBusy(form, run({ name: nameIn(form), key: randomKey() }));
        else if (!form.hasAttribute("aria-busy")) whileBusy(form, run(attempt));
      } catch (error) {
        report(error);
      }
    };

    describeTable(invite).catch(report).then(offerSeats).then(enter);
    if (attempt) whileBusy(form, run(attempt));
  });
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
 * Asks for a seat by its name until the referee has answered, and gives its token.
 * @param {string} invite
 * @param {Attempt} attempt
 * @param {() => boolean} isWanted
 * @returns {Promise<string | null>}
 */
async function awaitReferee(invite, { name, key }, isWanted) {
  const waiting = byId("waiting");
  try {
    for (; isWanted(); await sleep(POLL_MS)) {
      const reply = await post("seat-requests", { json: { invite, name, secret: key } }).catch((error) => {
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
    "This link no longer opens a seat at this table. Ask the referee for the invite. " +
      "If they bring a deleted table back, this page will go on by itself.",
  );
  tab.set(tokenKey, await offerSeats());
  location.reload();
}

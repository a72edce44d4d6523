// Sends commands: once each, whatever the network does.

import { Refused, Unreachable, randomKey, request, session, sleep } from "./api.js";
import { askForDice } from "./dice.js";
import { notify, whileBusy } from "./dom.js";
import { seen } from "./log.js";
import { awaitedReceipts, caughtUp } from "./socket.js";
import { meaningOf } from "./taps.js";

/** @typedef {import("./fields.js").Field} Field */
/** @typedef {{text: string, isTyped?: boolean} | {command: string, fields: Field[]}} Command */
/** @typedef {{lines: string[], isLogged: boolean, isChatter: boolean}} Reply */
/** @typedef {import("./dice.js").DiceWanted & {command: Command}} AwaitingDice */
/**
 * One use of a control.
 * @typedef {object} Use
 * @property {Element} control
 * @property {number} seen The newest entry of the log at the time of the tap.
 * @property {(reply: Reply) => unknown} onReply
 */

/** After this long with no reply, another tap on the control is impatience and not a second move. */
const OVERDUE_MS = 2000;
const MOST_UNANSWERED = 16;

/** @type {WeakMap<Element, {text: string, isAccepted: Promise<boolean>}>} The last use of each busy control. */
const busy = new WeakMap();
/** @type {Map<string, string>} The key of each command that has had no reply, for its retry to use. */
const unanswered = new Map();
/** @type {WeakMap<Element, string>} */
const keys = new WeakMap();
/** @type {Promise<unknown>} Commands go one at a time, so that they keep their order. */
let lastPost = Promise.resolve();
let postedAt = 0;
/** This tab's own last move counts as seen, even before the socket brings it. */
let ownLastMove = 0;
/** @type {AwaitingDice | undefined} */
let awaitingDice;

/**
 * Sends the command of a button or a form, and throws if it is refused or the server cannot be reached.
 * A tap on a busy control waits, and counts if the control still means the same once the page shows the first move.
 * @param {Element} control
 * @param {() => Command} read Gives the control's command as it is now.
 * @param {Use["onReply"]} onReply It is called even after a throw, if the server turns out to have acted.
 */
export async function send(control, read, onReply) {
  const [earlier, meaning, text] = [busy.get(control), meaningOf(control), JSON.stringify(read())];
  if (!earlier) postedAt = performance.now();
  if (performance.now() - postedAt > OVERDUE_MS) return notify("Still waiting for the table to answer.");
  if (earlier?.text === text && control instanceof HTMLFormElement) return;

  const use = { control, seen: seen(), onReply };
  const run = async () => {
    if (earlier && !((await earlier.isAccepted) && isUsable(control) && meaningOf(control) === meaning)) return false;
    return whileBusy(control, withDice(read(), use));
  };
  const running = run();
  const mine = { text, isAccepted: running.catch(() => false) };
  busy.set(control, mine);
  await running.finally(() => busy.get(control) === mine && busy.delete(control));
}

/** @param {Element} control */
const isUsable = (control) =>
  control.isConnected && !control.matches("[aria-disabled], :invalid, dialog:not([open]) *");

/**
 * The key of the command that a control has sent, until its reply has been handled.
 * @param {Element} control
 */
export const keySentBy = (control) => keys.get(control);

export const unansweredCommands = () => [...unanswered];

/** @param {[command: string, key: string][]} commands Those that had no reply before a reload. */
export function resumeUnanswered(commands) {
  for (const [text, key] of commands) awaitReceipt(text, key);
}

/** The command whose physical dice are being asked for, if there is one. */
export const commandAwaitingDice = () => awaitingDice;

/**
 * Asks again for the dice of a command that was waiting for them before a reload.
 * @param {AwaitingDice} waiting
 * @param {Use["onReply"]} onReply
 */
export const resumeDice = (waiting, onReply) => afterAsking(waiting, { control: document.body, onReply });

/**
 * @param {Command} command
 * @param {Use} use
 * @returns {Promise<boolean>} False if the user gave up at the dice.
 */
async function withDice(command, use) {
  try {
    await post(command, use);
    return true;
  } catch (error) {
    const isAsking =
      error instanceof Refused && (error.code === "dice-needed" || JSON.stringify(command).includes("--dice"));
    if (!(isAsking && error.dice)) throw error;
    const { dice, purpose, rollers } = error;
    return afterAsking({ command, dice, purpose, rollers, mayRoll: error.code === "dice-needed" }, use);
  }
}

/**
 * Asks for a command's dice, and sends it again with them.
 * @param {AwaitingDice} waiting
 * @param {Omit<Use, "seen">} use
 * @returns {Promise<boolean>} False if the user gave up.
 */
async function afterAsking(waiting, use) {
  awaitingDice = waiting;
  const flag = await askForDice(waiting).finally(() => (awaitingDice = undefined));
  if (!flag) return false;
  const [{ command }, [name, faces], again] = [waiting, flag, { ...use, seen: seen() }];
  if ("text" in command) return withDice({ ...command, text: `${command.text} ${name} ${faces}` }, again);
  return withDice({ ...command, fields: [...command.fields, [name, faces || "on"]] }, again);
}

/**
 * The reply comes by HTTP or, if that is lost, over the socket.
 * @param {Command} command
 * @param {Use} use
 */
async function post(command, { control, seen, onReply }) {
  const previous = lastPost;
  let letNextGo = () => {};
  lastPost = new Promise((resolve) => (letNextGo = () => resolve(null)));
  await previous;
  postedAt = performance.now();
  sleep(OVERDUE_MS).then(letNextGo);

  const text = JSON.stringify(command);
  const key = unanswered.get(text) ?? randomKey();
  const receipt = awaitReceipt(text, key);
  keys.set(control, key);
  /** @param {any} answer */
  const accept = async (answer) => {
    ownLastMove = Math.max(ownLastMove, answer.seen ?? 0);
    letNextGo();
    await caughtUp(answer.seen ?? 0);
    keys.delete(control);
    await onReply({ lines: answer.text, isLogged: "seen" in answer, isChatter: Boolean(answer.chatter) });
  };

  const { isTyped, ...json } = { isTyped: false, ...command, seen: Math.max(seen, ownLastMove) };
  const path = `/pages/${session.table}/${isTyped ? "typed" : "commands"}`;
  const attempts = new AbortController();
  try {
    const reply = request(path, { json, key, signal: attempts.signal }).then((response) => response.json());
    const answer = await Promise.race([reply, receipt]);
    attempts.abort();
    if (!answer.ok) throw new Refused(answer);
    forget(text, key);
    await accept(answer);
  } catch (error) {
    letNextGo();
    if (error instanceof Unreachable) receipt.then(accept);
    else forget(text, key);
    throw error;
  }
}

/**
 * Counts a command as unanswered until the socket shows that it was carried out. The last to wait gets its reply.
 * @param {string} text
 * @param {string} key
 * @returns {Promise<any>}
 */
function awaitReceipt(text, key) {
  unanswered.set(text, key);
  for (const oldest of [...unanswered].slice(0, -MOST_UNANSWERED)) forget(...oldest);
  return new Promise((resolve) => awaitedReceipts.set(key, resolve)).finally(() => forget(text, key));
}

/**
 * @param {string} text
 * @param {string} key
 */
function forget(text, key) {
  if (unanswered.get(text) === key) unanswered.delete(text);
  awaitedReceipts.delete(key);
}

// Requests to the server.

/** Who this tab is. `viewAs` names the player whose view the referee is looking at. */
export const session = {
  table: location.pathname.split("/")[2] ?? "",
  token: "",
  viewAs: new URLSearchParams(location.search).get("as"),
};

/** The server said no, and why. */
export class Refused extends Error {
  /** @param {{code?: string, message?: string, dice?: {count: number, sides: number}, purpose?: string}} answer */
  constructor({ code, message, dice, purpose }) {
    super(message ?? "The server refused that.");
    this.code = code;
    this.dice = dice;
    this.purpose = purpose;
  }
}

/** The server could not be reached, so whether it acted is not known. */
export class Unreachable extends Error {
  constructor() {
    super("The table cannot be reached. Try again: nothing will be done twice.");
  }
}

/**
 * @typedef {object} Options
 * @property {unknown} [json]
 * @property {BodyInit} [body]
 * @property {string} [method]
 * @property {string} [key] Makes the request safe to repeat.
 * @property {AbortSignal} [signal]
 */

const TIMEOUT_MS = 5000;
const RETRY_DELAYS_MS = [200, 800, 2000];

/**
 * Sends a request with this tab's token. One that has a key is repeated if its reply is lost.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Response>}
 */
export async function request(path, { json, body, method, key, signal } = {}) {
  // The server can tell its own pages by this, even behind a proxy that hides their address.
  const headers = new Headers({ "silvercord-origin": location.origin });
  if (session.token) headers.set("authorization", `Bearer ${session.token}`);
  if (json !== undefined) headers.set("content-type", "application/json");
  if (key) headers.set("idempotency-key", key);
  const content = json === undefined ? body : JSON.stringify(json);
  const init = { headers, body: content, method: method ?? (content === undefined ? "GET" : "POST") };

  for (const delay of [...(key ? RETRY_DELAYS_MS : []), null]) {
    const response = await fetch(path, { ...init, signal: key ? AbortSignal.timeout(TIMEOUT_MS) : signal }).catch(
      () => null,
    );
    signal?.throwIfAborted();
    if (response?.ok) return response;
    const answer = await response?.json().catch(() => null);
    if (answer) throw new Refused(answer);
    if (delay !== null) await new Promise((resolve) => setTimeout(resolve, delay));
  }
  throw new Unreachable();
}

/**
 * The address of something that is drawn for this tab's viewer.
 * @param {string} path
 * @param {Record<string, string>} query
 */
export function asViewer(path, query = {}) {
  const search = new URLSearchParams(session.viewAs ? { ...query, as: session.viewAs } : query);
  return `${path.replace("{table}", session.table)}?${search}`;
}

/** `crypto.randomUUID` is missing on a plain-HTTP home network. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * Has the server draw a dialog, or a part of one.
 * @param {object} dialog
 * @param {AbortSignal} [signal]
 */
export async function draw(dialog, signal) {
  return (await request(asViewer("/pages/{table}/dialog"), { json: dialog, signal })).text();
}

/** @type {WeakMap<object, AbortController>} */
const running = new WeakMap();

/**
 * Runs work for something on the page, and cancels the work that was running for it, which is now stale.
 * @param {object} owner
 * @param {(signal: AbortSignal) => Promise<unknown>} work
 * @param {(error: unknown) => void} report
 */
export async function latest(owner, work, report = () => {}) {
  running.get(owner)?.abort();
  const controller = new AbortController();
  running.set(owner, controller);
  await work(controller.signal).catch((error) => controller.signal.aborted || report(error));
}

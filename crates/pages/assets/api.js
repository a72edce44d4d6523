// Requests to the server.

/** Who this tab is. `viewAs` names the player whose view the referee is looking at. */
export const session = {
  table: location.pathname.split("/")[2] ?? "",
  token: "",
  viewAs: new URLSearchParams(location.search).get("as"),
};

/** The server said no, and why. */
export class Refused extends Error {
  /**
   * @param {object} answer
   * @param {string} [answer.code]
   * @param {string} [answer.message]
   * @param {string} [answer.hint] The HTML of a button that clears the way.
   * @param {string} [answer.field] The name of the input that is at fault.
   * @param {{count: number, sides: number}} [answer.dice]
   * @param {string} [answer.purpose]
   * @param {string[]} [answer.rollers] Whose each die is.
   */
  constructor({ code, message, hint, field, dice, purpose, rollers }) {
    super(message ?? "The server refused that.");
    this.code = code;
    this.hint = hint;
    this.field = field;
    this.dice = dice;
    this.purpose = purpose;
    this.rollers = rollers;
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
 * @property {string} [key] An idempotency key, which makes the request safe to repeat.
 * @property {boolean} [isRepeatable] Whether it is safe to repeat with no key.
 * @property {AbortSignal} [signal]
 * @property {string} [token] A credential to send in place of this tab's.
 */

const RETRY_DELAYS_MS = [200, 800, 2000];
/** An attempt that takes this long gets another beside it. It goes on too, since it may only be slow. */
const OVERDUE_MS = 3000;

/** @type {Map<AbortController, number>} When each request that is under way began, the oldest first. */
const underWay = new Map();

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** How long the oldest request that is under way has waited, in milliseconds. */
export const longestWait = () => Math.max(0, ...[...underWay.values()].map((began) => performance.now() - began));

/** Makes every request that is under way fail as unreachable. */
export const abortRequests = () => underWay.forEach((_, controller) => controller.abort());

/**
 * Sends a request with this tab's token. One that is safe to repeat is repeated if it gets no reply.
 * @param {string} path
 * @param {Options} options
 * @returns {Promise<Response>}
 */
export async function request(path, { json, body, method, key, isRepeatable, signal, token = session.token } = {}) {
  // The server can tell its own pages by this, even behind a proxy that hides their address.
  const headers = new Headers({ "silvercord-origin": location.origin });
  if (token) headers.set("authorization", `Bearer ${token}`);
  if (json !== undefined) headers.set("content-type", "application/json");
  if (key) headers.set("idempotency-key", key);
  const content = json === undefined ? body : JSON.stringify(json);
  method ??= content === undefined ? "GET" : "POST";

  const controller = new AbortController();
  const send = () => fetchWhole(path, { headers, body: content, method, signal: controller.signal });
  const aborted = new Promise((resolve) => controller.signal.addEventListener("abort", () => resolve(null)));
  signal?.addEventListener("abort", () => controller.abort());
  underWay.set(controller, performance.now());
  const sent = key || isRepeatable || method === "GET" ? withRetries(send, body === undefined) : send();
  const reply = await Promise.race([sent.catch(() => null), aborted]);
  underWay.delete(controller);
  controller.abort();

  signal?.throwIfAborted();
  if (reply instanceof Response) return reply;
  throw reply ?? new Unreachable();
}

/** @type {Map<string, string>} The key of each request that has had no reply, for the next tap to use. */
const unanswered = new Map();

/**
 * Sends a request that makes something. Until it is answered, asking again makes no second one.
 * @param {string} path
 * @param {Options} options
 */
export async function requestOnce(path, options) {
  const parts = options.body instanceof FormData ? [...options.body.values()] : [options.body];
  const intention = JSON.stringify([path, options.json, parts.map((it) => (it instanceof File ? it.name : it))]);
  const key = unanswered.get(intention) ?? randomKey();
  unanswered.set(intention, key);
  const reply = await request(path, { ...options, key }).catch((error) => error);
  if (!(reply instanceof Unreachable)) unanswered.delete(intention);
  if (reply instanceof Response) return reply;
  throw reply;
}

/**
 * One attempt. It fails unless a whole reply comes that says what the server did.
 * @param {string} path
 * @param {RequestInit} init
 */
async function fetchWhole(path, init) {
  init.signal?.throwIfAborted();
  const response = await fetch(path, init);
  if (response.status >= 500) throw new Unreachable();
  return response.ok ? new Response(await response.arrayBuffer(), response) : new Refused(await response.json());
}

/**
 * @template T
 * @param {() => Promise<T>} send
 * @param {boolean} mayOverlap An upload is slow by nature, and is not sent twice at once.
 */
function withRetries(send, mayOverlap) {
  let last = send();
  const attempts = [last];
  for (const delay of RETRY_DELAYS_MS) {
    const ended = Promise.allSettled([last]).then(() => sleep(delay));
    last = Promise.race(mayOverlap ? [ended, sleep(OVERDUE_MS * attempts.length)] : [ended]).then(send);
    attempts.push(last);
  }
  return Promise.any(attempts);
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
  return (await request(asViewer("/pages/{table}/dialog"), { json: dialog, isRepeatable: true, signal })).text();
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

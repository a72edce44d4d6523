// Keeps the socket open, applies the patches that it brings, and notices when the network has gone.

import { abortRequests, asViewer, longestWait, request, session, sleep } from "./api.js";
import { byId, keepingFocus } from "./dom.js";
import * as log from "./log.js";
import { applyPatch } from "./patch.js";
import { navigate, tab } from "./storage.js";
import { tapEnded } from "./taps.js";

/** Once a request has waited this long, the socket is asked about it. */
const SLOW_MS = 800;
/** When that question has waited this long the page says that it is offline, and after the second it reconnects. */
const [OFFLINE_MS, GIVE_UP_MS] = [1500, 8000];
/** A little over two of the server's heartbeats. */
const SILENCE_MS = 35_000;
const CHECK_EVERY_MS = 200;
const LONGEST_RETRY_MS = 3000;
/** The server closes a socket with these when its token is invalid, or when the player whose view it shows has left. */
const [TOKEN_INVALID, PLAYER_GONE] = [4401, 4404];

/** @type {WebSocket | undefined} */
let socket;
let retryTimer = 0;
let failures = 0;
let receivedAt = 0;
/** @type {number | null} Since when the socket has owed a message. */
let askedAt = null;
let onTokenInvalid = () => {};

/**
 * By idempotency key, what to do with the server's reply when the socket shows that the command was carried out.
 * @type {Map<string, (reply: any) => void>}
 */
export const awaitedReceipts = new Map();

/**
 * Keeps the page live from now on. It fires `patched` on the document after each change, and first `redrawn` if
 * more than the log has changed.
 * @param {() => void} whenTokenInvalid The socket goes on trying, since a deleted table can be brought back.
 */
export function connect(whenTokenInvalid) {
  onTokenInvalid = whenTokenInvalid;
  // A phone that was locked holds a socket that looks open and is not, so it always starts afresh.
  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  setInterval(checkSilence, CHECK_EVERY_MS);
  open();
}

function open() {
  disconnect();
  const after = log.seen();
  const query = { feed: "page", gzip: `${"DecompressionStream" in window}`, ...(after && { after: `${after}` }) };
  const url = new URL(asViewer("/api/tables/{table}/live", query), location.href);
  url.protocol = url.protocol.replace("http", "ws");
  socket = new WebSocket(url, ["silvercord", `token.${session.token}`]);
  askedAt = receivedAt = performance.now();
  let isFirst = true;
  let queue = Promise.resolve();

  socket.onopen = () => {
    socket?.send(tab.get(`chosen:${session.table}`) ?? "");
    if (awaitedReceipts.size > 0) ask();
  };
  socket.onclose = ({ code }) => {
    if (code === PLAYER_GONE && session.viewAs) return navigate(location.pathname);
    reconnect();
    if (code === TOKEN_INVALID) onTokenInvalid();
    // Behind some proxies a socket is refused until its page has said where it is.
    else request(asViewer("/pages/{table}/origin"), { method: "POST" }).catch(() => {});
  };
  socket.onmessage = ({ data, target }) => {
    [receivedAt, askedAt, failures] = [performance.now(), null, 0];
    showOffline(false);
    const handle = async () => {
      const message = typeof data === "string" ? JSON.parse(data) : await gunzip(data);
      await tapEnded();
      if (target !== socket) return;
      if (message.receipts) takeReceipts(message.receipts);
      if (!message.set) return;
      keepingFocus(() => applyPatch(message, isFirst));
      isFirst = false;
      // The new entries may be those of a command that has stopped waiting for its reply.
      if (message.log && awaitedReceipts.size > 0 && longestWait() === 0) ask();
    };
    // Unpacking takes a moment, and messages must keep their order. After a failure, a new socket starts afresh.
    queue = queue.then(handle).catch((error) => {
      reportError(error);
      if (target === socket) reconnect();
    });
  };
}

/** @param {Blob} gzipped */
const gunzip = (gzipped) => new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();
const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** @param {boolean} isOffline */
function showOffline(isOffline) {
  if (document.body.hasAttribute("data-offline") === isOffline) return;
  document.body.toggleAttribute("data-offline", isOffline);
  byId("offline").textContent = isOffline ? "Offline. Reconnecting…" : "";
}

function disconnect() {
  clearTimeout(retryTimer);
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
}

function reconnect() {
  disconnect();
  showOffline(true);
  retryTimer = setTimeout(open, Math.min(LONGEST_RETRY_MS, 150 * 2 ** failures++));
}

/** A network that drops packets reports nothing, so a slow request is checked against the socket. */
function checkSilence() {
  if (!socket) return;
  const now = performance.now();
  if (askedAt === null && Math.min(longestWait(), now - receivedAt) > SLOW_MS) ask();
  const waited = now - (askedAt ?? now);
  if (Math.min(waited, longestWait()) > OFFLINE_MS) showOffline(true);
  if (waited > GIVE_UP_MS || now - receivedAt > SILENCE_MS) {
    abortRequests();
    reconnect();
  }
}

/** Asks which of the awaited commands were carried out. The server always answers, after any patch of theirs. */
function ask() {
  if (!isOpen()) return;
  askedAt ??= performance.now();
  socket?.send(new TextEncoder().encode(JSON.stringify([...awaitedReceipts.keys()])));
}

/** @param {Record<string, string | null>} receipts Each key's reply as JSON, or null if there is none. */
function takeReceipts(receipts) {
  for (const [key, reply] of Object.entries(receipts)) {
    if (reply) awaitedReceipts.get(key)?.(JSON.parse(reply));
  }
  document.dispatchEvent(new CustomEvent("receipts", { detail: receipts }));
}

/**
 * Which of the commands with these keys were carried out.
 * @param {string[]} keys
 * @returns {Promise<string[]>}
 */
export function askForReceipts(keys) {
  const added = keys.filter((key) => !awaitedReceipts.has(key));
  for (const key of added) awaitedReceipts.set(key, () => {});
  ask();
  return new Promise((resolve) =>
    document.addEventListener("receipts", function take(event) {
      const receipts = event instanceof CustomEvent ? event.detail : {};
      if (!keys.every((key) => key in receipts)) return;
      document.removeEventListener("receipts", take);
      for (const key of added) awaitedReceipts.delete(key);
      resolve(keys.filter((key) => receipts[key]));
    }),
  );
}

/**
 * Waits until the page shows its log up to this entry, unless the socket seems unable to bring it.
 * @param {number} entry
 */
export async function caughtUp(entry) {
  const deadline = performance.now() + OFFLINE_MS;
  while (log.seen() < entry && isOpen() && performance.now() < deadline) {
    const patched = new Promise((resolve) => document.addEventListener("patched", resolve, { once: true }));
    await Promise.race([patched, sleep(CHECK_EVERY_MS)]);
  }
}

/**
 * Makes a being the one whose sheet and actions show.
 * @param {string | null | undefined} name
 */
export function choose(name) {
  if (!name) return;
  tab.set(`chosen:${session.table}`, name);
  if (isOpen()) socket?.send(name);
}

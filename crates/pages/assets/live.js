// Holds the socket, and swaps in the fragments that changed.

import { asViewer, draw, latest, session } from "./api.js";
import { byId, parse, prefersStillness } from "./dom.js";
import { keepingFocus, steady } from "./hand.js";
import * as log from "./log.js";
import { arrange, morph, morphChildren } from "./morph.js";

/**
 * @typedef {object} Patch
 * @property {Record<string, string>} set New HTML, by fragment.
 * @property {Record<string, string[]>} order The fragments that each changed list holds.
 * @property {string} log
 * @property {boolean} reset
 */

/** A little over two of the server's heartbeats. */
const SILENCE_MS = 35_000;
const LONGEST_RETRY_MS = 3000;
/** The server closes a socket with these when its token is dead, or when the player whose eyes it used has left. */
const [TOKEN_DEAD, EYES_GONE] = [4401, 4404];

/** @type {Map<string, Element>} */
const fragments = new Map();
/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let failures = 0;

/**
 * Keeps the page live from now on. It fires `patched` on the document after each change.
 * @param {() => void} onTokenDead
 */
export function connect(onTokenDead) {
  const open = () => {
    hangUp();
    const after = log.seen();
    const url = new URL(
      asViewer("/api/tables/{table}/live", { feed: "page", gzip: "true", ...(after && { after: `${after}` }) }),
      location.href,
    );
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url, ["silvercord", `token.${session.token}`]);
    timer = setTimeout(lost, SILENCE_MS / 4);
    let isFirst = true;
    let queue = Promise.resolve();

    socket.onopen = () => socket?.send(sessionStorage.getItem(`chosen:${session.table}`) ?? "");
    socket.onclose = ({ code }) => {
      if (code === EYES_GONE && session.eyes) location.search = "";
      else if (code === TOKEN_DEAD) stop();
      else lost();
    };
    socket.onmessage = ({ data, target }) => {
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE_MS);
      failures = 0;
      byId("offline").textContent = "";
      const take = async () => {
        const patch = typeof data === "string" ? JSON.parse(data) : await unpack(data);
        await steady();
        if (!patch.set || target !== socket) return;
        keepingFocus(() => apply(patch, isFirst));
        isFirst = false;
      };
      // Unpacking takes a moment, and patches must keep their order. After a failure, a new socket starts afresh.
      queue = queue.then(take).catch((error) => {
        reportError(error);
        if (target === socket) lost();
      });
    };
  };
  const lost = () => {
    hangUp();
    byId("offline").textContent = "Out of touch with the table. Reconnecting…";
    timer = setTimeout(open, Math.min(LONGEST_RETRY_MS, 150 * 2 ** failures++));
  };
  const stop = () => {
    hangUp();
    listening.abort();
    onTokenDead();
  };

  // A phone that was locked holds a socket that looks open and is not, so it always starts afresh.
  const listening = new AbortController();
  document.addEventListener("visibilitychange", () => document.hidden || open(), listening);
  addEventListener("online", open, listening);
  open();
}

/** @param {Blob} gzipped */
const unpack = (gzipped) => new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();

function hangUp() {
  clearTimeout(timer);
  if (!socket) return;
  socket.onopen = socket.onclose = socket.onmessage = null;
  socket.close();
  socket = undefined;
}

/**
 * Makes a being the one whose sheet and actions show.
 * @param {string | null | undefined} name
 */
export function choose(name) {
  if (!name) return;
  sessionStorage.setItem(`chosen:${session.table}`, name);
  if (socket?.readyState === WebSocket.OPEN) socket.send(name);
}

/**
 * @param {Patch} patch
 * @param {boolean} isWhole Whether it holds the whole page, so that any list that it leaves out is empty.
 */
function apply(patch, isWhole) {
  /** @type {Map<string, Element>} */
  const lists = new Map([...document.querySelectorAll("[data-list]")].map((list) => [list.id, list]));
  for (const [id, html] of Object.entries(patch.set)) {
    const fresh = parse(html).firstElementChild;
    const old = fragments.get(id);
    if (!fresh) continue;
    if (old) morph(old, fresh);
    else {
      fragments.set(id, fresh);
      for (const list of fresh.querySelectorAll("[data-list]")) lists.set(list.id, list);
    }
  }

  const moved = Object.entries(patch.order)
    .flatMap(([list, ids]) =>
      ids.flatMap((id) => fragments.get(id) ?? []).filter((it) => it.isConnected && it.parentElement?.id !== list),
    )
    .map((element) => ({ element, from: element.getBoundingClientRect() }));
  for (const [id, list] of lists) {
    const ids = patch.order[id] ?? (isWhole ? [] : null);
    if (ids)
      arrange(
        list,
        ids.flatMap((child) => fragments.get(child) ?? []),
      );
  }
  for (const [id, element] of fragments) {
    if (!element.isConnected) fragments.delete(id);
  }
  if (!prefersStillness()) moved.forEach(glide);

  log.add(patch.log, patch.reset);
  document.querySelectorAll("[data-pull]").forEach(pull);
  document.dispatchEvent(new Event("patched"));
}

/** @param {{element: Element, from: DOMRect}} move */
function glide({ element, from }) {
  const to = element.getBoundingClientRect();
  element.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0"] }, { duration: 600, easing: "ease-out" });
}

/** @type {WeakMap<Element, string | null>} */
const pulled = new WeakMap();

/**
 * Fetches what is too slow to push, whenever its version changes.
 * @param {Element} element
 */
function pull(element) {
  const version = element.getAttribute("data-version");
  if (pulled.get(element) === version) return;
  pulled.set(element, version);
  const dialog = JSON.parse(element.getAttribute("data-pull") ?? "");
  /** @param {AbortSignal} signal */
  const fill = async (signal) => {
    const html = await draw(dialog, signal);
    await steady();
    if (!signal.aborted) morphChildren(element, parse(html));
  };
  latest(element, fill, () => pulled.delete(element));
}

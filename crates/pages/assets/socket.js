// Keeps the socket open, and applies the patches that it brings.

import { asViewer, request, session } from "./api.js";
import { byId, keepingFocus } from "./dom.js";
import * as log from "./log.js";
import { applyPatch } from "./patch.js";
import { tapEnded } from "./taps.js";

/** A little over two of the server's heartbeats. */
const SILENCE_MS = 35_000;
const LONGEST_RETRY_MS = 3000;
/** The server closes a socket with these when its token is invalid, or when the player whose view it shows has left. */
const [TOKEN_INVALID, PLAYER_GONE] = [4401, 4404];

/** @type {WebSocket | undefined} */
let socket;
let timer = 0;
let failures = 0;

/**
 * Keeps the page live from now on. It fires `patched` on the document after each change.
 * @param {() => void} onTokenInvalid
 */
export function connect(onTokenInvalid) {
  const open = () => {
    disconnect();
    const after = log.seen();
    const url = new URL(
      asViewer("/api/tables/{table}/live", { feed: "page", gzip: "true", ...(after && { after: `${after}` }) }),
      location.href,
    );
    url.protocol = url.protocol.replace("http", "ws");
    socket = new WebSocket(url, ["silvercord", `token.${session.token}`]);
    timer = setTimeout(reconnect, SILENCE_MS / 4);
    let isFirst = true;
    let queue = Promise.resolve();

    socket.onopen = () => socket?.send(sessionStorage.getItem(`chosen:${session.table}`) ?? "");
    socket.onclose = ({ code }) => {
      if (code === PLAYER_GONE && session.viewAs) location.search = "";
      else if (code === TOKEN_INVALID) stop();
      else reconnect();
    };
    socket.onmessage = ({ data, target }) => {
      clearTimeout(timer);
      timer = setTimeout(reconnect, SILENCE_MS);
      failures = 0;
      byId("offline").textContent = "";
      const take = async () => {
        const patch = typeof data === "string" ? JSON.parse(data) : await gunzip(data);
        await tapEnded();
        if (!patch.set || target !== socket) return;
        keepingFocus(() => applyPatch(patch, isFirst));
        isFirst = false;
      };
      // Unpacking takes a moment, and patches must keep their order. After a failure, a new socket starts afresh.
      queue = queue.then(take).catch((error) => {
        reportError(error);
        if (target === socket) reconnect();
      });
    };
  };
  const reconnect = () => {
    disconnect();
    byId("offline").textContent = "Out of touch with the table. Reconnecting…";
    timer = setTimeout(open, Math.min(LONGEST_RETRY_MS, 150 * 2 ** failures++));
    // Behind some proxies a socket is refused until its page has said where it is.
    request(asViewer("/pages/{table}/origin"), { method: "POST" }).catch(() => {});
  };
  const stop = () => {
    disconnect();
    listening.abort();
    onTokenInvalid();
  };

  // A phone that was locked holds a socket that looks open and is not, so it always starts afresh.
  const listening = new AbortController();
  document.addEventListener("visibilitychange", () => document.hidden || open(), listening);
  addEventListener("online", open, listening);
  open();
}

/** @param {Blob} gzipped */
const gunzip = (gzipped) => new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).json();

function disconnect() {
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

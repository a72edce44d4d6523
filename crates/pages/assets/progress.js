// Shows how far long odds have come.

import { longestWait, request, session, sleep } from "./api.js";

/** A request that has waited this long may be for odds. */
const SLOW_MS = 800;
const POLL_MS = 400;

const bar = document.createElement("progress");
const label = Object.assign(document.createElement("label"), { id: "solving" });
label.append("Working out the odds", bar);

/** @returns {Promise<number | null>} From 0 to 1, if the server is working on odds for this tab's seat. */
async function progress() {
  if (longestWait() < SLOW_MS) return null;
  return request(`/pages/${session.table}/progress`).then(
    (response) => response.json(),
    () => null,
  );
}

export async function listen() {
  for (;;) {
    await sleep(POLL_MS);
    const share = await progress();
    if (share === null) {
      label.remove();
    } else {
      bar.value = share;
      // An open dialog covers all that is outside it.
      (document.querySelector("dialog[open]") ?? document.body).append(label);
    }
  }
}

// Shows the referee what is wrong with the saved file. It asks by itself, so it works where a table will not open.

import { request, sleep } from "./api.js";
import { byId, on, parse } from "./dom.js";

/** The server checks the file as it starts, so the first questions come sooner. */
const DELAYS_MS = [1000, 4000, 15_000];
const EVERY_MS = 30_000;

/**
 * Keeps the warnings up to date. One that is dismissed stays away until they change.
 * @param {string} path
 * @param {() => boolean} isWanted
 */
export async function watchWarnings(path, isWanted = () => true) {
  on("click", "#warnings [data-dismiss]", (button) => button.closest(".warning")?.remove());
  let shown = "";
  for (let asked = 0; ; asked++) {
    await sleep(DELAYS_MS[asked] ?? EVERY_MS);
    if (!isWanted()) return;
    const html = await request(path).then(
      (response) => response.text(),
      () => shown,
    );
    if (html !== shown) byId("warnings").replaceChildren(parse(html));
    shown = html;
  }
}

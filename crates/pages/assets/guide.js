// Starts an adventure at this table, and downloads it.

import { Refused, randomKey, request, session } from "./api.js";
import { save } from "./controls.js";
import * as dialog from "./dialog.js";
import { byId, find, messageOf, notify, on } from "./dom.js";

/** @param {File | string} adventure A file, or a starter's key. */
async function start(adventure) {
  const section = byId("start-adventure");
  const error = find(".error", HTMLElement, section);
  const query = new URLSearchParams({ own_party: `${find("[name=own_party]", HTMLInputElement, section).checked}` });
  if (typeof adventure === "string") query.set("starter", adventure);
  const send = async () => {
    const options = { body: typeof adventure === "string" ? "" : adventure, key: randomKey() };
    const answer = await (await request(`/pages/${session.table}/adventure?${query}`, options)).json();
    if (!answer.ok) throw new Refused(answer);
    await dialog.open({ dialog: "guide" });
  };
  error.textContent = "";
  await send().catch((cause) => (error.textContent = messageOf(cause)));
}

async function download() {
  save(await (await request(`/pages/${session.table}/adventure`)).blob(), "md");
}

export function listen() {
  on("click", "[data-starter]", (button) => start(button.dataset.starter ?? ""));
  on("change", "#start-adventure [type=file]", async (input) => {
    if (!(input instanceof HTMLInputElement && input.files?.[0])) return;
    await start(input.files[0]);
    // The same file may be chosen again, once it has been mended.
    input.value = "";
  });
  on("click", "[data-download-adventure]", () => download().catch((error) => notify(messageOf(error))));
}

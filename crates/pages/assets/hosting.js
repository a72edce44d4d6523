// The first page's hosting panel: letting players in, changing the host key and stopping the server.

import { request } from "./api.js";
import { byId, keepingFocus, messageOf, on, parse } from "./dom.js";
import { tapEnded } from "./taps.js";

const WAITING_MS = 1000;
const SETTLED_MS = 10_000;

let shown = "";
let timer = 0;

async function refresh() {
  const html = await request("/pages/hosting").then(
    (response) => response.text(),
    () => shown,
  );
  await tapEnded();
  const panel = document.getElementById("hosting");
  if (!panel) return;
  if (html !== shown) keepingFocus(() => panel.replaceChildren(parse(html)));
  shown = html;
  clearTimeout(timer);
  timer = setTimeout(refresh, panel.querySelector("[data-waiting]") ? WAITING_MS : SETTLED_MS);
}

/**
 * Does a button's work, one tap at a time, and says what goes wrong.
 * @param {string} selector
 * @param {(data: DOMStringMap) => Promise<unknown>} work
 */
function onTap(selector, work) {
  on("click", selector, async (button) => {
    if (button.hasAttribute("aria-busy")) return;
    button.setAttribute("aria-busy", "true");
    await work(button.dataset).catch((error) => (byId("hosting-news").textContent = messageOf(error)));
    button.removeAttribute("aria-busy");
  });
}

/**
 * Shows the panel, and keeps it up to date.
 * @param {(key: string) => void} useHostKey
 */
export function showHosting(useHostKey) {
  onTap("[data-hosting]", ({ hosting }) => request(`/pages/hosting/${hosting}`, { method: "POST" }).then(refresh));
  onTap("[data-change-host-key]", async () => {
    useHostKey((await (await request("/api/host-key", { method: "POST" })).json()).host_key);
    byId("hosting-news").textContent = "The host key is changed. Open your tables again from this page.";
  });
  onTap("[data-stop]", async () => {
    await request("/pages/hosting/stop", { method: "POST" });
    clearTimeout(timer);
    const farewell = Object.assign(document.createElement("p"), { className: "lead", role: "status" });
    farewell.textContent = "Silvercord has stopped, and everything is saved. You can close this tab.";
    byId("hosting").replaceWith(farewell);
    byId("offers").hidden = true;
  });
  return refresh();
}

// The first page's hosting panel: letting players in, changing the host key and stopping the server.

import { request } from "./api.js";
import { byId, find, keepingFocus, messageOf, on, parse, whileBusy } from "./dom.js";
import { tapEnded } from "./taps.js";

const WAITING_MS = 1000;
const SETTLED_MS = 10_000;

let shown = "";
let timer = 0;

/** @param {string} news */
const tell = (news) => (byId("hosting-news").textContent = news);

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
    await whileBusy(button, work(button.dataset)).catch((error) => tell(messageOf(error)));
  });
}

/**
 * Shows the panel, and keeps it up to date.
 * @param {(key: string) => void} useHostKey
 */
export function showHosting(useHostKey) {
  onTap("[data-hosting]", ({ hosting }) => request(`/pages/hosting/${hosting}`, { method: "POST" }).then(refresh));
  on("click", "#hosting [data-copy]", (button) => {
    find("input", HTMLInputElement, button.closest(".link") ?? document).select();
    tell(document.execCommand("copy") ? "The link is copied." : "The link is selected. Copy it from there.");
  });
  onTap("[data-change-host-key]", async () => {
    useHostKey((await (await request("/api/host-key", { method: "POST" })).json()).host_key);
    tell("The host key is changed. Open your tables again from this page.");
  });
  onTap("[data-stop]", async () => {
    await request("/pages/hosting/stop", { method: "POST" });
    clearTimeout(timer);
    const notice = Object.assign(document.createElement("p"), { className: "lead" });
    notice.setAttribute("role", "status");
    notice.textContent = "Silvercord has stopped, and everything is saved. You can close this tab.";
    byId("hosting").replaceWith(notice);
    byId("offers").hidden = true;
  });
  return refresh();
}

// The log on the page.

import { asViewer, request } from "./api.js";
import { byId, parse } from "./dom.js";
import * as latest from "./latest.js";
import * as unread from "./unread.js";

/** Older entries leave the page, and are fetched again on request. */
const MOST_ENTRIES = 200;
const ANNOUNCEMENTS_KEPT = 8;

let newest = 0;
let isAtEnd = true;

/** The number of the newest entry that the page has shown. */
export const seen = () => newest;

/** @param {Element | null | undefined} entry */
const numberOf = (entry) => Number(entry?.getAttribute("data-number") ?? 0);
const oldest = () => numberOf(byId("log").querySelector("[data-number]"));

/** Keeps the newest entry in view, unless the reader has scrolled back. */
export function keepScrolledToEnd() {
  const scroll = byId("scroll");
  const scrollToEnd = () => isAtEnd && (scroll.scrollTop = scroll.scrollHeight);
  let top = 0;
  scroll.addEventListener("scroll", () => {
    // The log can grow between a scroll and its event, so only scrolling up leaves the end.
    isAtEnd = scroll.scrollHeight - scroll.scrollTop - scroll.clientHeight < 40 || (isAtEnd && scroll.scrollTop >= top);
    top = scroll.scrollTop;
  });
  const observer = new ResizeObserver(scrollToEnd);
  observer.observe(scroll);
  observer.observe(byId("log"));
}

/**
 * @param {string} html New entries.
 * @param {boolean} reset Whether they replace the log.
 */
export function add(html, reset) {
  const log = byId("log");
  const entries = [...parse(html).children];
  if (reset) {
    log.replaceChildren();
    newest = 0;
  }
  if (entries.length === 0) return;
  log.append(...entries);
  newest = numberOf(entries.at(-1));
  if (!reset) announce(entries.slice(-ANNOUNCEMENTS_KEPT));
  unread.add(entries, reset);
  while (isAtEnd && log.children.length > MOST_ENTRIES) log.firstElementChild?.remove();
  byId("earlier").hidden = oldest() <= 1;
}

/**
 * Tells screen readers, and phones whose story is behind a tab.
 * @param {Element[]} entries
 */
function announce(entries) {
  const announcer = byId("announcer");
  for (const entry of entries) {
    const line = document.createElement("p");
    line.textContent = [...entry.querySelectorAll(".said")].map((said) => said.textContent).join(" ");
    announcer.append(line);
    latest.show(entry);
  }
  while (announcer.children.length > ANNOUNCEMENTS_KEPT) announcer.firstElementChild?.remove();
}

/**
 * Shows the answer to a typed command, on this page only.
 * @param {string} text
 */
export function addReply(text) {
  const entry = document.createElement("li");
  entry.appendChild(document.createElement("pre")).textContent = text;
  isAtEnd = true;
  byId("log").append(entry);
  byId("announcer").appendChild(document.createElement("p")).textContent = text;
}

export async function showEarlier() {
  const before = oldest();
  const html = await (await request(asViewer("/pages/{table}/log", { before: `${before}` }))).text();
  if (before !== oldest()) return;
  const scroll = byId("scroll");
  const fromEnd = scroll.scrollHeight - scroll.scrollTop;
  byId("log").prepend(parse(html));
  scroll.scrollTop = scroll.scrollHeight - fromEnd;
  byId("earlier").hidden = oldest() <= 1;
}

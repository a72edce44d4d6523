// Marks talk that came while the story was behind a tab, scrolled back or closed, until its end has been in view.

import { session } from "./api.js";
import { byId, find, on } from "./dom.js";
import * as latest from "./latest.js";
import { device } from "./storage.js";

/** Anything else shows in the scene. */
const TALK = ".whisper, .narration, .speech, .thought, .ooc";

/** The number of the newest unread talk, or 0. */
let newestUnread = 0;
let isEndInView = false;

const storageKey = () => `read:${session.table}:${byId("title").dataset.you}`;
/** @param {Element | undefined} entry */
const numberOf = (entry) => Number(entry?.getAttribute("data-number") ?? 0);

/**
 * @param {Element[]} entries New to the log.
 * @param {boolean} mayBeOld Whether this device may have shown some of them before.
 */
export function add(entries, mayBeOld) {
  const read = mayBeOld ? Number(device.get(storageKey())) : 0;
  const talk = entries.filter((entry) => numberOf(entry) > read && entry.querySelector(TALK));
  if (talk.length === 0) return;
  newestUnread = numberOf(talk.at(-1));
  const whisper = talk.flatMap((entry) => [...entry.querySelectorAll(".whisper .said")]).at(-1);
  if (whisper) latest.pin(whisper);
  update();
}

function update() {
  if (newestUnread > 0 && isEndInView && !document.hidden) {
    device.set(storageKey(), `${newestUnread}`);
    newestUnread = 0;
    latest.pin(undefined);
  }
  const storyTab = find("#tabs [data-tab=story]", HTMLElement);
  storyTab.toggleAttribute("data-unread", newestUnread > 0);
  if (newestUnread > 0) storyTab.setAttribute("aria-description", "Unread talk");
  else storyTab.removeAttribute("aria-description");
  byId("later").hidden = newestUnread === 0;
}

export function listen() {
  const observer = new IntersectionObserver(
    (changes) => {
      isEndInView = changes.at(-1)?.isIntersecting ?? false;
      update();
    },
    { root: byId("scroll"), rootMargin: "20px" },
  );
  observer.observe(byId("log-end"));
  document.addEventListener("visibilitychange", update);
  on("click", "#later", () => {
    const scroll = byId("scroll");
    scroll.scrollTop = scroll.scrollHeight;
    scroll.focus();
  });
}

// What has just happened, for a phone whose story is behind a tab.

import { byId, find, on } from "./dom.js";

/** Book-keeping gives way to whatever came of it. */
const MINOR = ".note, .question";
/** Talk would otherwise pass unnoticed. */
const TALK = ".whisper, .narration, .speech, .thought, .ooc";

const storyTab = () => find("#tabs [data-tab=story]", HTMLElement);

/** @param {Element} entry Of the log. */
export function show(entry) {
  const strip = byId("latest");
  const said = [...entry.querySelectorAll(".said")];
  const major = said.filter((line) => !line.closest(MINOR));
  const isUnread = byId("story").offsetParent === null;
  // A whisper stays until the story has been opened.
  const whisper = isUnread && !entry.querySelector(".whisper") ? [...strip.querySelectorAll(".whisper")] : [];
  strip.replaceChildren(...whisper, ...(major.length > 0 ? major : said).map(copy));
  strip.scrollTop = 0;
  if (isUnread && entry.querySelector(TALK)) {
    storyTab().dataset.unread = "";
    storyTab().setAttribute("aria-description", "Unread talk");
  }
}

/** @param {Element} said */
function copy(said) {
  const line = document.createElement("span");
  line.textContent = `${said.textContent} `;
  line.classList.toggle("whisper", said.closest(".whisper") !== null);
  return line;
}

function markAsRead() {
  delete storyTab().dataset.unread;
  storyTab().removeAttribute("aria-description");
  byId("latest").querySelector(".whisper")?.remove();
}

export const listen = () => on("click", "#latest, #tabs [data-tab=story]", markAsRead);

// What has just happened, for a phone whose story is behind a tab.

import { byId, find, on } from "./dom.js";

/** Book-keeping gives way to whatever came of it. */
const MINOR = ".note, .question";
/** Talk would otherwise pass unnoticed. */
const TALK = ".whisper, .narration, .speech, .thought, .ooc";

const storyTab = () => find("#tabs [data-tab=story]", HTMLElement);
/** Asking this, or scrolling, makes the browser lay the page out at once. So a move does neither. */
const isStoryHidden = () => byId("story").offsetParent === null;
let isScrolled = false;

/** @param {Element} entry Of the log. */
export function show(entry) {
  const strip = byId("latest");
  const said = [...entry.querySelectorAll(".said")];
  const major = said.filter((line) => !line.closest(MINOR));
  // A whisper stays until the story has been opened.
  const whispers = entry.querySelector(".whisper") ? [] : [...strip.querySelectorAll(".whisper")].filter(isStoryHidden);
  strip.replaceChildren(...whispers, ...(major.length > 0 ? major : said).map(copy));
  if (isScrolled) strip.scrollTop = 0;
  if (entry.querySelector(TALK) && isStoryHidden()) {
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

export function listen() {
  on("click", "#latest, #tabs [data-tab=story]", markAsRead);
  on("scroll", "#latest", (strip) => (isScrolled = strip.scrollTop > 0));
}

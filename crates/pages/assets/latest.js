// What has just happened, for a phone whose story is behind a tab.

import { byId, on } from "./dom.js";

/** Book-keeping gives way to whatever came of it. */
const MINOR = ".note, .question";

/** Scrolling makes the browser lay the page out at once, so a move does it only when it must. */
let isScrolled = false;

/** @param {Element} entry Of the log. */
export function show(entry) {
  const strip = byId("latest");
  const said = [...entry.querySelectorAll(".said")].filter((line) => !line.closest(".whisper"));
  const major = said.filter((line) => !line.closest(MINOR));
  strip.replaceChildren(...strip.querySelectorAll(".whisper"), ...(major.length > 0 ? major : said).map(copy));
  if (isScrolled) strip.scrollTop = 0;
}

/**
 * Keeps a whisper above the news, in place of any other.
 * @param {Element | undefined} whisper A line of the log.
 */
export function pin(whisper) {
  const strip = byId("latest");
  strip.querySelector(".whisper")?.remove();
  if (whisper) strip.prepend(copy(whisper));
}

/** @param {Element} said */
function copy(said) {
  const line = document.createElement("span");
  line.textContent = `${said.textContent} `;
  line.classList.toggle("whisper", said.closest(".whisper") !== null);
  return line;
}

export const listen = () => on("scroll", "#latest", (strip) => (isScrolled = strip.scrollTop > 0));

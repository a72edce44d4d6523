// The first page's ways into an adventure of one's own: a file that is chosen or dropped, or a blank one.

import { requestOnce } from "./api.js";
import { nameIn, on } from "./dom.js";

/**
 * @param {(control: Element, work: () => Promise<unknown>) => Promise<void>} attempt
 * @param {(response: Response) => Promise<unknown>} openAsReferee
 */
export function offerOwnAdventures(attempt, openAsReferee) {
  /** @type {(control: Element, file: File) => Promise<void>} */
  const start = (control, body) =>
    attempt(control, () => requestOnce("/pages/adventures", { body }).then(openAsReferee));
  /** Where a file that is dragged to this target would go. Another file box keeps its own drops. @param {Event} event */
  const boxFor = (event) =>
    event instanceof DragEvent &&
    event.dataTransfer?.types.includes("Files") &&
    !(event.target instanceof Element && event.target.matches("[type=file]"))
      ? document.getElementById("adventure-file")
      : null;

  on("change", "#adventure-file", async (input) => {
    if (!(input instanceof HTMLInputElement && input.files?.[0])) return;
    await start(input, input.files[0]);
    // The same file may be chosen again, once it has been mended.
    input.value = "";
  });
  addEventListener("dragover", (event) => boxFor(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const [box, file] = [boxFor(event), event.dataTransfer?.files[0]];
    if (!box || !file) return;
    event.preventDefault();
    start(box, file);
  });
  on("submit", "#new-adventure", (form, event) => {
    event.preventDefault();
    attempt(form, async () =>
      openAsReferee(await requestOnce("/pages/blank-adventure", { json: { name: nameIn(form) } })),
    );
  });
}

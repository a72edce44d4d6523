// Carries drafts, the dialog that holds them, and unanswered commands over a reload.

import { session } from "./api.js";
import { keySentBy, resumeUnanswered, unansweredCommands } from "./commands.js";
import * as dialog from "./dialog.js";
import { applyDrafts, forms, readDrafts } from "./drafts.js";
import { askForReceipts } from "./socket.js";
import { onLeaving, tab } from "./storage.js";

/**
 * @typedef {object} Saved
 * @property {{name: string, draft: import("./drafts.js").Draft, dialog?: object, key?: string}[]} forms
 *   `key` is that of the form's command, if it had been sent.
 * @property {[command: string, key: string][]} unanswered
 */

/** @returns {Saved} */
function save() {
  const drafts = readDrafts();
  return {
    forms: [...forms()].flatMap(([name, form]) => {
      const draft = drafts[name];
      return draft ? [{ name, draft, dialog: dialog.around(form), key: keySentBy(form) }] : [];
    }),
    unanswered: unansweredCommands(),
  };
}

/** Call it once the page has been drawn. */
export async function resume() {
  const storageKey = `unsent:${session.token}:${session.viewAs ?? ""}`;
  /** @type {Saved} */
  const saved = { forms: [], unanswered: [], ...JSON.parse(tab.get(storageKey) ?? "{}") };
  resumeUnanswered(saved.unanswered);

  const keys = saved.forms.flatMap(({ key }) => key ?? []);
  const carriedOut = keys.length + saved.unanswered.length > 0 ? await askForReceipts(keys) : [];
  const unsent = saved.forms.filter(({ key }) => !key || !carriedOut.includes(key));
  const wasOpen = unsent.find((form) => form.dialog)?.dialog;
  if (wasOpen) await dialog.open(wasOpen);
  applyDrafts(Object.fromEntries(unsent.map(({ name, draft }) => [name, draft])));
  onLeaving(() => tab.set(storageKey, JSON.stringify(save())));
}

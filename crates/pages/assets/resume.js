// Carries drafts, the dialog that holds them, a prompt for dice and unanswered commands over a reload.

import { session } from "./api.js";
import { commandAwaitingDice, keySentBy, resumeDice, resumeUnanswered, unansweredCommands } from "./commands.js";
import * as dialog from "./dialog.js";
import { typedFaces } from "./dice.js";
import { messageOf, notify } from "./dom.js";
import { applyDrafts, forms, readDrafts } from "./drafts.js";
import { askForReceipts } from "./socket.js";
import { onLeaving, tab } from "./storage.js";

/**
 * @typedef {object} Saved
 * @property {{name: string, draft: import("./drafts.js").Draft, dialog?: object, key?: string}[]} forms
 *   `key` is that of the form's command, if it had been sent.
 * @property {[command: string, key: string][]} unanswered
 * @property {import("./commands.js").AwaitingDice} [awaitingDice]
 */

/** @returns {Saved} */
function save() {
  const [drafts, waiting] = [readDrafts(), commandAwaitingDice()];
  return {
    forms: [...forms()].flatMap(([name, form]) => {
      const draft = drafts[name];
      return draft ? [{ name, draft, dialog: dialog.around(form), key: keySentBy(form) }] : [];
    }),
    unanswered: unansweredCommands(),
    awaitingDice: waiting && { ...waiting, faces: typedFaces() },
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
  if (saved.awaitingDice) resumeDice(saved.awaitingDice, dialog.close).catch((error) => notify(messageOf(error)));
  onLeaving(() => tab.set(storageKey, JSON.stringify(save())));
}

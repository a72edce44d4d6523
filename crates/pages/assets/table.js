// Starts a table's page.

import { session } from "./api.js";
import * as chat from "./chat.js";
import * as controls from "./controls.js";
import * as dialog from "./dialog.js";
import { byId, useTheme } from "./dom.js";
import * as door from "./door.js";
import * as hand from "./hand.js";
import * as importing from "./import.js";
import * as keys from "./keys.js";
import { connect } from "./live.js";
import * as log from "./log.js";

useTheme();
const token = await door.enter();
if (token) {
  session.token = token;
  byId("door").hidden = true;
  byId("table").hidden = false;
  log.follow();
  for (const part of [controls, dialog, chat, hand, importing, keys]) part.listen();

  document.addEventListener(
    "patched",
    () => {
      const { role, acts, title = "", you = "" } = byId("title").dataset;
      document.documentElement.dataset.viewer = role;
      byId("chat").hidden = acts === undefined;
      document.title = `${title} · Silvercord`;
      if (role === "player" && !session.eyes) door.remember(you, title);
    },
    { once: true },
  );
  connect(() => door.turnAway("This link no longer opens a seat at this table. Ask the referee for a new one."));
}

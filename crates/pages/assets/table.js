// Starts a table's page.

import { session } from "./api.js";
import * as attention from "./attention.js";
import * as chat from "./chat.js";
import * as controls from "./controls.js";
import * as dialog from "./dialog.js";
import { byId, useTheme } from "./dom.js";
import * as importing from "./import.js";
import * as join from "./join.js";
import * as keys from "./keys.js";
import * as log from "./log.js";
import { connect } from "./socket.js";
import * as taps from "./taps.js";
import { watchWarnings } from "./warnings.js";

useTheme();
const token = await join.getToken();
if (token) {
  session.token = token;
  byId("sign-in").hidden = true;
  byId("table").hidden = false;
  log.keepScrolledToEnd();
  for (const part of [controls, dialog, chat, taps, importing, keys, attention]) part.listen();

  document.addEventListener(
    "patched",
    () => {
      const { role, acts, title = "", you = "" } = byId("title").dataset;
      document.documentElement.dataset.viewer = role;
      byId("chat").hidden = acts === undefined;
      if (role === "player" && !session.viewAs) join.saveSeat(you, title);
    },
    { once: true },
  );
  const mayBeReferee = () => (document.documentElement.dataset.viewer ?? "referee") === "referee";
  watchWarnings(`/pages/${session.table}/warnings`, mayBeReferee);
  connect(() => join.signOut("This link no longer opens a seat at this table. Ask the referee for a new one."));
}

// Starts a table's page.

import { session } from "./api.js";
import * as attention from "./attention.js";
import * as chat from "./chat.js";
import * as completion from "./completion.js";
import * as controls from "./controls.js";
import * as dialog from "./dialog.js";
import { byId, supportedBrowser, useTheme, whileBusy } from "./dom.js";
import * as guide from "./guide.js";
import * as grid from "./grid.js";
import * as importing from "./import.js";
import { getToken, showSignedOut } from "./join.js";
import * as keys from "./keys.js";
import * as latest from "./latest.js";
import * as log from "./log.js";
import * as progress from "./progress.js";
import { resume } from "./resume.js";
import { saveSeat } from "./seats.js";
import { connect } from "./socket.js";
import * as sound from "./sound.js";
import { setAddress } from "./storage.js";
import * as taps from "./taps.js";
import * as ties from "./ties.js";
import * as thoughts from "./thoughts.js";
import * as unread from "./unread.js";
import { watchWarnings } from "./warnings.js";

let isDrawn = false;

function showTable() {
  byId("sign-in").hidden = true;
  byId("table").hidden = false;
}

function onFirstPatch() {
  const { role, acts, title = "", you = "" } = byId("title").dataset;
  isDrawn = true;
  showTable();
  document.documentElement.dataset.viewer = role;
  byId("chat").hidden = acts === undefined;
  whileBusy(byId("table"), resume());
  if (session.viewAs) return;
  if (role === "player") saveSeat(session.table, { token: session.token, name: you, table: title });
  // The screen's token shows only what everyone sees, and a bookmark needs it.
  if (role === "screen") setAddress(`#${new URLSearchParams({ token: session.token })}`);
}

await supportedBrowser();
useTheme();
taps.listen();
session.token = await getToken();
showTable();
log.keepScrolledToEnd();
for (const part of [
  controls,
  dialog,
  chat,
  importing,
  guide,
  thoughts,
  keys,
  attention,
  latest,
  unread,
  completion,
  grid,
  sound,
  ties,
  progress,
])
  part.listen();
document.addEventListener("patched", onFirstPatch, { once: true });
const mayBeReferee = () =>
  !byId("table").hidden && (document.documentElement.dataset.viewer ?? "referee") === "referee";
watchWarnings(`/pages/${session.table}/warnings`, mayBeReferee);
// A reload takes all that the token had shown off the page, and keeps the drafts.
connect(() => (isDrawn ? location.reload() : showSignedOut()));

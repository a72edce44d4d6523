// The first page's hosting panel, and the warnings about the saved file.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { BINARY, launchBrowser, test } from "./harness.js";

test("the host lets phones in, plays online, changes the key and stops, with no terminal", async (evening) => {
  await evening.kill();
  await evening.start("--cloudflared", "crates/web/tests/cloudflared/opens");
  const host = await evening.visit(`/#key=${evening.hostKey}`);
  await host.sees("only this computer", "#hosting");
  await host.isAccessible("the panel");

  await host.tap("Let phones join");
  await host.sees(/No phone has arrived yet|on no network/, "#hosting");
  await host.tap("Play online");
  await host.sees("works from anywhere", "#hosting");
  assert.match(await host.page.getByLabel("The players' link").inputValue(), /^https:.+trycloudflare\.com\/join#\w+$/);
  await host.isAccessible("the panel, with a link");
  await host.tap("Copy the link");
  await host.sees("The link is copied.", "#hosting");

  await host.page.getByText("Stop Silvercord, or change the host key").click();
  await host.tap("Change the host key");
  await host.sees("The host key is changed", "#hosting");
  await assert.rejects(evening.api("/tables", evening.hostKey));
  await host.page.reload();

  host.expectsFailures = true;
  await host.page.getByText("Stop Silvercord, or change the host key").click();
  const [[status]] = await Promise.all([once(evening.server, "exit"), host.tap("Stop Silvercord")]);
  assert.equal(status, 0);
  await host.sees("Silvercord has stopped", "main");
});

test("started again, it gives the browser a file that leads to the running server's first page", async (evening) => {
  // Elsewhere the stand-in would be passed over, and a real browser opened.
  if (process.platform !== "linux") return;
  execFileSync(resolve(BINARY), [], { env: { PATH: resolve("tests/opener"), SILVERCORD_DATA: evening.data } });
  await evening.browser.close();
  evening.browser = await launchBrowser("127.0.0.1 127.0.0.1");
  const page = await evening.browser.newPage();
  await page.goto(pathToFileURL(join(evening.data, "open.html")).href, { waitUntil: "commit" });
  await page.getByRole("button", { name: "Let phones join" }).waitFor();
});

test("a table that is too damaged to open says so, and is exported from its page", async (evening) => {
  const { id } = await evening.table([], ["monster Doubt --hd 3", "narrate The stars lean in.", "harm Doubt 1"]);
  const { referee_token: token } = await evening.api(`/tables/${id}`, evening.hostKey);
  evening.server.kill("SIGTERM");
  await once(evening.server, "exit");
  const file = join(evening.data, "silvercord.db");
  writeFileSync(file, readFileSync(file, "latin1").replaceAll("stars lean", "stars leap"), "latin1");
  rmSync(join(evening.data, "backups"), { recursive: true });
  await evening.start();

  const host = await evening.visit(`/#key=${evening.hostKey}`);
  await host.sees("no backup has 1 entry", "#warnings");
  const referee = await evening.visit(`/t/${id}#token=${token}`);
  await referee.sees("no backup has 1 entry", "#warnings");
  const [download] = await Promise.all([referee.page.waitForEvent("download"), referee.tap("Export the table")]);
  assert.match(readFileSync(await download.path(), "utf8"), /harm Doubt 1/);
  await referee.tap("Dismiss");
  assert.equal(await referee.page.locator("#warnings").textContent(), "");
});

// A phone on the referee's network gets from the QR code to its first attack, over plain HTTP.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { BINARY, CHROMIUM, Evening, LAPTOP, PHONE, launchBrowser } from "./harness.js";
import { ADDRESSES, Network, whyNoNetwork } from "./network.js";
import { Person } from "./person.js";
import { lacking } from "./programs.js";

const skip = lacking("ip", "zbarimg") || whyNoNetwork();

/**
 * Reads the code on a page, as a camera would.
 * @param {Person} person
 * @param {string} folder
 */
async function scan({ page }, folder) {
  const path = join(folder, "code.png");
  await page.locator("#hosting .qr").screenshot({ path });
  return execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path], { encoding: "utf8" }).trim();
}

/**
 * @param {Evening} evening
 * @param {(machine: keyof typeof ADDRESSES, viewport: typeof PHONE) => Promise<Person>} open
 * @param {boolean} hasFlag
 */
async function joinAndAttack(evening, open, hasFlag) {
  const [referee, sam] = await Promise.all([open("laptop", LAPTOP), open("phone", PHONE)]);
  const base = `http://${ADDRESSES.laptop}:${evening.port}`;
  await referee.page.goto(`http://127.0.0.1:${evening.port}/#key=${evening.hostKey}`);
  if (!hasFlag) {
    const early = await sam.page.context().browser().newPage();
    await assert.rejects(early.goto(base), /ERR_CONNECTION_REFUSED/);
    await referee.tap("Let phones join");
  }
  await referee.sees("No phone has arrived yet", "#hosting");
  const link = await scan(referee, evening.data);
  assert.equal(link.split("#")[0], `${base}/join`);

  // The link is refused until there is a table.
  sam.expectsFailures = true;
  await sam.page.goto(link);
  assert.equal(await sam.page.evaluate(() => isSecureContext), false);
  await referee.page.getByText("No phone has arrived yet").waitFor({ state: "detached" });
  await referee.tap(/The Lost Property Office/);
  await sam.page.getByLabel("Your name").fill("Sam");
  await sam.tap("Join");
  await referee.tap("Menu");
  await referee.tap("Players and invite", "#dialog");
  await referee.tap("Quill", "#dialog [aria-label=Sam]");

  await sam.tap("Attack Queue", "#dock");
  await sam.pick(/Their self/);
  await sam.submit("Roll");
  for (const person of [sam, referee]) await person.sees(/Quill attacks Queue's sense of self/);
}

for (const [way, flags] of [
  ["--lan", ["--lan"]],
  ["Let phones join", []],
]) {
  test(`with ${way}, a phone on the network scans the code and attacks`, { skip }, async (context) => {
    const network = new Network();
    const browsers = [];
    context.after(() => Promise.all(browsers.map((browser) => browser.close())).finally(() => network.remove()));
    await network.connect();

    const work = async (evening) => {
      await evening.kill();
      evening.program = network.on("laptop", BINARY);
      await evening.start(...flags);
      const open = async (machine, viewport) => {
        const address = machine === "laptop" ? "127.0.0.1" : ADDRESSES.laptop;
        const browser = await launchBrowser(`${address} ${address}`, network.on(machine, CHROMIUM));
        browsers.push(browser);
        const page = await browser.newPage({ viewport, reducedMotion: "reduce" });
        const person = new Person(page, `http://${address}:${evening.port}`);
        evening.people.push(person);
        return person;
      };
      await joinAndAttack(evening, open, flags.length > 0);
    };
    await Evening.with(work, async () => undefined);
  });
}

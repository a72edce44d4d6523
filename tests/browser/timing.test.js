// What goes on while someone is in the middle of something.

import assert from "node:assert/strict";
import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];

/**
 * Holds back a page's next answer from this route, which the server has already given.
 * @param {import("./person.js").Person} person
 * @param {string} route
 */
async function delayAnswer(person, route) {
  const { page } = person;
  await person.stopAskingForReceipts();
  await page.evaluate((route) => {
    const { fetch } = window;
    let released;
    window.fetch = async (path, options) => {
      if (!path.includes(route)) return fetch(path, options);
      const response = await fetch(path, options);
      // A retry is held back too.
      await (released ??= new Promise((resolve) => (window.release = resolve)));
      window.fetch = fetch;
      return response;
    };
  }, route);
  return {
    held: () => page.waitForFunction(() => window.release),
    release: () => page.evaluate(() => window.release()),
  };
}

test("a draft never goes out in another voice", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const [sam, referee] = [await sit("Sam"), await sit("referee")];
  await sam.page.locator("#talk").fill("I do not trust Volg");
  await play("return Mira");
  await sam.page.getByRole("radio", { name: "Say" }).waitFor();
  await sam.tap("Send");
  await sam.sees("has gone", "#heard");

  await referee.choose("Doubt");
  await referee.page.getByRole("radio", { name: "Think" }).check();
  await referee.page.locator("#talk").fill("They suspect nothing");
  await referee.choose("Volg");
  await referee.tap("Send");
  await referee.sees("has gone", "#heard");
  assert.doesNotMatch((await play("log")).text.join(), /trust|suspect/);

  await sam.page.getByRole("radio", { name: "Say" }).check();
  await sam.tap("Send");
  await referee.sees(/Mira says.*I do not trust Volg/);
});

test("a slow answer does not close the next dialog", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam");
  await sam.tap("Move", "#dock");
  await sam.fill({ "Any place that can be imagined": "Mill" });
  const answer = await delayAnswer(sam, "/commands");
  await sam.tap("Go", "#dialog");
  await answer.held();
  await sam.close();
  await sam.tap("Shift", "#dock");
  await sam.fill({ "The new form": "Heron" });
  await answer.release();
  await sam.sees("Heron", ".preview");
  await sam.submit("Roll");
});

test("a dialog catches up with what happened while it was on its way", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "return Volg", "knockout Volg"]);
  const referee = await sit("referee");
  await referee.choose("Volg");
  const answer = await delayAnswer(referee, "/dialog");
  await referee.tap("More", ".referee-actions");
  await answer.held();
  await play("leave Volg");
  await referee.sees("drifts free");
  await answer.release();
  await referee.submit("Harm");
});

test("an open attack keeps its ticks on their own spells, and loses a victim who is hidden", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam");
  await sam.tap("Attack Doubt", "#dock");
  await sam.unfold("Spells, the cord");
  await sam.dialog.getByLabel("Web").check();
  await play("attack Doubt Mira self --feed Fireball --dice 1");
  await sam.dialog.getByLabel("Fireball").waitFor({ state: "detached" });
  assert.deepEqual(await sam.dialog.locator("label:has(input[type=checkbox]:checked)").allTextContents(), ["Web +2"]);
  await play("hide Doubt");
  await sam.sees("no longer in sight", "#dialog");
});

test("a button does not move from under a finger", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam", { viewport: PHONE });
  // The page's clock stands still, so that the press is a short one however slow the machine is.
  await sam.page.clock.install();
  await sam.page.clock.pauseAt(Date.now() + 5000);
  await sam.page.locator("#scene").getByText("Doubt").hover();
  await sam.page.mouse.down();
  await play("encounter --dice 6,1");
  await play("character Ansa --level 1 --int 9 --wis 9 --cha 9");
  await play("project Ansa --by magic");
  while (!(await Promise.all(sam.received)).join().includes("Ansa")) await play("show");
  await sam.page.mouse.up();
  await sam.page.clock.resume();
  await sam.sees("Mira attacks Doubt", "#dialog");
  await sam.sees("Ansa", "#scene");
});

test("the focus stays among the actions when its button goes", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam");
  await sam.page.getByRole("button", { name: "Go home" }).press("Enter");
  await sam.sees("awake", "#at-hand");
  assert.equal(await sam.page.evaluate(() => document.activeElement.id), "dock");
});

test("a line that was sent leaves the box, and what was typed after it stays", async (evening) => {
  const sam = await (await evening.table(PLAYERS, FIGHT)).sit("Sam");
  const answer = await delayAnswer(sam, "/commands");
  await sam.page.locator("#talk").pressSequentially("Run!\nOr hide");
  await answer.held();
  await answer.release();
  await sam.page.waitForFunction(() => document.querySelector("#talk").value === "Or hide");
});

test("the sheet stays on its being through a reconnection", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  await referee.choose("Doubt");
  await referee.page.evaluate(() => {
    window.shown = new Set();
    document.addEventListener("patched", () => window.shown.add(document.querySelector("#at-hand h2").textContent));
    dispatchEvent(new Event("online"));
  });
  await play("narrate The stars come back.");
  await referee.sees("The stars come back.");
  assert.deepEqual(await referee.page.evaluate(() => [...window.shown]), ["Doubt"]);
});

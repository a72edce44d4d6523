// Who hears a thought, and dice as players write them.

import assert from "node:assert/strict";
import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];

/** @param {import("./person.js").Person} person */
const draftIsSent = (person) => person.page.waitForFunction(() => document.querySelector("#talk").value === "");

test("out-of-game talk is not heard, and its speaker chooses how to send it", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const [sam, jo] = [await sit("Sam", { viewport: PHONE }), await sit("Jo")];
  const talk = sam.page.locator("#talk");
  await sam.turnTo("Story");
  await talk.fill("Whose turn is it to buy pizza?");
  await sam.sees("sounds like out-of-game talk", "#heard");
  await sam.fitsTheScreen();
  await sam.isAccessible("the offers");

  await sam.tap("Send");
  await sam.sees("sounds like out-of-game talk");
  assert.equal(await talk.inputValue(), "Whose turn is it to buy pizza?");
  assert.doesNotMatch((await Promise.all(jo.received)).join(), /pizza/);
  await sam.tap("Say it out of game", "#heard");
  await jo.sees("Whose turn is it to buy pizza?", "#log .ooc");
  await draftIsSent(sam);

  await talk.fill("This cave smells of pizza");
  await sam.sees("This cave", "#heard");
  await sam.tap("Think it anyway", "#heard");
  await jo.sees("Mira thinks: This cave smells of pizza", "#log .thought");
  await draftIsSent(sam);
});

test("a draft shows who will hear it as they come and go, and nobody hidden", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "monster Castaway --hd 1 --kind mortal --hidden"]);
  const sam = await sit("Sam");
  await sam.page.locator("#talk").fill("I duck, but does Volg get a Wisdom save?");
  await sam.sees("I duck… a bracing against harm, with Volg in mind.", "#heard");
  await sam.sees(/Volg will hear it/, "#heard");
  await play("move Volg Mill");
  await sam.sees("Nobody in sight can hear it", "#heard");
  assert.doesNotMatch((await Promise.all(sam.received)).join(), /Castaway/);
});

test("a monster's thought would reach nobody, until the referee lets them hear it", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const [referee, sam] = [await sit("referee"), await sit("Sam")];
  await referee.choose("Doubt");
  await referee.page.getByRole("radio", { name: "Think" }).check();
  await referee.page.locator("#talk").fill("They suspect nothing");
  await referee.sees("Nobody hears that", "#heard");
  await referee.tap("Let them hear it", "#heard");
  await sam.sees("Doubt thinks: They suspect nothing", "#log .thought");

  await referee.tap("Best move");
  await referee.sees("nobody hears what it thinks", "dialog[open]");
  const reasoning = await referee.dialog.locator("blockquote").textContent();
  await referee.tap("Let them hear it", "dialog[open]");
  await sam.sees(`Doubt thinks: ${reasoning}`);
});

test("a player throws an exploding die until it stops, and sees a target's chance", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam", { viewport: PHONE });
  await sam.tap("Menu", "#top");
  await sam.tap(/I roll physical dice/, "dialog[open]");
  await sam.tap("Roll dice", "dialog[open]");
  await sam.fill({ Dice: "d6! >= 8 to leap" });
  await sam.submit("Roll");
  for (const face of ["6", "3"]) {
    const question = await sam.page.locator("#asks article").elementHandle();
    await sam.page.locator("#asks").getByLabel("Die 1 (d6)").fill(face);
    await sam.tap("These are my dice", "#asks");
    await question.waitForElementState("hidden");
  }
  await sam.sees("Sam rolls 9 to leap, which succeeds.", "#announcer");

  await sam.tap("Menu", "#top");
  await sam.tap("Roll dice", "dialog[open]");
  await sam.tap("Exact chances of any dice", "dialog[open]");
  // Both dialogs have a field for dice.
  await sam.dialog.getByRole("button", { name: "Exact chances of any dice" }).waitFor({ state: "detached" });

  await sam.fill({ Dice: "d6! >= 8" });
  await sam.page.keyboard.press("Enter");
  await sam.sees(/It succeeds 13\.9% of the time/, "dialog[open]");
});

test("a whisper stays marked until it has been in view, through a reload or a story scrolled back", async (evening) => {
  const chatter = Array.from({ length: 40 }, (_, line) => `ooc Line ${line}`);
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, ...chatter]);
  const sam = await sit("Sam", { viewport: PHONE });
  const mark = sam.page.locator("#tabs [data-unread]");
  await sam.turnTo("Story");
  await mark.waitFor({ state: "detached" });

  await sam.page.locator("#log > li").first().scrollIntoViewIfNeeded();
  await sam.page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
  await play("whisper Sam Behind you");
  await sam.sees("New talk below", "#later");
  await sam.isAccessible("unread talk");
  await sam.tap("New talk below");
  await mark.waitFor({ state: "detached" });

  await sam.turnTo("Scene");
  await play("whisper Sam Above you");
  await play("narrate The wind drops.");
  await sam.sees("The wind drops", "#latest");
  await sam.page.reload();
  await sam.sees("Above you", "#latest");
  await mark.click();
  await mark.waitFor({ state: "detached" });

  await sam.turnTo("Scene");
  await sam.page.reload();
  await sam.sees("Doubt", "#scene");
  assert.equal(await mark.count(), 0);
  assert.equal(await sam.page.locator("#latest").textContent(), "");
});

// A tap means what the person saw, and one intention is one move.

import assert from "node:assert/strict";
import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];
const count = async (play, pattern) => (await play("log")).text.filter((line) => pattern.test(line)).length;

/**
 * Starts counting the clicks that the page lets through, and gives a way to read the count.
 * @param {import("playwright-core").Page} page
 */
async function countClicks(page) {
  await page.evaluate(() => document.addEventListener("click", () => (window.clicks = (window.clicks ?? 0) + 1)));
  return () => page.evaluate(() => window.clicks);
}

test("what slides under a finger does not take the second half of a double tap", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  await play("attack Mira Doubt world --damage 2", "Sam");
  await play("attack Volg Doubt world --damage 3", "Jo");
  const referee = await sit("referee");
  const allow = referee.page.getByRole("button", { name: "Allow" });
  const box = await allow.first().boundingBox();
  await referee.tapTwice(box, 400, () => referee.sees("Mira attacks Doubt"));
  assert.deepEqual(await allow.boundingBox(), box, "the other claim has slid under the pointer");
  assert.equal((await play("show")).table.questions.length, 1);
  await referee.tap("Allow");
  await referee.sees("Volg attacks Doubt");

  await evening.table([], []);
  const host = await evening.visit(`/#key=${evening.hostKey}`);
  const remove = host.page.getByRole("button", { name: /^Delete/ });
  await host.tapTwice(await remove.first().boundingBox(), 400, () => host.sees("is deleted", "#deleted"));
  assert.equal((await evening.api("/tables", evening.hostKey)).tables.length, 1);
  await host.tap("Bring it back", "#deleted");
  await remove.nth(1).waitFor();
});

test("a double tap removes one item of a list, though the next takes its number", async (evening) => {
  const recorded = ["write Mill", "write Dusk --scene 1 --record", "narrate One", "narrate Two", "narrate Six"];
  const referee = await (await evening.table([], [...recorded, "record --stop"])).sit("referee");
  await referee.tap("Guide");
  await referee.tap(/^1/, "#dialog .scenes");
  await referee.sees("1. Dusk", "#dialog .scene-title");
  await referee.tap("Edit", "#dialog");
  const remove = referee.dialog.getByRole("button", { name: /^Remove .*(One|Two|Six)/ });
  await remove.first().scrollIntoViewIfNeeded();
  const clicks = await countClicks(referee.page);
  await referee.tapTwice(await remove.first().boundingBox(), 400, () => remove.nth(2).waitFor({ state: "detached" }));
  assert.equal(await clicks(), 1);
});

test("a double tap on Done ends one character's turn, though the sheet moves on to the next", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "assign Volg Sam", "encounter --dice 6,1"]);
  const sam = await sit("Sam");
  await sam.sees("Mira", "#at-hand h2");
  const done = sam.page.locator("#at-hand").getByRole("button", { name: "Done" });
  const box = await done.boundingBox();
  await sam.tapTwice(box, 400, () => sam.sees("Volg", "#at-hand h2"));
  // Commands keep their order, so a second Done would come before this.
  await sam.page.locator("#talk").fill("Wait");
  await sam.tap("Send");
  await sam.sees("Wait");
  assert.equal(await count(play, /is done/), 1);
  assert.deepEqual(await done.boundingBox(), box, "the next character's button is under the pointer");
});

test("a double tap on Next turn does not ask for the initiative that it leads to", async (evening) => {
  const lines = [...FIGHT, "encounter --dice 1,6", "dice physical", "done Mira", "done Volg"];
  const referee = await (await evening.table(PLAYERS, lines)).sit("referee");
  const clicks = await countClicks(referee.page);
  const box = await referee.page.getByRole("button", { name: "Next turn" }).boundingBox();
  await referee.tapTwice(box, 400, () => referee.sees("Roll initiative", "#round"));
  assert.equal(await clicks(), 1);
});

test("a double tap does not reach through a dialog that closes", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam", { viewport: PHONE });
  const clicks = await countClicks(sam.page);
  await sam.tap("Move", "#dock");
  await sam.fill({ "Any place that can be imagined": "Mill" });
  const go = await sam.dialog.getByRole("button", { name: "Go", exact: true }).boundingBox();
  await sam.tapTwice(go, 400, () => sam.dialog.waitFor({ state: "hidden" }));
  assert.equal(await clicks(), 2, "only Move and Go were clicked");
  assert.equal((await play("show Mira")).being.astral.place, "Mill");
});

test("each deliberate repeat counts", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "monster Ox --hd 30"]);
  const referee = await sit("referee");
  await referee.tapTwice(await referee.page.getByRole("button", { name: "Harm 1" }).boundingBox(), 200);
  await referee.sees("6 of 8");

  const hp = async () => (await play("show Ox")).being.astral.hp;
  const before = await hp();
  for (let blows = 0; blows < 11; blows++) await play("harm Ox 1");
  await referee.page.locator("#log li", { hasText: "Ox is harmed" }).nth(10).waitFor();
  await referee.page.evaluate(() => {
    for (let presses = 0; presses < 10; presses++) document.dispatchEvent(new KeyboardEvent("keydown", { key: "u" }));
  });
  await referee.page.locator("#log li", { hasText: "Taken back" }).nth(9).waitFor();
  assert.equal(await hp(), before - 1);
});

test("a retry ends when the socket shows its move, and the same attack later is a new one", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const proxy = await evening.proxy();
  const sam = await sit("Sam", { proxy });
  await sam.tap("Attack Doubt", "#dock");
  await sam.pick(/Their senses/);
  proxy.cutSockets();
  proxy.lose("lose-reply");
  await sam.tap("Roll", "#dialog");
  await sam.sees("cannot be reached", "#dialog");
  proxy.mend();
  await sam.dialog.waitFor({ state: "hidden" });
  assert.equal(await count(play, /Mira attacks/), 1);

  await sam.tap("Attack Doubt", "#dock");
  await sam.pick(/Their senses/);
  await sam.submit("Roll");
  assert.equal(await count(play, /Mira attacks/), 2);
});

test("a retry is the same move after other commands, and after a reload", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const proxy = await evening.proxy();
  const sam = await sit("Sam", { proxy });
  const attack = async (axis) => {
    await sam.tap("Attack Doubt", "#dock");
    await sam.pick(axis);
    await sam.tap("Roll", "#dialog");
  };
  proxy.cutSockets();
  proxy.lose("lose-reply");
  await attack(/Their senses/);
  await sam.sees("cannot be reached", "#dialog");
  await sam.close();
  proxy.lose("pass");
  await sam.page.locator("#talk").fill("Did it land?");
  await sam.tap("Send");
  await sam.page.waitForFunction(() => document.querySelector("#talk").value === "");
  await attack(/Their senses/);
  await sam.dialog.waitFor({ state: "hidden" });
  assert.equal(await count(play, /Mira attacks/), 1);

  proxy.lose("lose-reply");
  await sam.page.locator("#talk").fill("Sent, not a draft");
  await sam.tap("Send");
  await sam.sees("cannot be reached", "#heard");
  await attack(/Their self/);
  await sam.sees("cannot be reached", "#dialog");
  await sam.page.reload();
  proxy.mend();
  await sam.sees("Sent, not a draft");
  await sam.page.locator("#table:not([aria-busy])").waitFor();
  assert.deepEqual([await sam.dialog.isVisible(), await sam.page.locator("#talk").inputValue()], [false, ""]);
  assert.equal(await count(play, /Mira attacks/), 2);
});

test("a chat line whose reply is lost leaves the box, with its error, once the log shows it", async (evening) => {
  const proxy = await evening.proxy();
  const sam = await (await evening.table(PLAYERS, FIGHT)).sit("Sam", { proxy });
  proxy.cutSockets();
  proxy.lose("lose-reply");
  await sam.page.locator("#talk").fill("Run for it");
  await sam.tap("Send");
  await sam.sees("cannot be reached", "#heard");
  proxy.mend();
  proxy.lose("lose-reply");
  await sam.page.waitForFunction(() => document.querySelector("#talk").value === "");
  await sam.page.locator("#heard .error").waitFor({ state: "detached" });
  assert.equal(await sam.page.locator("#log").getByText("Run for it").count(), 1);
});

test("dropped packets give a busy mark at once, and the word offline within three seconds", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const proxy = await evening.proxy();
  const referee = await sit("referee", { proxy });
  await referee.sees(/%/, "#meter");
  await referee.page.clock.install();
  await referee.page.reload();
  await referee.sees(/%/, "#meter");
  // The page's own clock counts the seconds, however slow the machine is.
  await referee.page.clock.pauseAt((await referee.page.evaluate(() => Date.now())) + 5000);
  const scene = await referee.page.locator("#stage").boundingBox();
  proxy.goSilent();
  await referee.tap("Harm 1");
  assert.equal(await referee.page.locator("button[aria-busy]").textContent(), "Harm 1");
  await referee.page.clock.runFor(3000);
  assert.match(await referee.page.locator("#offline").textContent(), /Offline/);
  assert.deepEqual(await referee.page.locator("#stage").boundingBox(), scene, "the notice has moved the page");

  await referee.page.keyboard.press("Enter");
  await referee.sees("Still waiting", "#toast");
  proxy.mend();
  await referee.page.clock.resume();
  await referee.page.locator("button[aria-busy]").waitFor({ state: "detached" });
  assert.equal(await referee.page.locator("#offline").textContent(), "");
  assert.equal(await count(play, /Mira is harmed/), 1);
});

test("drafts and half-filled forms survive a reload, and a look through a player's eyes", async (evening) => {
  const { id, play, sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  await referee.page.getByRole("radio", { name: "Out of game" }).check();
  await referee.page.locator("#talk").fill("Back in five");
  await referee.tap("Add", "#top");
  await referee.tap(/^A character/, "#dialog");
  await referee.fill({ "Character's name": "Ilse", Level: 2, Spell: "Light" });
  await referee.tap("Another", "#dialog");
  await referee.page.keyboard.type("Web");

  await referee.page.reload();
  await referee.dialog.waitFor();
  await referee.page.goto(`${evening.origin}/t/${id}?as=Sam`);
  await referee.tap("Back to my own eyes");
  await referee.page.waitForFunction(() => document.querySelector("#talk").value === "Back in five");
  await play("narrate The form is drawn again.");
  await referee.sees("drawn again");
  await referee.submit("Join the game");
  const { being } = await play("show Ilse");
  assert.deepEqual([being.level, being.spells.map((spell) => spell.name).sort()], [2, ["Light", "Web"]]);
  await referee.tap("Send");
  await referee.sees("Back in five", "#log .ooc");
});

test("faces typed for physical dice survive a reload", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "dice physical"]);
  const referee = await sit("referee");
  const faces = referee.page.locator("#dice[open] .faces input");
  await referee.tap("Start an encounter");
  await faces.first().fill("2");
  await referee.page.reload();
  await faces.last().fill("5");
  await referee.tap("These are my dice", "#dice");
  await referee.sees("the party 2, the foes 5");
  assert.equal(await count(play, /Round 1 begins/), 1);
});

test("an adventure that is tapped again after a lost reply makes one table", async (evening) => {
  const proxy = await evening.proxy();
  const host = await evening.visit(`/#key=${evening.hostKey}`, { proxy });
  const adventure = host.page.locator("[data-adventure=astral]");
  proxy.lose("lose-reply", "/astral");
  await adventure.click();
  await host.sees("cannot be reached", "#problem");
  proxy.mend();
  await adventure.click();
  await host.page.waitForSelector("#title");
  assert.equal((await evening.api("/tables", evening.hostKey)).tables.length, 1);
});

test("an open dialog follows the game, and keeps what was picked in it", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "return Volg", "knockout Volg", "leave Volg"]);
  const [referee, sam] = [await sit("referee"), await sit("Sam")];
  await sam.tap("Shift", "#dock");
  await sam.fill({ "The new form": "Heron" });
  await play("attack Doubt Mira self --feed Fireball --dice 1");
  await sam.dialog.getByLabel("Fireball").waitFor({ state: "detached" });

  await referee.tap("Players");
  await referee.sees("● here", "#dialog");
  await sam.submit("Roll");
  await referee.sees("Heron");
  await sam.page.close();
  await referee.dialog.getByText("● here").waitFor({ state: "detached" });
  await referee.close();

  await referee.choose("Volg");
  await referee.tap("Forecast");
  await referee.dialog.waitFor();
  const before = await referee.dialog.textContent();
  await play("far Volg");
  await referee.page.waitForFunction((old) => document.querySelector("#dialog").textContent !== old, before);
});

test("a refusal offers its remedy or marks its field, and an unchanged Edit just closes", async (evening) => {
  const brann = "character Brann --level 1 --int 9 --wis 9 --cha 9 --taught";
  const { sit } = await evening.table(PLAYERS, [...FIGHT, brann]);
  const referee = await sit("referee");
  await referee.choose("Brann");
  await referee.tap("Edit", ".referee-actions");
  await referee.submit("Save");
  await referee.tap("Project", "#dock");
  await referee.pick(/Meditation/);
  await referee.tap("Project", "#dialog");
  await referee.tap("Put “meditates” on the sheet", "#dialog .error");
  await referee.dialog.locator(".error").waitFor({ state: "hidden" });
  await referee.submit("Project");

  await referee.tap("Add", "#top");
  await referee.tap(/^A monster/, "#dialog");
  await referee.fill({ "Monster's name": "Gnat", "Hit dice": "lots" });
  await referee.tap("Add", "#dialog");
  assert.equal(await referee.dialog.locator("[aria-invalid]:focus").inputValue(), "lots");
});

test("a page that loses one of its scripts loads again", async (evening) => {
  const { id, tokens } = await evening.table(PLAYERS, FIGHT);
  const proxy = await evening.proxy();
  proxy.lose("lose-request", "/morph.js");
  const sam = await evening.visit(`/t/${id}#token=${tokens.Sam}`, { proxy });
  await sam.sees("Trying again", "body");
  proxy.mend();
  await sam.sees("Mira", "#at-hand");
});

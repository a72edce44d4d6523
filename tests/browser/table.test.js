// What the referee and the players can do beyond the adventures.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, test } from "./harness.js";
import { FIGHT, MIXED } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];

test("a player attacks in three taps, and gets a hit chance only once numbers are revealed", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "encounter --dice 6,1"]);
  const [sam, jo] = [await sit("Sam", { viewport: PHONE }), await sit("Jo", { viewport: PHONE })];
  await sam.tap(/Doubt/, "#scene");
  await sam.pick(/Their senses/);
  await sam.sees("Mira would roll 1 die", ".preview");
  assert.doesNotMatch(await sam.dialog.textContent(), /%/);
  await sam.submit("Roll");
  assert.equal(sam.taps, 3);
  await jo.sees("Mira attacks Doubt", "#announcer");

  await sam.page
    .locator("#dock")
    .getByRole("button", { name: "Attack", exact: true, disabled: true })
    .click({ force: true });
  await sam.sees("already attacked this round", "#toast");
  await play("reveal Doubt --numbers");
  await jo.tap("Attack Doubt", "#dock");
  await jo.dialog.getByRole("radio", { name: /Their senses 70%/ }).waitFor();
});

test("a thought shows how it will be heard, and out-of-game talk stands apart", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const [sam, jo] = [await sit("Sam"), await sit("Jo")];
  await sam.page.locator("#talk").fill("I'm a third-level fighter, and there are two rooms on this level");
  await sam.page.locator("#feeling select").selectOption("dread");
  await sam.sees(/with dread: I'm a .*, and there are two rooms on this level/, "#heard");
  await sam.tap("Send");
  await jo.sees(/Mira thinks, with dread/, "#log .thought");
  assert.doesNotMatch((await Promise.all(jo.received)).join(), /third-level/);

  await sam.page.waitForFunction(() => document.querySelector("#talk").value === "");
  await sam.page.getByRole("radio", { name: "Out of game" }).check();
  await sam.page.locator("#talk").fill("I have 3 HP and no pizza");
  await sam.tap("Send");
  await jo.sees("I have 3 HP and no pizza", "#log .ooc");
});

test("a death offers the goal to the player", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, MIXED);
  const jo = await sit("Jo", { viewport: PHONE });
  await play("die Volg");
  await jo.tap("Home", "#asks");
  await jo.sees("Their goal: Home");
});

test("the meter follows the encounter, and the best move is one tap", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  const percent = (chance) => (chance < 0.0005 ? "<0.1%" : `${(100 * chance).toFixed(1)}%`);
  const showsTheOdds = async () => referee.sees(percent((await play("odds")).odds.win), "#meter");
  await play("monster Dread --hd 6");
  await showsTheOdds();
  await referee.tap("Add", "#top");
  await referee.tap(/From the bestiary/, "#dialog");
  await referee.fill({ Search: "undead sexton" });
  await referee.page.waitForFunction(() => document.querySelectorAll(".bestiary li").length < 4);
  await referee.tap(/^Add /, ".bestiary");
  await referee.sees(/appears at Threshold/, "#dialog-notice");
  await referee.close();
  await showsTheOdds();

  await referee.choose("Doubt");
  await referee.tap("Best move");
  await referee.tap("Think it aloud", "#dialog");
  await referee.sees(/Doubt thinks/);
  await referee.submit("Take the best");
  await referee.sees(/Doubt attacks/);
});

test("editing sends only what changed, so a spent spell stays spent", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "attack Mira Doubt world --spend Web --dice 2"]);
  const referee = await sit("referee");
  await referee.tap("Edit", ".referee-actions");
  await referee.fill({ Cha: 14, Knacks: "" });
  await referee.submit("Save");
  const { being } = await play("show Mira");
  assert.deepEqual([being.cha, being.knacks, being.spells.map((spell) => spell.name)], [14, [], ["Fireball", "Sleep"]]);

  await referee.tap("Undo");
  await referee.sees("Taken back");
  assert.equal((await play("show Mira")).being.cha, 9);
});

test("waiting previews who would burn out, and changes nothing until it is confirmed", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...MIXED, "far Volg"]);
  const referee = await sit("referee");
  await referee.tap("Time");
  await referee.fill({ Hours: 12 });
  await referee.sees("Volg burns out", ".preview");
  assert.equal((await play("show")).clock, 0);
});

test("an import is previewed, confirmed in a tap, shelved, and undone in one step", async (evening) => {
  const { play, sit } = await evening.table([], []);
  const referee = await sit("referee");
  const names = async () => (await play("show")).table.beings.map((being) => `${being.name} ${being.nature}`);
  await referee.tap("Add", "#top");
  await referee.tap(/^Import/, "#dialog");
  await referee.dialog
    .getByLabel("Paste")
    .fill("Bell Wraith: AC 3, HD 4**, Morale 12. An undead thing.\nMuddle: AC 9, HD lots, Morale 2");
  await referee.dialog
    .getByLabel("files", { exact: false })
    .last()
    .setInputFiles({
      name: "party.csv",
      mimeType: "text/csv",
      buffer: Buffer.from("Name;Level;Int;Wis;Cha\nIlse;3;15;9;11\n"),
    });
  await referee.sees("2 beings found", "#dialog");
  await referee.sees(/line 2/, ".problems");
  assert.deepEqual(await names(), []);

  await referee.dialog
    .getByRole("checkbox", { name: /undead/ })
    .first()
    .check();
  await referee.submit("Add to the table");
  assert.deepEqual(await names(), ["Bell Wraith undead", "Ilse character"]);
  await play("undo");
  assert.deepEqual(await names(), []);
  await play("summon Bell Wraith");
});

test("sheets and the reference print, and the recap and the export download", async (evening) => {
  const { sit } = await evening.table(PLAYERS, MIXED);
  const referee = await sit("referee");
  await referee.page.evaluate(() => (window.print = () => {}));
  for (const [button, pages] of [
    ["Print sheets", 3],
    ["Print the reference", 1],
  ]) {
    await referee.tap("Menu");
    await referee.submit(button);
    const pdf = await referee.page.pdf({ format: "Letter" });
    assert.equal(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g).length, pages, button);
  }
  await referee.tap("Menu");
  const saved = async (button) => {
    const [download] = await Promise.all([referee.page.waitForEvent("download"), referee.tap(button, "#dialog")]);
    return download.path();
  };
  assert.match(readFileSync(await saved("Save the recap"), "utf8"), /^# Friday\n[^]*Mira attacks Doubt/);

  const exported = await saved("Export the table");
  const host = await evening.visit(`/#key=${evening.hostKey}`);
  await host.tap("Delete Friday");
  await host.page.getByText("Carry on").waitFor({ state: "detached" });
  referee.expectsFailures = true;
  await host.page.getByText("Restore an export").click();
  await host.page.getByLabel("An exported table").setInputFiles(exported);
  await host.tap(/^Friday/);
  await host.sees("Mira attacks Doubt");

  await host.page.goto(evening.origin);
  host.expectsFailures = true;
  await host.page.getByText("Restore an export").click();
  await host.page.getByLabel("An exported table").setInputFiles(exported);
  await host.sees(/, restored /, "#offers");
});

test("the referee looks through a player's eyes, and the table screen shows what all may see", async (evening) => {
  const { sit } = await evening.table(PLAYERS, [...FIGHT, "monster Lurker --hd 2 --hidden", "whisper Sam Behind you"]);
  const referee = await sit("referee");
  await referee.tap("Players");
  await referee.tap("Table screen", "#dialog");
  const screen = await evening.visit(await referee.dialog.getByLabel("The screen's link").inputValue());
  await screen.sees("Doubt", "#scene");
  assert.doesNotMatch(await screen.page.locator("#table").textContent(), /Lurker|Behind you/);

  await referee.close();
  await referee.tap("Players");
  await referee.unfold("Their eyes");
  await referee.tap("Look through their eyes", "#dialog");
  await referee.sees("through Sam's eyes", "#title");
  assert.doesNotMatch(await referee.page.locator("#table").textContent(), /Lurker/);
  await referee.tap("Back to my own eyes");
  await referee.sees("Lurker", "#scene");
});

test("the recap through a player's eyes is that player's", async (evening) => {
  const { id, sit } = await evening.table(PLAYERS, [...FIGHT, "monster Lurker --hd 2 --hidden"]);
  const referee = await sit("referee");
  await referee.page.goto(`${evening.origin}/t/${id}?as=Sam`);
  await referee.tap("Menu");
  const [download] = await Promise.all([referee.page.waitForEvent("download"), referee.tap("Save the recap")]);
  const recap = readFileSync(await download.path(), "utf8");
  assert.match(recap, /Mira/);
  assert.doesNotMatch(recap, /Lurker/);
});

test("a refusal is said once, and speaks of flags only to someone who typed", async (evening) => {
  const { sit } = await evening.table(PLAYERS, ["character Brann --level 3", "assign Brann Sam"]);
  const sam = await sit("Sam");
  await sam.tap("Project", "#dock");
  await sam.sees("Brann needs Int, Wis and Cha", "#dialog");
  await sam.fill({ Int: 9, Wis: 9, Cha: 9 });
  await sam.tap("Go on", "#dialog");
  await sam.pick(/Meditation/);
  await sam.sees("Put “meditates” on the sheet", ".preview");
  await sam.tap("Project", "#dialog");
  await sam.sees("no meditative powers", "#dialog .error");
  const shown = await sam.dialog.innerText();
  assert.deepEqual([shown.match(/no meditative powers/g).length, shown.includes("--")], [1, false]);

  await sam.close();
  await sam.page.getByRole("radio", { name: "Command" }).check();
  await sam.page.locator("#talk").fill("project Brann --by meditation");
  await sam.sees("meditation", "#completions");
  await sam.tap("Send");
  await sam.sees("set Brann --meditates", "#heard");
});

test("an attack on the cord shows its own chance, and no other", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  await referee.choose("Doubt");
  await referee.tap("Attack Mira", "#dock");
  await referee.pick(/Their self 60%/);
  await referee.unfold("Spells, the cord");
  await referee.dialog.getByLabel("silver cord").check();
  await referee.sees("against AC 16", ".preview");
  assert.deepEqual((await referee.dialog.innerText()).match(/\d+%/g), ["25%"]);
});

test("the scene has room on a phone on its side, and the story shows beside it on a tablet", async (evening) => {
  const { sit } = await evening.table(PLAYERS, [...FIGHT, "monster Homesickness --hd 2", "encounter --dice 6,1"]);
  const sam = await sit("Sam", { viewport: PHONE });
  const box = (selector) => sam.page.locator(selector).first().boundingBox();
  assert.ok((await box("#scene strong:text('Homesickness')")).height < 25, "a word is broken");
  await sam.page.setViewportSize({ width: 700, height: 340 });
  assert.ok((await box("#stage")).height > 300);
  await sam.fitsTheScreen();
  await sam.page.setViewportSize({ width: 820, height: 1100 });
  assert.ok((await box("#story")).x >= (await box("#stage")).width);
  await sam.fitsTheScreen();
});

test("the referee picks a being from the turn order, and can force what was refused", async (evening) => {
  const lines = [...FIGHT, "rule initiative individual", "encounter --dice 1,2,6", "move Doubt Mill"];
  const referee = await (await evening.table(PLAYERS, lines)).sit("referee");
  await referee.tap("Doubt", "#round");
  await referee.sees("Doubt", "#at-hand h2");
  await referee.tap("More", ".referee-actions");
  await referee.tap("Move", "#dialog");
  await referee.fill({ "Any place that can be imagined": "Well" });
  await referee.tap("Go", "#dialog");
  await referee.dialog.getByLabel("Force it").check();
  await referee.submit("Go");
  await referee.sees("Doubt goes to Well");
});

test("the players' link waits for a table, and then leads to it", async (evening) => {
  await evening.kill();
  await evening.start("--public-url", evening.origin);
  const sam = await evening.visit("/", { viewport: PHONE });
  sam.expectsFailures = true;
  await sam.page.goto(evening.playersLink);
  await sam.sees("go on by itself", "#problem");
  await evening.table([], []);
  await sam.page.getByLabel("Your name").fill("Sam");
  await sam.tap("Join");
  await sam.sees("Friday", "#title");
});

test("a player whose character is gone can make another, and plays that one next", async (evening) => {
  const jo = await (await evening.table(PLAYERS, [...MIXED, "destroy Volg"])).sit("Jo", { viewport: PHONE });
  await jo.tap("Make another character", "#dock");
  await jo.fill({ "Character's name": "Ilse", Mana: 1, "Mental boxes": 4 });
  await jo.submit("Join the game");
  await jo.sees("Ilse", "#at-hand h2");
});

// How many taps and keys the referee's and the players' commonest work takes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

/** @typedef {import("./person.js").Person} Person */

const NAMES = ["Mira", "Volg", "Tin", "Ash", "Brann"];
const FIVE = [
  ...NAMES.map((name, index) => {
    const spells = index < 2 ? "--spell Sleep:1 --spell Web:2" : "";
    return `character ${name} --level 5 --int 13 --wis 10 --cha 9 ${spells}`;
  }),
  `project ${NAMES.join(" ")} --by magic`,
];
/** A fixed tactic keeps a test build quick. */
const AMBUSH = [...FIVE, "monster Gnat --hd 2 --count 6 --tactic beacon", "encounter --dice 1,6"];
/** What the referee's first view of `AMBUSH` had in 0.1.0, counted as below. */
const CONTROLS_BEFORE = 41;

/**
 * Counts every click and key that reaches a person's pages from now on.
 * @param {Person} person
 */
async function meter({ page }) {
  const counts = { taps: 0, keys: 0 };
  await page.exposeFunction("count", (kind) => counts[kind]++);
  const listen = () => {
    addEventListener("pointerdown", () => window.count("taps"), true);
    addEventListener("keydown", () => window.count("keys"), true);
  };
  await page.addInitScript(listen);
  await page.evaluate(listen);
  return counts;
}

/** How often the latest entry of the log has this text. @type {(person: Person, text: string | RegExp) => Promise<number>} */
const timesTold = (person, text) => person.page.locator("#log > li:last-child").getByText(text).count();
/** @type {(person: Person, name: string) => Promise<unknown>} */
const isOnSheet = ({ page }, name) => page.locator("#at-hand h2").getByText(name, { exact: true }).waitFor();

test("a round of six monsters takes two taps, and one undo", async (evening) => {
  const { play, sit } = await evening.table([], AMBUSH);
  const referee = await sit("referee");
  const counts = await meter(referee);
  await referee.tap("Foes act");
  await referee.sees("preys on whoever has most spells", "#dialog");
  await referee.isAccessible("the foes' dialog");
  await referee.submit("Roll");
  await referee.sees("The turn passes to the party");
  assert.equal(await timesTold(referee, /^Gnat \d attacks/), 6);
  assert.deepEqual(counts, { taps: 2, keys: 0 });
  await play("undo");
  assert.equal((await play("show Mira")).being.astral.hp, 7);
});

test("with physical dice it takes two taps and six faces in one box, and the next round waits for its own", async (evening) => {
  const lines = [...AMBUSH, "round --dice 6,1", "next", "dice physical"];
  const referee = await (await evening.table([], lines)).sit("referee", { viewport: PHONE });
  const counts = await meter(referee);
  await referee.tap("Foes act");
  await referee.sees("Your 6 d20s", "#dialog");
  await referee.fitsTheScreen();
  await referee.page.keyboard.type("20 1 1 20 1 1");
  await referee.submit("Roll");
  await referee.sees("Round 2 is over");
  assert.deepEqual([await timesTold(referee, "and hits"), await timesTold(referee, "and misses")], [2, 4]);
  assert.deepEqual(counts, { taps: 2, keys: 13 });

  await referee.sees("waiting for initiative", "#round");
  await referee.tap("Roll initiative");
  await referee.page.getByLabel("the party (d6)").fill("2");
  await referee.page.getByLabel("the foes (d6)").fill("5");
  await referee.page.keyboard.press("Enter");
  await referee.sees("Round 3 begins: the foes");
});

test("the referee changes a line, holds one back and has them speak", async (evening) => {
  const referee = await (await evening.table([], AMBUSH)).sit("referee");
  await referee.tap("Foes act");
  await referee.dialog.getByRole("combobox", { name: "Gnat 1" }).selectOption({ label: "45% · Brann's cord" });
  await referee.dialog.getByRole("combobox", { name: "Gnat 2" }).selectOption({ label: "Holds back" });
  await referee.dialog.getByLabel("Voice their reasoning").check();
  await referee.submit("Roll");
  await referee.sees("Gnat 1 attacks Brann's silver cord");
  await referee.sees(/Gnat 3 .*shines brightest/);
  assert.equal(await timesTold(referee, "Gnat 2"), 0);
});

test("a cold start reaches its first attack within 20 taps and 150 keys", async (evening) => {
  const referee = await evening.visit(`/#key=${evening.hostKey}`);
  const { page } = referee;
  await page.getByLabel("Its name").waitFor();
  const counts = await meter(referee);
  await page.getByLabel("Its name").click();
  await page.keyboard.type("Friday\n");
  await referee.tap("Enter the party");
  await referee.dialog.getByLabel("Name").first().waitFor();
  const rows = [
    "Ysolde\tc\t5\t10\t16\t12\tcu,bl,hol",
    "Mira\tm\t5\t17\t10\t9\tsl,web,fireb",
    "Volg\t\t4\t8\t11\t13",
    "Tin\t\t5\t13\t9\t14",
    "Brann\t\t3\t11\t13\t7",
  ];
  for (const key of `${rows.join("\n")}\n\n`) await page.keyboard.press({ "\t": "Tab", "\n": "Enter" }[key] ?? key);
  await referee.sees("Brann joins the game");
  await referee.sees(/Cure Light Wounds \+1.*Bless \+\d.*Hold P\w+ \+\d/, "#sheet");

  await referee.tap("Add", "#top");
  await referee.tap(/^A monster/, "#dialog");
  await referee.dialog.getByLabel("Monster's name").waitFor();
  for (const key of "Wight\t2\t3\n") await page.keyboard.press({ "\t": "Tab", "\n": "Enter" }[key] ?? key);
  await referee.sees("Wight 1 and Wight 2 appear");
  await referee.tap("Project", "#dock");
  await referee.pick(/^Magic/);
  await referee.submit("Project");
  await referee.sees(/Brann uses magic/);
  await referee.tap("Start an encounter");
  await referee.sees("Round 1 begins");
  await referee.tap(/^Attack \w/, "#dock");
  await referee.submit("Roll");
  await referee.sees(/ attacks /);
  assert.ok(counts.taps <= 20 && counts.keys <= 150, JSON.stringify(counts));
});

test("the grid takes whole lines, names a bad one, and has a spirit game's fields too", async (evening) => {
  const { play, sit } = await evening.table([], []);
  const referee = await sit("referee", { viewport: PHONE });
  await referee.tap("Enter the party");
  await referee.dialog.getByLabel("Name").first().fill("Ysolde, Cleric 5, 10 16");
  await referee.isAccessible("the grid");
  await referee.tap("Add the party", "#dialog");
  await referee.sees("Ysolde: give just three scores", "#dialog .error");
  await referee.dialog.getByLabel("Name").first().fill("Ysolde, Cleric 5, 10 16 12");
  await referee.dialog.getByLabel("Spells").first().fill("Hold Person");
  await referee.submit("Add the party");
  const { being } = await play("show Ysolde");
  assert.deepEqual([being.level, being.wis, being.spells], [5, 16, [{ name: "Hold Person", level: 2 }]]);

  await referee.tap("Add", "#top");
  await referee.tap(/^The party/, "#dialog");
  await referee.tap("Switch to a spirit game", "#dialog");
  await referee.fill({ Knacks: "Iron, Rope", Name: "Mara", Mana: 2, "Mental boxes": 5 });
  await referee.submit("Add the party");
  assert.deepEqual((await play("show Mara")).being.knacks, ["Iron", "Rope"]);
});

test("players claim or make characters and reach their first attack with no tap by the referee", async (evening) => {
  const lines = ['party "Tin, Thief 5, 13 9 14"', "monster Doubt --hd 8"];
  const { play, sit } = await evening.table(["Sam", "Jo"], lines);
  const [sam, jo] = [await sit("Sam", { viewport: PHONE }), await sit("Jo", { viewport: PHONE })];
  await sam.tap("Play Tin");
  await jo.tap("Make a character");
  await jo.dialog.getByLabel("Character's name").waitFor();
  await jo.page.keyboard.type("Ilse");
  assert.ok(await jo.dialog.getByLabel("Mana").isHidden(), "the other game's fields are folded away");
  await jo.fill({ Level: 3, Int: 9, Wis: 15, Cha: 9, Class: "Cleric", Spell: "Hold Person" });
  await jo.submit("Join the game");
  assert.deepEqual((await play("show Ilse")).being.spells, [{ name: "Hold Person", level: 2 }]);

  for (const person of [sam, jo]) {
    await person.tap("Project", "#dock");
    await person.dialog.getByLabel("picture themselves").fill("Heron");
    await person.pick(/^Magic/);
    await person.submit("Project");
    await person.tap("Attack Doubt", "#dock");
    await person.submit("Roll");
  }
  await sam.sees("Ilse attacks Doubt");
  await sam.sees("astral plane as Heron");
  await sam.tap("Go home");
  await sam.tap("Project", "#dock");
  await sam.sees("By which way?", "#dialog");
  assert.equal(await sam.dialog.getByLabel("picture themselves").count(), 0);
});

test("a party that projects together can say how each pictures themselves", async (evening) => {
  const cast = ["Tin", "Ilse", "Odo"].map((name) => `character ${name} --level 3 --int 9 --wis 9 --cha 9`);
  const referee = await (await evening.table([], cast)).sit("referee");
  await referee.tap("Project", "#dock");
  await referee.pick(/^Magic/);
  await referee.dialog.getByText("The others' self-images").click();
  await referee.fill({ "Odo arrives as": "Bear" });
  await referee.submit("Project");
  await referee.sees("astral plane as Bear");
});

test("a party of five moves in three taps, and goes home in two", async (evening) => {
  const referee = await (await evening.table([], [...FIVE, "place Mill"])).sit("referee");
  const counts = await meter(referee);
  await referee.tap("Move", "#dock");
  await referee.tap("All 5 together", "#dialog");
  await referee.sees("Where do they go?", "#dialog");
  await referee.submit(/Mill/);
  await referee.sees("Mira, Volg, Tin, Ash and Brann go to Mill");
  assert.equal(counts.taps, 3);
  await referee.tap("Go home", "#dock");
  await referee.submit(/^All 5 go home/);
  await referee.sees("Brann follows the cord home");
  assert.equal(await timesTold(referee, "follows the cord home"), 5);
  assert.equal(counts.taps, 5);
});

test("an attack like the last is one tap, and Done calls the next player", async (evening) => {
  const lines = [...FIGHT, "attack Mira Doubt perception --dice 1", "rule initiative individual"];
  const { play, sit } = await evening.table(["Sam", "Jo"], [...lines, "encounter --dice 6,5,1"]);
  const [sam, jo] = [await sit("Sam", { viewport: PHONE }), await sit("Jo", { viewport: PHONE })];
  await jo.page.evaluate(() => (navigator.vibrate = () => (window.buzzes = (window.buzzes ?? 0) + 1)));
  await jo.turnTo("Scene");
  assert.match(await sam.page.title(), /^Your turn/);
  assert.match(await jo.page.title(), /^Friday/);

  const counts = await meter(sam);
  await sam.tap(/^Again: Doubt/, "#dock");
  await jo.sees("Mira attacks Doubt's trust in the senses", "#latest");
  assert.equal(counts.taps, 1);
  await sam.tap("Done");
  await jo.page.waitForFunction(() => document.title.startsWith("Your turn") && window.buzzes === 1);
  await jo.sees("done", "#scene .acted");

  await play("whisper Jo Behind you");
  await play("harm Doubt 1");
  await jo.sees("Doubt is harmed", "#latest");
  await jo.sees("Behind you", "#latest");
  await jo.page.locator("#tabs [data-unread]").click();
  await jo.page.locator("[data-unread]").waitFor({ state: "detached" });
});

test("one person plays a round alone when the foes act by themselves", async (evening) => {
  const lines = [...FIGHT, "return Volg", "set Doubt --tactic plain", "rule foes-act themselves"];
  const sam = await (await evening.table(["Sam", "Jo"], lines)).sit("Sam", { viewport: PHONE });
  await sam.tap("Start an encounter");
  await sam.tap("Done");
  await sam.sees("Doubt attacks Mira");
  await sam.sees("Round 2", "#round");
  assert.match(await sam.page.title(), /^Your turn, round 2/);
});

test("the referee's sheet moves on, and a player's question moves no button of the round", async (evening) => {
  const lines = [...FIGHT, "monster Gnat --hd 2", "weakness Doubt facts", "encounter --dice 1,6"];
  const { play, sit } = await evening.table(["Sam", "Jo"], lines);
  const referee = await sit("referee");
  await isOnSheet(referee, "Doubt");
  await referee.tap("Attack Mira", "#dock");
  await referee.submit("Roll");
  await isOnSheet(referee, "Gnat");

  await referee.tap("Next turn");
  await referee.sees("The turn passes to the party");
  const nextTurn = () => referee.page.getByRole("button", { name: "Next turn" }).boundingBox();
  const before = await nextTurn();
  await play("dice physical", "Sam");
  await play("attack Mira Doubt self", "Sam");
  await referee.sees("Sam rolls", "#asks");
  assert.deepEqual(await nextTurn(), before);

  await play("answer 1 20", "Sam");
  await referee.tap("“facts”: 1 more");
  await referee.sees("finds a weakness in Doubt. Doubt has 7 of 9");
});

test("individual initiative asks for each die by name", async (evening) => {
  const lines = [...FIGHT, "harm Volg 9", "rule initiative individual", "dice physical"];
  const referee = await (await evening.table(["Sam", "Jo"], lines)).sit("referee");
  await referee.tap("Start an encounter");
  await referee.sees("Mira (d6)", "#dice");
  assert.deepEqual(await referee.page.locator("#dice label").allInnerTexts(), ["Mira (d6)", "Doubt (d6)"]);
});

test("a spirit is struck by name, leaves what it makes, and is offered Far Away", async (evening) => {
  const lines = [...FIGHT, "return Volg", "knockout Volg", "leave Volg", "spirit Hound --rank 3 --essence 4"];
  const { play, sit } = await evening.table(["Sam", "Jo"], lines);
  const [referee, jo] = [await sit("referee"), await sit("Jo", { viewport: PHONE })];
  await referee.choose("Hound");
  await referee.tap("Strike", "#dock");
  await referee.dialog.getByLabel("The Essence lost").fill("1d2");
  await referee.submit("Strike");
  await jo.sees(/Hound strikes Volg\. Losing [12]/);

  await play("create Volg Anvil --size 2 --influence Iron", "Jo");
  await jo.sees("Anvil", "#scene .things");
  await jo.isAccessible("a created thing");
  await play("move Volg Mill", "Jo");
  await referee.tap("Yes, Far Away");
  await jo.sees("Volg is Far Away");

  await referee.tap("Menu");
  await referee.tap("What to carry back", "#dialog");
  const [download] = await Promise.all([referee.page.waitForEvent("download"), referee.tap("Save", "#dialog")]);
  assert.match(readFileSync(await download.path(), "utf8"), /Volg carries back/);
  await referee.tap("Copy", "#dialog");
  assert.match(await referee.page.evaluate(() => `${getSelection()}`), /Mira[^]*Spells spent/);
});

test("the referee's first view of a fight has fewer controls than it used to", async (evening) => {
  const referee = await (await evening.table([], AMBUSH)).sit("referee");
  await referee.page.locator("#meter button").first().waitFor();
  const count = await referee.page.locator("#table :is(button, a, input, select, summary):visible").count();
  assert.ok(count < CONTROLS_BEFORE, `${count} controls`);
});

// Nothing leaks, nothing is lost and nothing happens twice.

import assert from "node:assert/strict";
import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];

test("no secret reaches a player's browser, and hiding needs no reload", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [
    ...FIGHT,
    "monster MARKERbefore --hd 2 --hidden --at MARKERlair",
  ]);
  const sam = await sit("Sam");
  const secrets = [
    "monster MARKERlurker --hd 3 --hidden --form MARKERform --ability MARKERgaze",
    "beats MARKERform self",
    "note Doubt MARKERnote",
    "weakness Doubt MARKERfear",
    "whisper Jo MARKERwhisper",
    "attack MARKERlurker Mira world --spend MARKERgaze --dice 20,20",
    "undo",
    "redo",
    "spirit MARKERghost --rank 2 --essence 2",
    "phrase MARKERsaid MARKERheard",
    "rule initiative individual",
    // The hidden lurker is first, so for Sam it is Mira's turn.
    "encounter --dice 5,4,3,2,6",
  ];
  for (const line of secrets) await play(line);
  await sam.sees("Something unseen attacks Mira");
  await sam.sees("Round 1 begins: Mira, then Volg, then Doubt.");
  for (const [button, within] of [
    [/^Attack Doubt/, "#scene"],
    ["Shift", "#dock"],
    ["Move", "#dock"],
    ["Menu", "#top"],
  ]) {
    await sam.tap(button, within);
    await sam.close();
  }
  await sam.page.keyboard.press("/");
  await sam.page.keyboard.type("attack Mira ");
  await sam.sees("Doubt", "#completions");

  await play("hide Doubt");
  await sam.page.locator("#scene").getByText("Doubt").first().waitFor({ state: "detached" });
  await sam.page.reload();
  await sam.sees("Mira", "#scene");
  assert.doesNotMatch((await Promise.all(sam.received)).join(), /(?<!::)MARKER/i);
});

test("a draft, its focus and the scroll position survive another's move and a restart", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "monster Gnat --hd 1 --count 40"]);
  const sam = await sit("Sam", { viewport: PHONE });
  sam.expectsFailures = true;
  await sam.turnTo("Story");
  await sam.page.locator("#talk").fill("half a thought");
  await sam.turnTo("Scene");
  await sam.page.locator("#stage").evaluate((stage) => stage.scrollTo(0, 300));
  await sam.tap("Shift", "#dock");
  await sam.fill({ "The new form": "A half-imagined her" });
  const state = () =>
    sam.page.evaluate(() => [
      document.activeElement.value,
      document.querySelector("#stage").scrollTop,
      document.querySelector("#talk").value,
    ]);
  const expected = ["A half-imagined her", 300, "half a thought"];

  await play("attack Volg Doubt self --dice 20", "Jo");
  await sam.sees("Volg attacks Doubt");
  assert.deepEqual(await state(), expected);

  await evening.kill();
  await sam.sees("Reconnecting", "#offline");
  await evening.start();
  await play("narrate The stars come back.");
  await sam.sees("The stars come back.");
  assert.deepEqual(await state(), expected);
  assert.equal(await sam.page.locator("#log").getByText("Volg attacks Doubt").count(), 1);

  await sam.page.keyboard.type("on");
  await sam.submit("Roll");
  await sam.sees("A half-imagined heron");
});

test("a double tap and a lost reply each act once", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  const hp = async () => (await play("show Mira")).being.astral.hp;
  referee.expectsFailures = true;

  await referee.page.getByRole("button", { name: "Harm 1" }).dblclick();
  await referee.sees("7 of 8");
  let tries = 0;
  await referee.stopAskingForReceipts();
  await referee.page.route("**/commands", async (route) => {
    const { url, ...request } = {
      url: route.request().url(),
      headers: route.request().headers(),
      body: route.request().postData(),
    };
    if (tries++ > 0) return route.continue();
    await fetch(url.replace(/\/\/[^:]+/, "//127.0.0.1"), {
      ...request,
      method: "POST",
      headers: { ...request.headers, origin: `http://127.0.0.1:${evening.port}` },
    });
    return route.abort();
  });
  await referee.choose("Volg");
  await referee.choose("Mira");
  const retried = referee.page.waitForResponse("**/commands");
  await referee.page.waitForTimeout(400);
  await referee.tap("Harm 1");
  assert.equal((await retried).status(), 200);
  assert.deepEqual([tries, await hp()], [2, 6]);
});

test("names show as typed, under a strict content security policy", async (evening) => {
  const { sit } = await evening.table([], []);
  const referee = await sit("referee", { viewport: PHONE });
  const policy = (await referee.page.reload()).headers()["content-security-policy"];
  assert.doesNotMatch(policy, /unsafe|\*/);
  assert.match(policy, /default-src '(self|none)'/);

  for (const name of ["<b>O'Hara</b>", "Людмила", "孙悟空", "🦉 owl", "W".repeat(80), '--force "quoted" \\']) {
    await referee.tap("Add", "#top");
    await referee.tap(/^A monster/, "#dialog");
    await referee.fill({ "Monster's name": name, "Hit dice": "4+1" });
    await referee.submit("Add");
    await referee.choose(name);
    assert.equal(await referee.page.locator("#scene strong").last().textContent(), name);
    await referee.fitsTheScreen();
  }
  await referee.turnTo("Story");
  await referee.fitsTheScreen();
  assert.equal(await referee.page.locator("#log b, #scene strong b").count(), 0);
});

test("a referee's tab and a player's tab in one browser stay apart", async (evening) => {
  const { sit } = await evening.table([], []);
  const referee = await sit("referee");
  assert.deepEqual(await referee.page.evaluate(() => [isSecureContext, "clipboard" in navigator]), [false, false]);
  await referee.tap("Players");
  await referee.tap("Copy the link");
  await referee.close();
  await referee.page.locator("#talk").press("ControlOrMeta+v");
  const invite = await referee.page.locator("#talk").inputValue();

  const sam = await evening.visit(invite, { context: referee.page.context() });
  await sam.page.getByLabel("Your name").fill("Sam");
  await sam.tap("Join");
  await sam.tap("Make a character");
  await sam.fill({ "Character's name": "Ilse", Level: 2, Int: 13, Wis: 9, Cha: 11, Spell: "Light" });
  await sam.submit("Join the game");
  await Promise.all([sam.page.reload(), referee.page.reload()]);
  await sam.sees("Light", "#sheet");
  assert.equal(await sam.page.locator("#title").getAttribute("data-role"), "player");
  assert.equal(await referee.page.locator("#title").getAttribute("data-role"), "referee");
  assert.doesNotMatch(sam.page.url() + referee.page.url(), /#/);
});

test("a seat that is given back leaves the lost phone with nothing", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const [referee, lost] = [await sit("referee"), await sit("Sam")];
  lost.expectsFailures = true;
  await referee.tap("Players");
  await referee.unfold("Their eyes");
  await referee.tap("Give the seat back", "#dialog");
  await referee.confirm();
  const found = await evening.visit(await referee.dialog.getByLabel("For them alone").inputValue());
  await found.sees("Mira", "#at-hand");
  await lost.sees("no longer opens a seat", "#problem");
  assert.equal(await lost.page.getByText("Mira").count(), 0);
});

test("the first load is under 100 KB, with 30 beings", async (evening) => {
  const monsters = Array.from({ length: 27 }, (_, index) => `monster Gnat${index} --hd 2 --ability Sting`);
  const { sit } = await evening.table(PLAYERS, [...FIGHT, ...monsters]);
  for (const who of ["Sam", "referee"]) {
    const person = await sit(who);
    await person.sees("Gnat26", "#scene");
    const bytes = await person.bytesLoaded();
    assert.ok(bytes > 10_000 && bytes < 100_000, `${who}: ${bytes} bytes`);
  }
});

test("a dialog says that the page is offline, for as long as it is", async (evening) => {
  const proxy = await evening.proxy();
  const sam = await (await evening.table(["Sam", "Jo"], FIGHT)).sit("Sam", { proxy });
  const notice = () =>
    sam.page.locator("#dialog > form").evaluate((form) => getComputedStyle(form, "::before").content);
  await sam.tap("Menu");
  await sam.dialog.waitFor();
  proxy.cutSockets();
  await sam.sees("Reconnecting", "#offline");
  assert.equal(await notice(), '"Offline"');
  proxy.mend();
  await sam.page.locator("#offline:empty").waitFor({ state: "attached" });
  assert.equal(await notice(), "none");
});

test("the Guide closes a step until the scene that it needs has been played", async (evening) => {
  const { id, tokens, play, sit } = await evening.table([], []);
  await evening.call(`/pages/${id}/adventure?starter=astral`, tokens.referee, {});
  await play("scene 5");
  const referee = await sit("referee");
  if (!(await referee.dialog.isVisible())) await referee.page.keyboard.press("g");
  const step = referee.dialog.locator("button", { hasText: "Mr Pending appears" });
  assert.match(await step.getAttribute("aria-description"), /comes with scene 4/);
  // The Guide would otherwise follow the game back to scene 4.
  await referee.dialog.locator(".scenes [aria-current]").click();
  await play("scene 4");
  await step.and(referee.page.locator(":not([aria-disabled])")).waitFor();
});

// The stage: what fits on it, what plays over it, and what it fetches.

import assert from "node:assert/strict";
import { PHONE, test } from "./harness.js";
import { CROWD, FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];
const MOVING = { reducedMotion: "no-preference" };

/** The pictures that a part of the page shows. */
const pictures = ({ page }, selector) =>
  page.locator(`${selector} use`).evaluateAll((uses) => uses.map((use) => use.href.baseVal.match(/([\w-]+)\.svg/)[1]));

test("five against six face each other on a phone with no scrolling, and fill a television", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, CROWD);
  const jo = await sit("Jo", { viewport: PHONE });
  await jo.page.waitForFunction(() => [...document.querySelectorAll(".figure use")].every((it) => it.getBBox().width));
  assert.ok((await jo.bytesLoaded()) < 100_000, "the first load, with its pictures");
  await play("attack Mira Pending self --dice 20");
  await jo.sees("Mira attacks");
  const boxes = (side) =>
    jo.page
      .locator(`.figure[data-side=${side}] .art`)
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect()));
  for (const [viewport, least] of [
    [PHONE, 44],
    [{ width: 1920, height: 1080 }, 150],
  ]) {
    await jo.page.setViewportSize(viewport);
    assert.equal(await jo.page.locator("#stage").evaluate((it) => it.scrollHeight - it.clientHeight), 0);
    const [party, foes] = [await boxes("party"), await boxes("foes")];
    assert.deepEqual([party.length, foes.length], [5, 6]);
    assert.ok(Math.max(...party.map((it) => it.right)) <= Math.min(...foes.map((it) => it.left)));
    assert.ok(Math.min(...[...party, ...foes].map((it) => it.width)) >= least);
  }
  assert.deepEqual(await pictures(jo, ".figure:has-text('Mira') .orbiter"), ["sleep", "web", "fire"]);
  assert.deepEqual(await pictures(jo, ".contents"), ["table", "chair", "cauldron"]);
  assert.equal(await jo.page.locator(".ties .cord").count(), 5);
  await jo.isAccessible("the stage");
});

test("the referee takes a suggested edge in one tap, and the attack plays with its idea and dice", async (evening) => {
  const { sit } = await evening.table(PLAYERS, CROWD);
  const [referee, jo, sam] = [await sit("referee"), await sit("Jo"), await sit("Sam", MOVING)];
  await jo.tap(/^Attack Old Habit/, "#scene");
  await jo.sees("Fire burns wood", ".suggestion");
  await referee.tap(/^Fire burns wood.*a huge oak$/, "#matchups");
  await jo.sees("the better of two dice", "#dialog");
  await jo.fill({ "The idea that is thrown": "<b>firewood</b>" });
  await jo.pick(/Their self/);
  const played = sam.page.waitForFunction(() => {
    const cue = document.querySelector(".cue");
    return cue && [cue.querySelector("q").textContent, cue.querySelectorAll(".die").length];
  });
  await jo.submit("Roll");
  assert.deepEqual(await (await played).jsonValue(), ["<b>firewood</b>", 2]);
  await sam.page.locator(".cue").waitFor({ state: "detached" });
});

test("six attacks play in order, and a tap goes through them", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam", { viewport: PHONE, ...MOVING });
  await sam.page.evaluate(() => {
    window.ideas = [];
    const note = (changes) => changes.flatMap((it) => [...it.addedNodes]).map((cue) => cue.firstChild.textContent);
    const observer = new MutationObserver((changes) => window.ideas.push(...note(changes)));
    observer.observe(document.querySelector("#cues"), { childList: true });
  });
  for (const idea of "abcdef") await play(`attack Doubt Volg self --idea ${idea} --dice 1`);
  await sam.page.locator(".cue").waitFor();
  assert.equal(await sam.page.evaluate(() => document.elementFromPoint(180, 280).closest("#cues")), null);
  await sam.page.waitForFunction(() => window.ideas.length === 6);
  assert.equal(await sam.page.evaluate(() => window.ideas.join("")), "abcdef");
});

test("a thought shows beside its thinker, a cord snaps, and a reload replays nothing", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam");
  await play("think Volg Keep close");
  await sam.sees("Keep close", ".bubble");
  await play("attack Doubt Volg self --cord --dice 20");
  await sam.page.locator(".ties .cut").waitFor({ state: "attached" });
  await sam.page.reload();
  await sam.sees("cord snaps");
  assert.equal(await sam.page.locator("#cues > *").count(), 0);
});

test("sound is off until it is asked for", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, FIGHT);
  const sam = await sit("Sam");
  await sam.page.evaluate(() => {
    window.notes = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      window.notes++;
      start.call(this, when);
    };
  });
  await sam.tap("Menu");
  await play("think Volg First");
  await sam.sees("First", ".bubble");
  assert.equal(await sam.page.evaluate(() => window.notes), 0);
  await sam.tap("Sound on or off");
  await sam.close();
  await play("attack Mira Doubt self --dice 20");
  await sam.page.waitForFunction(() => window.notes > 0);
});

test("a picture chosen by search is saved, and the Shift dialog says which form would win", async (evening) => {
  const { sit } = await evening.table(PLAYERS, [...FIGHT, "learn Mira Gale"]);
  const sam = await sit("Sam");
  await sam.tap("Picture", "#sheet");
  await sam.fill({ Search: "egre" });
  await sam.submit("heron");
  const jo = await sit("Jo");
  assert.deepEqual(await pictures(jo, ".figure:has-text('Mira') .form"), ["heron"]);
  await sam.tap("Shift", "#dock");
  await sam.sees("Could beat Doubt. Wind scatters", "#dialog");
});

test("a page fetches no picture of what it may not see, and keeps those that it has", async (evening) => {
  const secrets = ["monster Lurker --hd 2 --form kraken --ability Lightning --hidden", "place Volcano --hidden"];
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, ...secrets, "learn Doubt Dragon"]);
  const sam = await sit("Sam", MOVING);
  await play("attack Lurker Mira self --idea scorpion --dice 20");
  await sam.page.locator(".cue").waitFor();
  const fetched = () =>
    sam.page.evaluate(() => performance.getEntriesByType("resource").filter((it) => it.name.includes("/art/")));
  const names = (await fetched()).map((it) => it.name).join();
  assert.match(names, /fog/);
  assert.doesNotMatch(names, /squid|lightning|volcano|dragon|scorpion/);
  await sam.page.reload();
  await sam.page.waitForFunction(() => performance.getEntries().some((it) => it.name.includes("/art/fog")));
  assert.equal(Math.max(...(await fetched()).map((it) => it.transferSize)), 0);
});

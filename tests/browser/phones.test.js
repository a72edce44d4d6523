// What phones do to a page, in each engine: a keyboard over it, a turn on its side, large text, and saving files.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FIREFOX } from "./engines/firefox.js";
import { WEBKIT } from "./engines/webkit.js";
import { Evening, PHONE } from "./harness.js";
import { usePhysicalDice } from "./playthrough.js";
import { FIGHT } from "./scenes.js";

/** @typedef {import("./person.js").Person} Person */

const SIDEWAYS = { width: 700, height: 340 };
const WITH_KEYBOARD = [
  { width: 360, height: 260 },
  { width: 700, height: 130 },
];
/** Safari makes text larger by zooming, which leaves an iPhone at 125% with this many CSS pixels. */
const ZOOMED = { width: 312, height: 480 };

/**
 * Waits until all of an element is on the screen, with nothing over it.
 * @param {Person} person
 * @param {string} selector
 */
const isInFullView = ({ page }, selector) =>
  page.waitForFunction((selector) => {
    const element = document.querySelector(selector);
    const { top, bottom, left, width } = element?.getBoundingClientRect() ?? {};
    return (
      width && [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(left + width / 2, y)))
    );
  }, selector);

/** @param {Person} person */
async function attack(person) {
  await person.tap("Attack Doubt", "#dock");
  await person.pick(/Their self/);
  await person.submit("Roll");
  await person.page.locator("#asks .faces input").waitFor();
}

/**
 * @param {Person} person
 * @param {number} face
 */
async function typeDie(person, face) {
  await person.page.locator("#asks .faces input").fill(`${face}`);
  await person.tap("These are my dice", "#asks");
  await person.sees(new RegExp(`^\\[?${face} \\+ .* physical dice`));
}

/** @param {Evening} evening */
async function playOnEveryShape(evening) {
  const { play, sit } = await evening.table(["Sam", "Jo"], FIGHT);
  const sam = await sit("Sam", { viewport: PHONE });
  const { page } = sam;
  await page.waitForFunction(() => [...document.querySelectorAll(".figure use")].every((it) => it.getBBox().width));
  const chosen = page.locator("#scene .figure > [aria-pressed=true] strong");
  assert.equal(await chosen.evaluate((name) => getComputedStyle(name).textDecorationLine), "underline");
  await usePhysicalDice(sam);

  await play("encounter --dice 6,1");
  await attack(sam);
  for (const viewport of WITH_KEYBOARD) {
    await page.setViewportSize(viewport);
    for (const part of [".ask > p", ".faces input", "form .primary"]) await isInFullView(sam, `#asks ${part}`);
  }
  await typeDie(sam, 2);
  await play("end");

  for (const [viewport, face] of [
    [SIDEWAYS, 3],
    [ZOOMED, 4],
  ]) {
    await page.setViewportSize(viewport);
    await attack(sam);
    await typeDie(sam, face);
    for (const panel of ["Sheet", "Story", "Scene"]) {
      await isInFullView(sam, "#tabs");
      await sam.turnTo(panel);
      await sam.fitsTheScreen();
    }
    assert.ok((await page.locator("#stage").boundingBox()).height >= 200, "the scene has no room");
  }
}

for (const { name, launch, skip } of [{ name: "Chromium" }, WEBKIT, FIREFOX]) {
  test(`in ${name}, a phone plays with the keyboard up, on its side and zoomed in`, { skip }, () =>
    Evening.with(playOnEveryShape, launch),
  );
}

test("the referee plays on a phone whose text is twice the usual size", () =>
  Evening.with(async (evening) => {
    const referee = await evening.visit(`/#key=${evening.hostKey}`, { viewport: PHONE });
    await referee.setTextSize(32);
    await referee.tap(/The Lost Property Office/);
    await referee.tap("Attack Queue", "#dock");
    await referee.pick(/Their self/);
    await referee.fitsTheScreen();
    await referee.submit("Roll");
    await referee.sees(/Quill attacks Queue's sense of self/);
    for (const panel of ["Sheet", "Story", "Scene"]) {
      await referee.turnTo(panel);
      await referee.fitsTheScreen();
    }
    await referee.turnTo("Story");
    const [log, chat, tabs] = await referee.page
      .locator("#scroll, #chat, #tabs")
      .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect()));
    assert.ok(log.height > 200 && chat.height < PHONE.height && tabs.bottom <= PHONE.height, "the story has no room");
    assert.equal(await referee.page.evaluate(() => getComputedStyle(document.body).fontSize), "32px");
  }));

/**
 * Neither driver tells of a download, so the folder is watched.
 * @param {Evening} evening
 * @param {string} folder
 */
async function saveFiles(evening, folder) {
  const referee = await (await evening.table(["Sam", "Jo"], FIGHT)).sit("referee", { viewport: PHONE });
  await referee.tap("Menu");
  for (const [button, name, words] of [
    ["Save the recap", "Friday.md", /^# Friday\n[^]*Doubt appears/],
    ["Export the table", "Friday.silvercord", /monster Doubt/],
  ]) {
    await referee.tap(button, "#dialog");
    const saved = () => readFile(join(folder, name), "utf8").catch(() => "");
    for (let tries = 0; tries < 900 && !words.test(await saved()); tries++) await sleep(50);
    assert.match(await saved(), words);
  }
}

for (const { name, launch, skip } of [WEBKIT, FIREFOX]) {
  test(`in ${name}, a phone saves the recap and the export`, { skip }, (context) => {
    const folder = mkdtempSync(join(tmpdir(), "silvercord-downloads-"));
    context.after(() => rmSync(folder, { recursive: true, force: true }));
    return Evening.with(
      (evening) => saveFiles(evening, folder),
      (origin) => launch(origin, folder),
    );
  });
}

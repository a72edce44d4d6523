// Takes the README's pictures from the real program: node tests/browser/screenshots.js
// The animation needs ffmpeg.

import { execFileSync } from "node:child_process";
import { Evening } from "./harness.js";
import { CROWD } from "./scenes.js";

/** @typedef {import("./person.js").Person} Person */

const FOLDER = "docs/screenshots";
const PLAYERS = ["Sam", "Jo"];
const PHONE = { viewport: { width: 375, height: 812 }, deviceScaleFactor: 2 };
const FRAME_MS = 50;
const STRIKE = 'attack Volg "Old Habit" self --idea "you were always firewood" --dice 17,4';

const SPIRITS = [
  'place Belfry --symbol "a bell with a beard of ice"',
  "character Marit --mana 2 --mental 4 --knack Fire --knack Iron --specialty Song --at Belfry",
  "assign Marit Sam",
  "knockout Marit",
  "leave Marit",
  'spirit "Winter Owl" --rank 2 --essence 6 --influence Night --influence Snow --binding "the bell" --at Belfry',
  'reveal "Winter Owl" --numbers',
  "spirit Shiver --rank 3 --essence 4 --influence Cold --at Belfry",
  "destroy Shiver",
];

/** @type {(person: Person, name: string) => Promise<unknown>} */
async function shoot({ page }, name) {
  await page.mouse.move(0, 0);
  await page.waitForLoadState("networkidle");
  await page.waitForTimeout(400);
  await page.screenshot({ path: `${FOLDER}/${name}.jpg`, quality: 86 });
}

/**
 * Stops a page's time, and moves it on one frame at a time, so that a slow machine films as well as a fast one.
 * @param {Person} person
 * @returns {Promise<(ms: number) => Promise<Buffer[]>>}
 */
async function camera({ page }) {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 1000);
  await (await page.context().newCDPSession(page)).send("Animation.setPlaybackRate", { playbackRate: 0 });
  return async (ms) => {
    const frames = [];
    for (let passed = 0; passed < ms; passed += FRAME_MS) {
      await page.clock.runFor(FRAME_MS);
      await page.evaluate((step) => document.getAnimations().forEach((it) => (it.currentTime += step)), FRAME_MS);
      frames.push(await page.screenshot({ type: "jpeg", quality: 95 }));
    }
    return frames;
  };
}

await Evening.with(async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, CROWD);
  const jo = await sit("Jo", PHONE);
  await shoot(jo, "player");
  await jo.tap(/^Attack Old Habit/, "#scene");
  await jo.fill({ "The idea that is thrown": "you were always firewood" });
  await jo.sees("would roll", ".preview");
  await shoot(jo, "attack");

  for (const line of ["harm Agnes 2", "harm Quill 3", STRIKE.replace("17,4", "17")]) await play(line);
  const referee = await sit("referee", { viewport: { width: 1600, height: 960 } });
  await referee.choose("Mira");
  await referee.sees("party wins", "#meter");
  await play("think Quill I only have 1 HP left, and I keep rolling badly");
  await referee.page.locator(".bubble").waitFor();
  await shoot(referee, "referee");

  await shoot(await (await evening.table(PLAYERS, SPIRITS)).sit("Sam", PHONE), "spirit");
});

await Evening.with(async (evening) => {
  const opening = CROWD.map((line) => line.replace('"a wolf on fire"', "orc"));
  const { id, tokens, play } = await evening.table(PLAYERS, [...opening, 'learn Volg "a wolf on fire"']);
  await play('beats "a wolf on fire" "a huge oak"');
  const { token } = await evening.api(`/tables/${id}/screen`, tokens.referee);
  const options = { viewport: { width: 1280, height: 720 }, reducedMotion: "no-preference" };
  const screen = await evening.visit(`/t/${id}#token=${token}`, options);
  await screen.page.waitForSelector(".figure");
  await screen.page.waitForTimeout(3000);
  const film = await camera(screen);
  const frames = await film(400);
  for (const [line, told, ms] of [
    ['shift Volg "a wolf on fire"', "slips into", 1300],
    [STRIKE, "Volg attacks", 3700],
  ]) {
    await play(line);
    await screen.sees(told);
    frames.push(...(await film(ms)));
  }
  const flags = `-y -v error -f image2pipe -c:v mjpeg -r ${1000 / FRAME_MS} -i - -c:v libwebp_anim -quality 72 -loop 0`;
  execFileSync("ffmpeg", [...flags.split(" "), `${FOLDER}/attack.webp`], { input: Buffer.concat(frames) });
});

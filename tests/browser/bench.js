// Times a tap on one phone until the next frame on another:
// SILVERCORD=target/release/silvercord node tests/browser/bench.js
// Both browsers' CPUs are slowed 4 times, and their animations run.

import { Evening, PHONE } from "./harness.js";
import { FIGHT } from "./scenes.js";

const TAPS = 60;
const WATCHED_MS = 6000;
const [beings = 30, entries = 10_000] = process.argv.slice(2).map(Number);

/** @type {(values: number[], share: number) => number} */
const quantile = (values, share) =>
  Math.round(values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]);

await Evening.with(async (evening) => {
  const gnats = Array.from({ length: beings - 3 }, () => "monster Gnat --hd 3 --ability Sting --count 1");
  const { play, sit } = await evening.table(["Sam", "Jo"], [...FIGHT, "set Doubt --hd 900", ...gnats]);
  for (let entry = 0; entry < entries; entry++) {
    await play(entry % 10 === 9 ? "heal Doubt 9" : "attack Mira Doubt perception --dice 15");
  }
  const options = { viewport: PHONE, reducedMotion: "no-preference" };
  const [sam, jo] = [await sit("Sam", options), await sit("Jo", options)];
  for (const { page } of [sam, jo]) {
    await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
  }
  await sam.page.evaluate(() =>
    addEventListener("click", () => (window.tapped = performance.timeOrigin + performance.now()), true),
  );
  await jo.page.evaluate(() =>
    document.addEventListener("patched", () => {
      // A task that is queued from an animation frame runs once that frame is painted.
      requestAnimationFrame(() => setTimeout(() => window.report?.(performance.timeOrigin + performance.now())));
    }),
  );

  const times = [];
  const [firstLoad, firstMessage] = [await jo.bytesLoaded(), jo.socketBytes];
  for (let tap = 0; tap < TAPS; tap++) {
    await sam.tap("Attack Doubt", "#dock");
    await sam.pick(/Their senses/);
    await sam.sees("would roll", ".preview");
    await sam.page.waitForTimeout(300);
    const shown = jo.page.evaluate(() => new Promise((resolve) => (window.report = resolve)));
    await sam.tap("Roll", "#dialog");
    times.push((await shown) - (await sam.page.evaluate(() => window.tapped)));
  }
  // Frames on the other phone while six attacks play.
  const frames = jo.page.evaluate(async (ms) => {
    let count = 0;
    for (const end = performance.now() + ms; performance.now() < end; count++) await new Promise(requestAnimationFrame);
    return count;
  }, WATCHED_MS);
  for (let attack = 0; attack < 6; attack++) await play("attack Mira Doubt self --idea Begone --dice 15");
  console.log({
    beings,
    entries,
    p50_ms: quantile(times, 0.5),
    p95_ms: quantile(times, 0.95),
    frames_per_second: Math.round(((await frames) * 1000) / WATCHED_MS),
    first_load_bytes: firstLoad,
    bytes_per_move: Math.round((jo.socketBytes - firstMessage) / TAPS),
  });
});

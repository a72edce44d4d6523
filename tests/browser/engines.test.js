// Safari's engine and Firefox play both starter adventures.

import { describe, it } from "node:test";
import { FIREFOX } from "./engines/firefox.js";
import { WEBKIT } from "./engines/webkit.js";
import { Evening, LAPTOP, PHONE } from "./harness.js";
import { ADVENTURES, playThrough } from "./playthrough.js";

const [ASTRAL, SPIRIT] = ADVENTURES;

// A playthrough spends much of its time waiting, so they overlap.
describe("other engines", { concurrency: 2 }, () => {
  for (const [{ name, launch, skip }, adventure, viewport] of [
    [WEBKIT, ASTRAL, PHONE],
    [FIREFOX, ASTRAL, LAPTOP],
    [WEBKIT, SPIRIT, LAPTOP],
    [FIREFOX, SPIRIT, PHONE],
  ]) {
    it(`the ${adventure.key} adventure is played in ${name} at ${viewport.width} px`, { skip }, () =>
      Evening.with((evening) => playThrough(evening, adventure, viewport), launch),
    );
  }
});

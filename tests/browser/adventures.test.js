// Both starter adventures, played through by tapping alone, end as their scripts do.

import assert from "node:assert/strict";
import { LAPTOP, PHONE, test } from "./harness.js";
import { ADVENTURES, playThrough } from "./playthrough.js";

for (const adventure of ADVENTURES) {
  for (const viewport of [PHONE, LAPTOP]) {
    test(`the ${adventure.key} adventure is played by tapping at ${viewport.width} px`, (evening) =>
      playThrough(evening, adventure, viewport));
  }
}

test("the first attack is rolled within five taps", async (evening) => {
  const referee = await evening.visit(`/#key=${evening.hostKey}`, { viewport: PHONE });
  await referee.tap(/The Lost Property Office/);
  await referee.tap("Attack Queue");
  await referee.pick(/Their self/);
  await referee.submit("Roll");
  await referee.sees(/Quill attacks Queue's sense of self/);
  assert.equal(referee.taps, 4);
});

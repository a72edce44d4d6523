// A short game of the random player. CONTRIBUTING.md says how to play long ones.

import assert from "node:assert/strict";
import { test } from "./harness.js";
import { RandomGame } from "./random/game.js";

test("a referee, two phones and the screen tap at random over a lossy network", async (evening) => {
  const game = new RandomGame(evening, 1);
  await game.play(200);
  assert.ok(game.tapped.size > 30, `only ${game.tapped.size} kinds of control were tapped`);
});

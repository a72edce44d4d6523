// Plays long random games: node tests/browser/random/play.js [FIRST_SEED [GAMES [STEPS_IN_EACH]]]

import { Evening } from "../harness.js";
import { RandomGame } from "./game.js";

const [firstSeed = 1, games = 10, steps = 300] = process.argv.slice(2).map(Number);
const kinds = new Set();
let cleanSteps = 0;

for (let seed = firstSeed; seed < firstSeed + games; seed++) {
  try {
    await Evening.with(async (evening) => {
      const game = new RandomGame(evening, seed);
      await game.play(steps);
      cleanSteps += game.steps.length;
      for (const kind of game.tapped.keys()) kinds.add(kind);
    });
    console.log(`Seed ${seed} is clean: ${cleanSteps} steps in a row, and ${kinds.size} kinds of control so far.`);
  } catch (error) {
    console.log(`Seed ${seed} failed: ${error.message}\n`);
    [cleanSteps, process.exitCode] = [0, 1];
  }
}
console.log(`Tapped: ${[...kinds].sort().join(", ")}.`);

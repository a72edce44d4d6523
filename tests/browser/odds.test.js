// The meter, the odds that it opens, and advice.

import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];

test("the meter gives its reason, and opens on other tactics, hit dice and places", async (evening) => {
  const { play, sit } = await evening.table(PLAYERS, [...FIGHT, "monster Dread --hd 30 --at Attic"]);
  const referee = await sit("referee", { viewport: PHONE });
  await referee.sees(/Volg falls .* of the time/, "#meter");
  await referee.sees("If they go for cords: deadly", "#meter");
  await play("set Doubt --tactic cords");
  await referee.sees(/Mira's cord is cut .* of the time/, "#meter");
  await play("set Doubt --tactic best");

  await referee.tap(/Volg falls/, "#meter");
  await referee.sees(/are careless.*are cunning.*go for cords.*have fewer hit dice.*have more hit dice/, "#dialog");
  await referee.fitsTheScreen();
  await referee.isAccessible("the odds");
  await referee.dialog.getByLabel("Where").selectOption("Attic");
  await referee.sees(/deadly.*At Attic/, "#dialog");
});

test("advice shifts first when a known form gains the edge", async (evening) => {
  const forms = ["shift Doubt Wind --dice 1", "shift Doubt Fog", "shift Volg Leaf --dice 1", "beats Wind Leaf"];
  const { sit } = await evening.table(PLAYERS, [...FIGHT, ...forms, "weakness Volg spiders"]);
  const referee = await sit("referee");
  await referee.choose("Doubt");
  await referee.tap("Best move");
  await referee.sees(/As Wind: .*Volg is weak to/, "#dialog");
  await referee.tap("Shift", "#dialog");
  await referee.submit("Take the best");
  await referee.sees(/Doubt attacks/);
});

test("long odds show their progress", async (evening) => {
  const { sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  await referee.page.getByRole("radio", { name: "Command" }).check();
  await referee.page.locator("#talk").fill("odds --simulate 10000000");
  await referee.page.keyboard.press("Enter");
  await referee.page.waitForFunction(() => (document.querySelector("#solving progress")?.value ?? 0) > 0);
});

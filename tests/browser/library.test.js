// A referee's own material: the import grid, the bestiary, and a party that goes on to another table.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, test } from "./harness.js";

const PASTED = "Salt Wraith: AC 3, HD 4**. An undead thing.\n\nGlass Heron\nMarsh Dweller\nAC 6\nHD 2";
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

/** A referee at a table, and ways to look at what it holds. */
async function seated(evening, lines = [], options = {}) {
  const { play, sit } = await evening.table([], lines);
  const referee = await sit("referee", options);
  const { dialog } = referee;
  return {
    play,
    referee,
    dialog,
    row: (name) => dialog.getByRole("group", { name, exact: true }),
    beings: async () => (await play("show")).table.beings,
    kept: async (search) => (await play(`bestiary ${search}`)).bestiary.map((entry) => entry.command),
    open: async (way) => {
      await referee.tap("Add", "#top");
      await referee.tap(way, "#dialog");
    },
  };
}

test("what is corrected in the grid is what comes in, and a doubt is a question", async (evening) => {
  const { referee, dialog, row, open, kept } = await seated(evening);
  await open(/^Import/);
  await dialog.getByLabel("Paste").fill(PASTED);
  await referee.sees("1 to check", "#dialog");
  await referee.isAccessible("the grid");
  await referee.tap("Marsh Dweller", ".question");
  await row("Marsh Dweller").getByLabel("HD").fill("lots");
  await referee.sees(/"lots" was not understood/, ".wrong");
  assert.equal(await dialog.locator(".source [aria-current]").textContent(), "Glass Heron");
  assert.equal(await dialog.locator(".question").count(), 0);

  await referee.tap("Add to the table", "#dialog");
  await referee.sees(/Nothing was added\. Correct Marsh Dweller/, "#dialog .error");
  await row("Marsh Dweller").getByLabel("HD").fill("3+1");
  await row("Marsh Dweller").getByLabel("Abilities").fill("Wade (2/day)");
  await referee.page.reload();
  await row("Marsh Dweller").waitFor();
  await referee.submit("Add to the table");
  assert.deepEqual(await kept("dweller"), ['monster "Marsh Dweller" --hd 3 --ability Wade:12h']);
});

test("each sort of question is answered by one tap", async (evening) => {
  const { referee, dialog, row, open, beings } = await seated(evening, [], { viewport: PHONE });
  await open(/^Import/);
  const entries = [
    "# Mote\n\nAC 6, HD 1, MV 90', ML 7\n\n- **Elder:** AC 4, HD 3",
    "# Moth\n\nAC 13, HP 14, ATK 2 bite +3, MV near, AL N, LV 3\n\n**Tail:** LV 1, AC 11, HP 4.",
    "# Ys\nElf 1\nInt 9\n\nSpells:\n- [ ] Light\n- [x] Sleep",
    "# Vane\nElf 3\nInt 9\nInt 14\nWis is twelve\nTonight: Sleep, Web",
    "# Odo\nClass: Thief\nWis 8",
  ];
  await dialog.getByLabel("Paste").fill(`Bo 13/10/16 (Int/Wis/Cha)\n\n${entries.join("\n\n")}`);
  await referee.sees("5 to check", "#dialog");
  await referee.isAccessible("the questions");
  const answers = [
    [row("Elder"), "A part, so leave it out"],
    [row("Moth"), "Another being’s"],
    [row("Tail"), "monster"],
    [row("Ys"), "Only Sleep"],
    [row("Vane"), "14"],
    [row("Vane"), "Leave it blank"],
    [row("Vane"), "Yes"],
    [row("Odo"), "Level 1"],
    [dialog.locator(".problems"), "Yes, give it a row"],
  ];
  for (const [place, name] of answers) {
    const button = place.getByRole("button", { name, exact: true });
    await button.press("Enter");
    await button.waitFor({ state: "detached" });
  }
  assert.equal(await dialog.locator(".question").count(), 0);
  assert.equal(await row("Ys").getByLabel("Spells").inputValue(), "Sleep (1)");
  assert.equal(await row("Vane").getByLabel("Spells").inputValue(), "Sleep, Web");
  assert.equal(await row("Vane").getByLabel("Int", { exact: true }).inputValue(), "14");
  await referee.submit("Add to the table");
  assert.deepEqual(
    (await beings()).map(({ name }) => name),
    ["Mote", "Moth", "Ys", "Vane", "Odo", "Bo", "Tail"],
  );
});

test("ticks outlast typing and a second file, and the first file stays", async (evening) => {
  const { referee, dialog, row, open, beings } = await seated(evening, [], { viewport: PHONE });
  await open(/^Import/);
  const files = dialog.locator("[type=file]");
  await dialog.getByLabel("Paste").fill(PASTED);
  await files.setInputFiles(file("party.csv", "Name,Level\nIlse,3\n"));
  await row("Salt Wraith")
    .getByLabel(/undead/)
    .check();
  await row("Glass Heron").getByLabel("Take").uncheck();
  await dialog.getByLabel("Paste").fill(`Mote: AC 1, HD 1\n\n${PASTED} `);
  await files.setInputFiles(file("party.csv", "Name,Level\nOdo,1\n"));
  await referee.sees("4 of 5 ticked", "#dialog");
  await referee.isAccessible("the grid on a phone");
  await referee.submit("Add to the table");
  assert.deepEqual(
    (await beings()).map(({ name, nature }) => `${name} ${nature}`),
    ["Mote native", "Salt Wraith undead", "Ilse character", "Odo character"],
  );
});

test("of 135 beings, only the one that is ticked comes in", async (evening) => {
  const { referee, dialog, row, open, beings, kept } = await seated(evening);
  await open(/^Import/);
  const gnats = Array.from({ length: 135 }, (_, index) => `Zeal ${index + 1},1`);
  await dialog.getByLabel("Paste").fill(["Name,HD", ...gnats].join("\n"));
  await referee.tap("Untick all", "#dialog");
  await referee.sees("0 of 135 ticked", "#dialog");
  await dialog.getByLabel("Showing").selectOption("101 to 135");
  await row("Zeal 120").getByLabel("Take").check();
  await referee.submit("Add to the table");
  assert.deepEqual(
    (await beings()).map(({ name }) => name),
    ["Zeal 120"],
  );
  assert.equal((await kept("zeal")).length, 1);
});

test("an import asks before it replaces an entry of the bestiary", async (evening) => {
  const { referee, dialog, open, kept } = await seated(evening);
  await open(/^Import/);
  await dialog.getByLabel("Paste").fill("Almost: AC 3, HD 9\nEarworm: AC 3, HD 8");
  await referee.sees("The new one is kept as Almost 2.", "#dialog");
  await dialog.getByLabel("another of this name").last().selectOption("Replace the old one");
  await referee.submit("Only to the bestiary");
  assert.equal((await kept("almost")).length, 2);
  assert.deepEqual(await kept("earworm"), ["monster Earworm --hd 8"]);
});

test("a hand-made monster is kept, edited, added where the referee says, and removed", async (evening) => {
  const lines = ["monster Almost --hd 3", "weakness Almost candour", "place Attic"];
  const { referee, dialog, open, kept, beings } = await seated(evening, lines);
  await referee.choose("Almost");
  await referee.tap("More", ".referee-actions");
  await referee.tap("Keep in the bestiary", "#dialog");
  await referee.tap("Keep", "#dialog");
  await dialog.getByRole("button", { name: "Replace it" }).waitFor();
  await referee.fill({ "Name in the bestiary": "Zeal", "About it": "It means well." });
  await referee.submit("Keep");

  const find = async () => {
    await open(/From the bestiary/);
    await referee.fill({ Search: "zeal" });
  };
  await find();
  await referee.tap("Edit Zeal", "#dialog");
  await referee.fill({ "Hit dice": 5, Weaknesses: "candour\nsleep:3" });
  await referee.isAccessible("an entry of the bestiary");
  await referee.submit("Save");
  const command = "monster Zeal --hd 5 --kind native --weakness candour --weakness sleep:3";
  assert.deepEqual(await kept("zeal"), [command]);

  await find();
  await dialog.getByLabel("Where").selectOption("Attic");
  await dialog.locator('[data-line="summon Zeal --at Attic"]').click();
  await referee.sees("Zeal appears at Attic.");
  await referee.tap("Edit Zeal", "#dialog");
  await referee.tap("Remove", "#dialog");
  await referee.confirm();
  await dialog.waitFor({ state: "hidden" });
  assert.deepEqual([await kept("zeal"), (await beings()).length], [[], 2]);
});

test("the host brings last week's party, and anyone saves one evening's recap", async (evening) => {
  const ys = ["character Ys --level 2 --int 12", "assign Ys Sam", "learn Ys Heron", "set Ys --permanent-essence 2"];
  const sam = await (await evening.table(["Sam"], [...ys, "narrate Dusk falls."])).sit("Sam");
  const context = (await evening.visit(`/#key=${evening.hostKey}`)).page.context();
  const { referee, dialog, open, beings } = await seated(evening, [], { context });
  await open(/^Import/);
  await referee.tap("Bring a party", "#dialog");
  await dialog.getByLabel("Bring the party from").selectOption("Friday");
  await referee.sees(/Forms self, Heron\. Permanent Essence 2\. Played by Sam/, ".remarks");
  await referee.submit("Add to the table");
  const [{ name, players }] = await beings();
  assert.deepEqual([name, players], ["Ys", ["Sam"]]);

  await sam.tap("Menu", "#top");
  await sam.tap("One evening's recap", "#dialog");
  const [download] = await Promise.all([sam.page.waitForEvent("download"), sam.tap("Save evening 1", "#dialog")]);
  assert.match(readFileSync(await download.path(), "utf8"), /^# Friday, evening 1, .*Dusk falls/s);
});

// A referee's own material: an adventure written by tapping and played in another data folder, and improvising.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Evening, LAPTOP, PHONE, test } from "./harness.js";

/** @typedef {import("./person.js").Person} Person */

const READ_ALOUD = 'The lamp has gone out, and left a note. It says <b>"back soon"</b> & *nothing* else.';

/** @param {Person} referee */
async function seesNoCommand(referee) {
  assert.doesNotMatch(await referee.dialog.innerText(), /--[a-z]|`/);
}

/**
 * @param {Person} referee
 * @param {string} tile
 * @param {Record<string, string | number>} values
 * @param {string} [tick]
 */
async function add(referee, tile, values, tick) {
  await referee.tap("Add");
  await referee.tap(new RegExp(`^${tile} .`), "#dialog");
  await referee.fill(values);
  if (tick) await referee.dialog.getByLabel(tick).check();
  await referee.submit("Add");
}

/** @param {Person} referee */
async function stopRecording(referee) {
  await referee.tap("Recording");
  await referee.tap("Stop recording", "#dialog");
  await referee.dialog.getByRole("button", { name: "Record", exact: true }).waitFor();
  await seesNoCommand(referee);
}

/** @type {(person: Person, text: string) => Promise<void>} */
async function drop({ page }, text) {
  await page.locator("#adventure-file").waitFor();
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "adventure.md"));
    return transfer;
  }, text);
  await page.dispatchEvent("h1", "drop", { dataTransfer });
}

test("an adventure is written by tapping, and played in another data folder", async (evening) => {
  const referee = await evening.visit(`/#key=${evening.hostKey}`, { viewport: PHONE });
  await referee.page.getByLabel("A new adventure's title").fill("The Lighthouse Is Out");
  await referee.tap("Write it");
  await referee.tap("Write the first scene");
  await referee.fill({
    Title: "A note on the door",
    "Words to read aloud": READ_ALOUD,
    "Advice for the referee": "# It left at dusk.\nIt is sulking, because no ship has ever come closer.",
  });
  await referee.tap("Save", "#dialog");
  await referee.dialog.getByRole("button", { name: "Add a step" }).waitFor();
  await referee.fill({ Title: "A note on the stairs" });
  await referee.tap("Add a step", "#dialog");
  await referee.sees("Save your words first.", "#dialog");
  await referee.close();
  await referee.tap("Guide");
  await referee.tap(/^1/, "#dialog .scenes");
  await referee.sees("1. A note on the door", "#dialog .scene-title");
  await referee.tap("Edit", "#dialog");
  await referee.sees("These words are not saved yet.", "#dialog");
  await referee.tap("Save", "#dialog");
  await referee.dialog.locator("[name=title][value='A note on the stairs']").waitFor();
  await referee.submit("Record");
  await add(referee, "A place", { "Place's name": "Lamp Room", "A note for you alone": "It smells of hurt feelings." });
  await add(referee, "A monster", { "Monster's name": "Beam", "Hit dice": 3 }, "Hidden from the players");
  await stopRecording(referee);
  await referee.sees(/Beam, a monster, joins the game\. It has 3 hit dice.* hidden from the players\./, "#dialog");
  await referee.isAccessible("editing a scene");

  await referee.tap("Add a step", "#dialog");
  await referee.dialog.getByRole("button", { name: "Add a step" }).waitFor({ state: "detached" });
  await referee.fill({ Title: "The light comes back" });
  await referee.submit("Save");
  await referee.choose("Beam");
  await referee.turnTo("Sheet");
  await referee.tap("Reveal", ".referee-actions");
  await referee.sees("Recorded in step 1 of scene 1.");
  await stopRecording(referee);
  const [download] = await Promise.all([referee.page.waitForEvent("download"), referee.tap("Download", "#dialog")]);
  assert.equal(download.suggestedFilename(), "The Lighthouse Is Out.md");
  const file = readFileSync(await download.path(), "utf8");

  await Evening.with(async (elsewhere) => {
    const friend = await elsewhere.visit(`/#key=${elsewhere.hostKey}`, { viewport: LAPTOP });
    await drop(friend, file);
    await friend.tap("Guide");
    assert.equal(await friend.dialog.locator("blockquote p").innerText(), READ_ALOUD);
    await friend.sees("# It left at dusk.", "#dialog");
    await friend.tap("The light comes back", "#dialog");
    await friend.sees("Beam comes into view.");
    await friend.sees("done", "#dialog .steps");
    await friend.isAccessible("a step that is done");
    await friend.tap("About", "#dialog");
    await friend.sees("It smells of hurt feelings.", "#dialog");
  });
});

test("a dropped file with a mistake makes no table", async (evening) => {
  const host = await evening.visit(`/#key=${evening.hostKey}`);
  host.expectsFailures = true;
  await drop(host, "# A gift\n\n```cord\nseat Eve\n```\n");
  await host.sees("Line 4: An adventure cannot touch the players' seats", "#problem");
  await drop(host, "# A slip\n\n```cord\nreveal Nobody\n```\n");
  await host.sees("Line 4: Nobody in the adventure", "#problem");
  await host.page.reload();
  await host.page.locator("#adventure-file").waitFor();
  assert.equal(await host.page.locator("[data-table]").count(), 0);
});

test("a campaign saves its cast, and starts a starter with its own party", async (evening) => {
  const { sit, play } = await evening.table([], ["character Mara --mana 2 --mental 5", "knockout Mara", "leave Mara"]);
  const referee = await sit("referee", { viewport: PHONE });
  await referee.tap("Menu");
  await referee.tap("Adventures", "#dialog");
  await referee.tap("Save them", "#dialog");
  await referee.dialog.getByRole("button", { name: "Download" }).waitFor();
  await referee.isAccessible("choosing an adventure");
  await referee.tap("Nobody Rang the Bell", "#dialog");
  await referee.sees("No player's character can hear Ansa yet.", "#dialog .warning");
  assert.equal(await referee.page.locator("#scene [data-choose=Marit]").count(), 0);

  await play("far Mara");
  await referee.tap(/^5/, "#dialog .scenes");
  await referee.sees(/Mara burns out/, "#dialog .warning");
  await seesNoCommand(referee);
});

test("a starter that was laid in format 1 keeps its Guide", async (evening) => {
  const host = await evening.visit(`/#key=${evening.hostKey}`);
  await host.page.locator("#restore").setInputFiles("tests/cli/starter-format-1.jsonl");
  await host.page.locator("[data-table]").click();
  await host.tap("Guide");
  await host.tap(/^6/, "#dialog .scenes");
  await host.tap("Find Hester", "#dialog");
  await host.sees("Granny comes into view.");
});

test("a native is dreamt up, and a player is given a thought to throw at it", async (evening) => {
  const lines = ["character Mira --level 3 --int 16 --wis 12 --cha 9", "assign Mira Sam", "project Mira --by magic"];
  const { sit } = await evening.table(["Sam"], lines);
  const [referee, sam] = [await sit("referee", { viewport: PHONE }), await sit("Sam", { viewport: PHONE })];
  const title = referee.page.locator("#dialog-title");
  await referee.tap("Add");
  await referee.tap("Dream up Native", "#dialog");
  await referee.sees(/the party wins/, "#dialog");
  const first = await title.innerText();
  await referee.tap("Another", "#dialog");
  await title.filter({ hasNotText: first }).waitFor();
  const name = await title.innerText();
  await referee.isAccessible("a dream");
  await seesNoCommand(referee);
  await referee.submit("Add");

  await sam.tap(`Attack ${name}`, "#dock");
  const idea = sam.dialog.getByLabel("The idea that is thrown");
  /** @param {string} old */
  const newIdea = async (old) => {
    await sam.page.waitForFunction((old) => document.querySelector("[name='--idea']").value !== old, old);
    return idea.inputValue();
  };
  await sam.pick(/Their world/);
  await sam.tap("Suggest a thought", "#dialog");
  const onWorld = await newIdea("");
  await sam.pick(/Their self/);
  const onSelf = await newIdea(onWorld);
  await sam.isAccessible("a suggested thought");
  await sam.submit("Roll");
  await referee.sees(onSelf);
});

// Takes the README's screenshots from the real program: node tests/browser/screenshots.js

import { readFileSync } from "node:fs";
import { Evening } from "./harness.js";

const FOLDER = "docs/screenshots";
const PHONE = { viewport: { width: 375, height: 812 }, deviceScaleFactor: 2 };

/**
 * Starts an adventure with two players, and plays its script up to a line.
 * @param {Evening} evening
 * @param {string} key
 * @param {Record<string, string>} cast Each player's character.
 * @param {string} until
 */
async function stage(evening, key, cast, until) {
  const referee = await evening.visit(`/#key=${evening.hostKey}`, { viewport: { width: 1600, height: 960 } });
  await referee.page.locator(`[data-adventure=${key}]`).click();
  await referee.page.waitForSelector("#title");
  const id = new URL(referee.page.url()).pathname.split("/")[2];
  const { invite, referee_token: token } = await evening.api(`/tables/${id}`, evening.hostKey);
  const play = (text) => evening.api(`/tables/${id}/commands`, token, { text });

  const seats = [];
  for (const [name, character] of Object.entries(cast)) {
    seats.push((await evening.api(`/tables/${id}/join`, "", { invite, name })).token);
    await play(`assign ${character} ${name}`);
  }
  const lines = readFileSync(`crates/adventures/tests/playthroughs/${key}.cord`, "utf8").split("\n");
  for (const line of lines.slice(
    0,
    lines.findIndex((line) => line.startsWith(until)),
  )) {
    if (line && !line.startsWith("#")) await play(line);
  }
  const phone = await evening.visit(`/t/${id}#token=${seats[0]}`, PHONE);
  await phone.page.waitForSelector(".figure");
  return { referee, phone, play };
}

/** @type {(person: import("./person.js").Person, name: string) => Promise<unknown>} */
async function shoot({ page }, name) {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(400);
  await page.screenshot({ path: `${FOLDER}/${name}.jpg`, quality: 86 });
}

await Evening.with(async (evening) => {
  const astral = await stage(evening, "astral", { Sam: "Orla", Jo: "Quill" }, "shift Orla Sunrise");
  await astral.play('reveal "Late Fee" --numbers');
  await astral.play("think Orla I only have 5 HP left and I keep rolling badly");
  await astral.phone.sees("Orla thinks");
  await shoot(astral.phone, "player");
  await astral.phone.tap("Attack Late Fee", "#dock");
  await astral.phone.pick(/Their senses/);
  await astral.phone.sees("would hit", ".preview");
  await shoot(astral.phone, "attack");
});

await Evening.with(async (evening) => {
  const { referee, play } = await stage(evening, "astral", { Sam: "Orla", Jo: "Quill" }, "attack Agnes Pending");
  await play('summon "The Last Word" --at "Back Room"');
  for (const line of ["harm Agnes 4", "harm Orla 3", "harm Tansy 3"]) await play(line);
  await play("think Quill I'm only a 4th level wizard, and that was a terrible roll");
  await referee.sees("Quill thinks");
  await referee.choose("Quill");
  await referee.page.locator("#log summary", { hasText: "silver cord" }).last().click();
  await referee.sees("The party wins", "#meter");
  await shoot(referee, "referee");

  const spirit = await stage(evening, "spirit", { Sam: "Marit" }, "eat Marit");
  await shoot(spirit.phone, "spirit");
});

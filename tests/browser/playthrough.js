// Plays a starter adventure through by tapping alone, and checks that it ends as its script does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Group } from "./clicking.js";
import { BINARY } from "./harness.js";

export const ADVENTURES = [
  { key: "astral", title: /The Lost Property Office/, seats: { Sam: ["Quill", "Agnes"], Jo: ["Orla", "Tansy"] } },
  { key: "spirit", title: /Nobody Rang the Bell/, seats: { Sam: ["Marit", "Wren"], Jo: ["Osk"] } },
];

/** @param {import("./person.js").Person} person */
export async function usePhysicalDice(person) {
  await person.tap("Menu");
  await person.tap("I roll physical dice", "#dialog");
  await person.dialog.getByRole("button", { name: "I roll physical dice", pressed: true }).waitFor();
  await person.close();
}

/** What must be the same whoever played. */
const outcome = ({ clock, beings }) => ({ clock, beings: beings.map((being) => ({ ...being, players: [] })) });

/**
 * @param {import("./harness.js").Evening} evening
 * @param {(typeof ADVENTURES)[number]} adventure
 * @param {{width: number, height: number}} viewport
 */
export async function playThrough(evening, { key, title, seats }, viewport) {
  const referee = await evening.visit(`/#key=${evening.hostKey}`, { viewport });
  await referee.tap(title);
  await referee.tap("Menu");
  await referee.tap("Players and invite", "#dialog");
  const invite = await referee.dialog.getByLabel("The invite").inputValue();

  const players = new Map();
  for (const [name, characters] of Object.entries(seats)) {
    const player = await evening.visit(invite, { viewport });
    await player.page.getByLabel("Your name").fill(name);
    await player.tap("Join");
    await usePhysicalDice(player);
    for (const character of characters) {
      await referee.tap(character, `#dialog [aria-label=${name}]`);
      await player.sees(`${name} plays ${character}.`);
      players.set(character, player);
    }
  }
  await referee.close();
  await usePhysicalDice(referee);

  const script = readFileSync(`crates/adventures/tests/playthroughs/${key}.cord`, "utf8");
  const group = new Group(referee, players);
  for (const line of script.split("\n").filter((line) => line && !line.startsWith("#"))) {
    await group.play(line).catch((cause) => Promise.reject(new Error(line, { cause })));
  }

  const scripted = execFileSync(BINARY, ["run", "--json", "--adventure", key, "-"], { input: `${script}\nshow` });
  const id = new URL(invite).pathname.split("/")[2];
  const token = await referee.page.evaluate((id) => sessionStorage.getItem(`token:${id}`), id);
  const expected = JSON.parse(`${scripted}`.trim().split("\n").at(-1)).table;
  assert.deepEqual(outcome(await evening.api(`/tables/${id}/view`, token)), outcome(expected));
}

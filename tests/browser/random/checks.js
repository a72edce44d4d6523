// What must hold of every page after every step.

import assert from "node:assert/strict";

/** Every planted secret starts with this. One that goes on with a player's name is for that player. */
export const SECRET = "Zq";

/** A flag, a quoted command, or what a script prints for a missing value. */
const SYNTAX = /(^|[\s(])--[a-z]|`|\bundefined\b|\bNaN\b|\[object /;

const tidy = (text) => text.replace(/\s+/g, " ").trim();

/** @param {string} words */
export function showsNoSyntax(words) {
  const at = words.search(SYNTAX);
  assert.equal(at, -1, `command syntax shows: ${words.slice(Math.max(0, at - 40), at + 50)}`);
}

/**
 * @param {string} viewer
 * @param {string} text
 */
export function showsNoSecret(viewer, text) {
  const found = text.match(new RegExp(`\\b${SECRET}\\w*`, "gi")) ?? [];
  const leaked = found.filter((secret) => viewer !== "referee" && secret !== `${SECRET}${viewer}`);
  assert.deepEqual(leaked, [], `a secret has reached ${viewer}`);
}

/**
 * Compares a page with what the API gives the same viewer.
 * @param {object} page From `player.read`.
 * @param {object} view
 * @param {{passages: object[], total: number}} log Its newest passage.
 */
export function agreesWithView(page, view, log) {
  const holds = (part, text, what) =>
    assert.ok(page[part].includes(tidy(text)), `${what} "${text}" is not in: ${page[part]}`);
  const first = log.total - page.entries.length + 1;
  const unbroken = page.entries.map((_, index) => first + index);
  assert.deepEqual([page.entries, page.entries.length > 0], [unbroken, log.total > 0], "the log's entries");
  for (const line of log.passages[0]?.lines ?? []) holds("lastEntry", line.text, "the last entry's line");

  for (const being of view.beings.filter(({ astral, spirit }) => astral || spirit))
    holds("scene", being.name, "the being");
  if (view.encounter) holds("round", `Round ${view.encounter.round}`, "the round");
  else assert.doesNotMatch(page.round, /Round \d/);
  for (const question of view.questions) holds("questions", question.text, "the question");

  const actor = view.beings.find((being) => being.name === page.actor);
  assert.ok(!page.actor || actor?.mine, `the page acts for ${page.actor}`);
  if (actor?.astral) holds("vitals", `${actor.astral.hp}/${actor.astral.max_hp}`, "the HP");
}

// Does what a line of a script says, by tapping as the person whose job it is.

import assert from "node:assert/strict";

/** @typedef {import("./person.js").Person} Person */

const AXES = { world: /Their world/, perception: /Their senses/, self: /Their self/ };
const CHECKS = ["roll", "fail", "partial", "full"];
const WAYS = { drugs: /Drugs/, meditation: /Meditation/ };
/** Buttons of the referee's hand, on a being's sheet. */
const HAND = {
  reveal: "Reveal",
  "restore-cord": "Restore cord",
  revive: "Revive",
  evict: "Evict",
  far: "Far Away",
  near: "Far Away",
  realm: "Beyond our world",
  conclude: "Conclude goal",
  wake: "Wake",
};

/** @param {string} line */
function read(line) {
  const words = [];
  /** @type {Record<string, string>} */
  const flags = {};
  let flag = null;
  for (const [whole, quoted] of line.matchAll(/"([^"]*)"|\S+/g)) {
    if (whole.startsWith("--")) flags[(flag = whole.slice(2))] = "";
    else if (flag) [flags[flag], flag] = [quoted ?? whole, null];
    else words.push(quoted ?? whole);
  }
  return { words, flags };
}

export class Group {
  /**
   * @param {Person} referee
   * @param {Map<string, Person>} players By character.
   */
  constructor(referee, players) {
    this.referee = referee;
    this.players = players;
  }

  /** @param {string} line */
  async play(line) {
    const {
      words: [command, name, ...rest],
      flags,
    } = read(line);
    const { referee } = this;
    const before = await referee.page.locator("#log > li").last().getAttribute("data-number");
    const step = STEPS[command];
    const isInGuide = command === "scene" || command === "step";
    const person = (step?.byPlayer && this.players.get(name)) || referee;

    if (isInGuide) await this.followGuide(line, flags.scene ?? name);
    else if (HAND[command]) {
      await referee.choose(name);
      await referee.turnTo("Sheet");
      // Far Away is one button for both commands, and a script may say what is already so.
      const isFar = await referee.page.getByRole("button", { name: "Far Away", exact: true, pressed: true }).count();
      if (command === (isFar ? "far" : "near")) return;
      await referee.tap(HAND[command], ".referee-actions");
    } else {
      if (step.byPlayer || step.onBeing) await person.choose(name);
      else await person.turnTo("Scene");
      await step.run({ person, referee, name, rest, flags, dice: flags.dice?.split(",") ?? [] });
    }
    if (step?.logsNothing || "preview" in flags) return;
    await referee.page.waitForFunction(
      (number) => document.querySelector("#log > li:last-child").dataset.number !== number,
      before,
    );
    await referee.page.locator("#asks .ask").waitFor({ state: "detached" });
    await person.fitsTheScreen();
  }

  /**
   * @param {string} line
   * @param {string} scene
   */
  async followGuide(line, scene) {
    const { referee } = this;
    await referee.tap("Guide");
    await referee.dialog.locator(".scenes").waitFor();
    const title = referee.dialog.locator(".scene-title", { hasText: `${scene}. ` });
    // Opening the scene that already shows would give nothing to wait for, and could land on top of the step.
    if (!(await title.isVisible())) await referee.tap(new RegExp(`^${scene}\\b`), "#dialog .scenes");
    await title.waitFor();
    await referee.dialog.locator(`[data-line=${JSON.stringify(line)}]`).click();
    await referee.page.locator("#dialog-notice:not(:empty)").waitFor();
    await referee.close();
  }
}

/**
 * Types physical dice wherever the page asks for them, and checks that it asks for exactly these.
 * @param {Person} person
 * @param {string[]} dice
 */
async function typeDice(person, dice) {
  const [left, prompts] = [[...dice], "#dice[open] form, #asks form:has(.faces)"];
  while (left.length > 0) {
    const form = person.page.locator(prompts).first();
    await form.locator(".faces input:invalid").first().waitFor();
    for (const box of await form.locator(".faces input").all()) {
      assert.ok(left.length > 0, "the page asks for too many dice");
      await box.fill(left.shift());
    }
    const box = await form.locator(".faces input").first().elementHandle();
    await person.tap("These are my dice", prompts);
    await box.waitForElementState("hidden");
  }
  await person.dialog.waitFor({ state: "hidden" });
}

/** @type {(person: Person, legend: RegExp, spell?: string) => Promise<unknown>} */
const tickSpell = async (person, legend, spell) =>
  spell && person.dialog.getByRole("group", { name: legend }).getByLabel(spell).first().check();

async function talk({ person, rest }, voice) {
  await person.turnTo("Story");
  await person.page.locator("#voices").getByRole("radio", { name: voice }).check();
  await person.page.locator("#talk").fill(rest.join(" "));
  await person.tap("Send");
}

async function reach(verb, { person, rest: [thing], flags }) {
  await person.tap(verb, "#dock");
  await person.fill(verb === "Touch" ? { "What is touched?": thing } : { "What is made?": thing, Size: flags.size });
  await person.pick(flags.influence);
  if ("far" in flags) await person.dialog.getByLabel("From Far Away").check();
  if ("last" in flags) await person.dialog.getByLabel("Do it anyway").check();
  await person.sees(/It costs/, ".preview");
  await ("preview" in flags ? person.close() : person.submit(verb));
}

async function more(button, { person }) {
  await person.turnTo("Sheet");
  await person.tap("More", ".referee-actions");
  await (typeof button === "string" ? person.submit(button) : button());
}

const amount = (verb) => ({
  onBeing: true,
  run: (it) => more(() => it.person.fill({ [verb]: it.rest[0] }).then(() => it.person.submit(verb)), it),
});
const atHand = (label) => ({ byPlayer: true, run: ({ person, rest }) => person.tap(label(...rest), "#dock") });

const STEPS = {
  attack: {
    byPlayer: true,
    async run({ person, referee, rest: [victim, axis], flags, dice }) {
      const isAtHand = await person.page
        .locator("#dock")
        .getByRole("button", { name: `Attack ${victim}` })
        .isVisible();
      await person.tap(isAtHand ? `Attack ${victim}` : /^Attack…?$/, "#dock");
      if (!isAtHand) await person.tap(new RegExp(`^${victim}`), "#dialog");
      await person.pick(AXES[axis]);
      if (Object.keys(flags).some((flag) => !["dice", "idea"].includes(flag))) await person.unfold("Spells, the cord");
      if (flags.idea) await person.fill({ "The idea that is thrown": flags.idea });
      await tickSpell(person, /Spend/, flags.spend);
      await tickSpell(person, /Feed/, flags.feed);
      if ("cord" in flags) await person.dialog.getByLabel("silver cord").check();
      const suggested = person.dialog.getByLabel(`Ask for ${flags.edge}`);
      if (await suggested.isVisible()) await suggested.check();
      else if (flags.edge) await person.dialog.getByLabel("Form against form").selectOption(flags.edge);
      if (flags.damage) await person.dialog.getByLabel("weakness").selectOption(flags.damage);
      await person.tap("Roll", "#dialog");
      if (person !== referee && (flags.edge || flags.damage)) await referee.tap("Allow", "#asks");
      await typeDice(person, dice);
    },
  },
  shift: {
    byPlayer: true,
    async run({ person, rest: [form], flags, dice }) {
      await person.tap("Shift", "#dock");
      if (dice.length === 0) return person.submit(new RegExp(`^${form}`));
      await person.fill({ "The new form": form });
      await tickSpell(person, /Spend/, flags.spend);
      await person.tap("Roll", "#dialog");
      await typeDice(person, dice);
      if (flags.forget) await person.tap(`Forget ${flags.forget}`, "#asks");
    },
  },
  project: {
    byPlayer: true,
    async run({ person, flags }) {
      await person.tap("Project", "#dock");
      await person.pick(WAYS[flags.by]);
      await person.submit("Project");
    },
  },
  move: {
    byPlayer: true,
    async run({ person, rest: [place] }) {
      await person.tap("Move", "#dock");
      await person.dialog.getByRole("button", { name: "Go", exact: true }).waitFor();
      const symbol = person.dialog.locator(".tiles button", { hasText: place });
      if (await symbol.count())
        return symbol
          .first()
          .click()
          .then(() => person.dialog.waitFor({ state: "hidden" }));
      await person.fill({ "Any place that can be imagined": place });
      await person.submit("Go");
    },
  },
  // One trail is offered for each place, and it may be a fellow follower's.
  follow: atHand(() => /^Follow /),
  possess: atHand((body) => `Possess ${body}'s body`),
  return: {
    byPlayer: true,
    async run({ person, name }) {
      const home = person.page.locator("#dock").getByRole("button", { name: "Go home" });
      const asksWho = (await home.getAttribute("data-open")) !== null;
      const asksFirst = (await home.getAttribute("data-confirm")) !== null;
      await home.click();
      if (asksWho) await person.submit(`Only ${name}`);
      if (asksFirst) await person.confirm();
    },
  },
  resist: atHand((result) => (result === "pass" ? "Sanity attack resisted" : "Not resisted")),
  think: { byPlayer: true, run: (it) => talk(it, "Think") },
  say: { byPlayer: true, run: (it) => talk(it, "Say") },
  leave: {
    byPlayer: true,
    async run({ person }) {
      await person.tap("Leave the body", "#dock");
      await person.sees(/Essence/, ".preview");
      await person.submit("Leave");
    },
  },
  touch: { byPlayer: true, run: (it) => reach("Touch", it) },
  create: { byPlayer: true, run: (it) => reach("Create", it) },
  bind: {
    byPlayer: true,
    async run({ person, rest: [object] }) {
      await person.tap("Bind", "#dock");
      if (object === "body") return person.submit("Bind to the body again");
      await person.fill({ "The object": object });
      await person.submit("Bind");
    },
  },
  eat: {
    byPlayer: true,
    async run({ person, rest: [food] }) {
      await person.tap(`Eat ${food}`, "#dock");
      await person.sees(/They have \d+ of \d+/, ".preview");
      await person.submit("Eat");
    },
  },
  encounter: { run: ({ person, dice }) => person.tap("Start an encounter").then(() => typeDice(person, dice)) },
  next: { run: ({ person }) => person.tap("Next turn") },
  end: { run: ({ person }) => person.tap("End") },
  harm: amount("Harm"),
  heal: amount("Heal"),
  destroy: { onBeing: true, run: (it) => more("Destroy", it) },
  malignant: { onBeing: true, run: (it) => more("Becomes a Malignant", it) },
  wait: {
    async run({ person, name: duration, flags }) {
      const count = (unit) => (duration.endsWith(unit) ? parseInt(duration) : 0);
      await person.tap("Time");
      await person.fill({ Days: count("d"), Hours: count("h"), Minutes: count("m") });
      if (flags.gather) await person.unfold("Constitution checks");
      for (const [index, result] of (flags.gather?.split(",") ?? []).entries()) {
        await person.dialog
          .locator("select")
          .nth(index)
          .selectOption({ index: CHECKS.indexOf(result) });
      }
      await person.sees(/it is day/, ".preview");
      await person.dialog.locator("[aria-busy]").waitFor({ state: "detached" });
      await person.tap("Let it pass", "#dialog");
      // The script leaves any checks that it does not give to the table.
      await person.page.locator("#dice[open], #dialog:not([open])").first().waitFor({ state: "attached" });
      if (await person.page.locator("#dice").isVisible()) await person.tap("Let the table roll", "#dice");
      await person.dialog.waitFor({ state: "hidden" });
    },
  },
  roll: {
    async run({ person, name: expression, flags, dice }) {
      await person.tap("Menu");
      await person.tap("Roll dice", "#dialog");
      await person.fill({ Dice: expression });
      await person.dialog.getByRole("combobox", { name: "For" }).selectOption(flags.by);
      await person.tap("Roll", "#dialog");
      await typeDice(person, dice);
    },
  },
  summary: {
    logsNothing: true,
    async run({ person }) {
      await person.tap("Menu");
      await person.tap("What to carry back", "#dialog");
      await person.sees("Spells spent", "#dialog");
      await person.close();
    },
  },
};

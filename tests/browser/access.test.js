// The pages work without a mouse, and axe finds nothing on any of them.

import assert from "node:assert/strict";
import { LAPTOP, PHONE, test } from "./harness.js";
import { FIGHT, MIXED } from "./scenes.js";

/** The taps that lead to each dialog, after choosing a being. */
const DIALOGS = {
  Mira: [
    ["Attack Doubt"],
    ["Shift"],
    ["Move"],
    ["Edit"],
    ["More"],
    ["Best move"],
    ["Time"],
    [/The party wins/],
    ...[/^A monster/, /^A spirit/, /^A character/, /^A place/, /From the bestiary/, /^Import/].map((way) => [
      "Add",
      way,
    ]),
    ...[
      "Players and invite",
      "House rules",
      "Which form beats which",
      "Mind-sense phrases",
      "The rules",
      "What to carry back",
    ].map((it) => ["Menu", it]),
    ["Menu", "Roll dice", "Exact chances of any dice"],
  ],
  Volg: [["Touch"], ["Create"], ["Bind"], ["Eat Hound"], ["Forecast"]],
};

for (const [theme, viewport] of [
  ["night", PHONE],
  ["day", LAPTOP],
]) {
  test(`axe finds no violation on the pages, by ${theme} at ${viewport.width} px`, async (evening) => {
    const { id, invite, play, sit } = await evening.table(["Sam", "Jo"], MIXED);
    await play("attack Mira Doubt world --edge advantage", "Sam");
    const storageState = {
      cookies: [],
      origins: [{ origin: evening.origin, localStorage: [{ name: "theme", value: theme }] }],
    };
    const options = { viewport, storageState };

    const host = await evening.visit(`/#key=${evening.hostKey}`, options);
    await host.sees("Friday", "#offers");
    await host.isAccessible("the first page");
    await host.tap(/Nobody Rang the Bell/);
    await host.tap("Guide");
    await host.sees("The white door", "#dialog");
    await host.isAccessible("the guide");
    const guest = await evening.visit(`/t/${id}#invite=${invite}`, options);
    await guest.sees("Friday", "#sign-in");
    await guest.isAccessible("signing in");

    for (const who of ["Sam", "Jo", "referee"]) {
      const person = await sit(who, options);
      for (const panel of viewport === PHONE ? ["Story", "Sheet", "Scene"] : ["Scene"]) {
        await person.turnTo(panel);
        await person.isAccessible(`${who}'s ${panel}`);
      }
    }
  });
}

/**
 * Opens each dialog in turn with nothing folded, and looks at it.
 * @param {import("./person.js").Person} referee
 * @param {(where: string) => Promise<void>} look
 */
async function visitDialogs(referee, look) {
  for (const [being, paths] of Object.entries(DIALOGS)) {
    await referee.choose(being);
    for (const path of paths) {
      for (const [depth, name] of path.entries()) {
        const title = await referee.page.locator("#dialog-title").elementHandles();
        await referee.tap(name, depth ? "#dialog" : "#table");
        await referee.page.waitForFunction(
          (old) => document.querySelector("#dialog[open] h2") && !old?.isConnected,
          title[0],
        );
      }
      await referee.page.setViewportSize(PHONE);
      await referee.dialog.evaluate((dialog) =>
        dialog.querySelectorAll("details").forEach((details) => (details.open = true)),
      );
      await look(path.join(" > "));
      await referee.page.setViewportSize(LAPTOP);
      await referee.close();
    }
  }
}

test("with text of twice the usual size, no page or dialog is wider than a phone", async (evening) => {
  const { id, invite, sit } = await evening.table(["Sam", "Jo"], MIXED);
  for (const [path, within] of [
    [`/#key=${evening.hostKey}`, "#offers"],
    [`/t/${id}#invite=${invite}`, "#sign-in"],
  ]) {
    const person = await evening.visit(path, { viewport: PHONE });
    await person.sees("Friday", within);
    await person.setTextSize(32);
    await person.fitsTheScreen(within);
  }
  const referee = await sit("referee");
  await visitDialogs(referee, async (where) => {
    await referee.setTextSize(32);
    await referee.fitsTheScreen(where);
    await referee.setTextSize(16);
  });
});

test("axe finds no violation in any dialog", async (evening) => {
  const referee = await (await evening.table(["Sam", "Jo"], MIXED)).sit("referee");
  await visitDialogs(referee, (where) => referee.isAccessible(where));
});

test("a round is played by keyboard alone, and its roll is announced", async (evening) => {
  const { play, sit } = await evening.table(["Sam", "Jo"], [...FIGHT, "rule initiative free"]);
  const referee = await sit("referee");
  const { keyboard } = referee.page;
  const tabTo = async (text) => {
    for (let presses = 0; presses < 60; presses++) {
      await keyboard.press("Tab");
      const focused = () => (document.activeElement.labels?.[0] ?? document.activeElement).textContent;
      if ((await referee.page.evaluate(focused)).startsWith(text)) return;
    }
    assert.fail(`Tab never reaches ${text}`);
  };

  await keyboard.press("e");
  await referee.sees("Round 1", "#round");
  // The referee's sheet has moved on to the monster.
  await tabTo("Mira");
  await keyboard.press("Enter");
  await referee.sees("Attack Doubt", "#dock");
  await tabTo("Attack Doubt");
  await keyboard.press("Enter");
  await referee.dialog.waitFor();
  // The likeliest axis is checked already, and it is the one that Tab reaches.
  await tabTo("Their senses");
  await keyboard.press("ArrowUp");
  await keyboard.press("ArrowDown");
  await keyboard.press("Enter");
  await referee.page
    .getByRole("log")
    .getByText("Mira attacks Doubt's trust in the senses")
    .waitFor({ state: "attached" });

  await referee.dialog.waitFor({ state: "hidden" });
  await referee.page.locator("#dock:focus-within").waitFor();
  await keyboard.press("u");
  await referee.sees("Taken back");
  await keyboard.press("/");
  await keyboard.type("harm Do");
  await referee.sees("Doubt", "#completions");
  await keyboard.press("Tab");
  await keyboard.type("2\n");
  await referee.sees("Doubt is harmed");
  assert.equal((await play("show Doubt")).being.astral.hp, 7);
  await referee.page.waitForFunction(() => document.querySelector("#talk").value === "");
  await keyboard.type("show Doubt\n");
  await referee.sees(/Astral HP +7 of 9/, "#log");
});

// A seat is hard to lose, on any phone.

import assert from "node:assert/strict";
import { PHONE, test } from "./harness.js";
import { FIGHT } from "./scenes.js";

const PLAYERS = ["Sam", "Jo"];

/** @param {import("./person.js").Person} person */
async function joinAs(person, name) {
  await person.page.getByLabel("Your name").fill(name);
  await person.tap("Join");
}

test("a player at a new address asks for their seat by name, and the referee allows it in one tap", async (evening) => {
  const { id, invite, sit } = await evening.table(PLAYERS, FIGHT);
  const referee = await sit("referee");
  await referee.tap("Players");
  const sam = await evening.visit(`/t/${id}#invite=${invite}`, { proxy: await evening.proxy(), viewport: PHONE });
  for (const answer of ["Turn down", "Allow"]) {
    await joinAs(sam, "Sam");
    await sam.tap(/ask the referee/);
    await sam.sees("your number is", "#waiting");
    const [number] = (await sam.page.locator("#waiting").textContent()).match(/\d+/);
    await sam.page.reload();
    await referee.sees(number, "#dialog");
    await referee.isAccessible("a request for a seat");
    await referee.tap(answer, "#dialog");
    await (answer === "Allow" ? sam.sees("Mira", "#at-hand") : sam.sees("turned that down", "#problem"));
  }
  await referee.page.locator(".ask").first().waitFor({ state: "detached" });
});

test("phones carry on when a deleted table is brought back", async (evening) => {
  const { id, sit } = await evening.table(PLAYERS, FIGHT);
  const [sam, jo] = [await sit("Sam"), await sit("Jo")];
  sam.expectsFailures = jo.expectsFailures = true;
  await sam.page.locator("#talk").fill("half a thought");
  const host = await evening.visit(`/#key=${evening.hostKey}`);
  await host.tap("Delete Friday");
  for (const player of [sam, jo]) await player.sees("no longer opens a seat", "#problem");
  await host.tap("Bring it back");
  await sam.page.waitForFunction(() => document.querySelector("#talk").value === "half a thought");
  await (await evening.visit(`/t/${id}`, { context: jo.page.context() })).sees("Volg", "#at-hand");
});

test("one phone keeps two seats, and forgets one that was removed", async (evening) => {
  const { id, invite, play, sit } = await evening.table(PLAYERS, FIGHT);
  const context = (await sit("Sam")).page.context();
  const kim = await evening.visit(`/t/${id}#invite=${invite}`, { context });
  await kim.sees("Carry on as Sam", "#sign-in");
  await joinAs(kim, "Kim");
  await kim.sees("Kim", "#title");
  for (const path of ["/", `/t/${id}`]) {
    const sam = await evening.visit(path, { context });
    await sam.sees("Carry on as Kim", "body");
    await sam.page.getByText("Carry on as Sam").click();
    await sam.sees("Mira", "#at-hand");
  }

  kim.expectsFailures = true;
  await play("unseat Kim");
  await kim.sees("no longer opens a seat", "#problem");
  await kim.page.goto(`${evening.origin}/t/${id}#invite=${invite}`);
  await kim.sees("Friday", "#sign-in");
  assert.deepEqual(await kim.page.locator("#saved-seats button").allTextContents(), ["Carry on as Sam"]);
  await joinAs(kim, "Kim");
  await kim.sees("Kim", "#title");
});

test("whoever loses the reply to Join is in after a reload", async (evening) => {
  const { id, invite } = await evening.table([], []);
  const proxy = await evening.proxy();
  const sam = await evening.visit(`/t/${id}#invite=${invite}`, { proxy });
  proxy.lose("lose-reply", `${id}/join`);
  await joinAs(sam, "Sam");
  await sam.sees("cannot be reached", "#problem");
  proxy.mend();
  await sam.page.reload();
  await sam.sees("Sam", "#title");
});

test("the screen's bookmark opens it until the referee changes its link, and it shows a new name", async (evening) => {
  const referee = await (await evening.table(PLAYERS, FIGHT)).sit("referee");
  await referee.tap("Players");
  await referee.tap("Table screen", "#dialog");
  const link = referee.dialog.getByLabel("The screen's link");
  const first = await evening.visit(await link.inputValue());
  await first.sees("Doubt", "#scene");
  const bookmarked = await evening.visit(first.page.url());
  await bookmarked.sees("Doubt", "#scene");

  const host = await evening.visit(`/#key=${evening.hostKey}`);
  await host.tap("Rename Friday");
  await host.page.getByLabel("Its new name").fill("Sunday");
  await host.isAccessible("renaming a table");
  await host.tap("Rename", "#rename");
  await bookmarked.sees("Sunday", "#title");

  first.expectsFailures = bookmarked.expectsFailures = true;
  await referee.tap("Change the screen's link", "#dialog");
  await referee.confirm();
  await bookmarked.sees("no longer opens", "#problem");
  await referee.page.waitForFunction(
    (old) => document.querySelector(".link input").value !== old,
    bookmarked.page.url(),
  );
});

test("what cannot be undone asks first, and nothing secret stands beside the invite's code", async (evening) => {
  const secrets = ["character MARKERspy --npc", "hide MARKERspy", "character MARKERtwin", "hide MARKERtwin"];
  const { id, invite, play, sit } = await evening.table(["Sam", "Jo"], [...FIGHT, ...secrets]);
  const referee = await sit("referee");
  await referee.tap("Players");
  await referee.unfold("Their eyes");
  assert.doesNotMatch(await referee.dialog.innerHTML(), /MARKER/);
  const backdrop = await referee.dialog.evaluate((dialog) => getComputedStyle(dialog, "::backdrop").backgroundColor);
  assert.match(backdrop, /^rgb\(/, "the table shows through");

  for (const button of ["Remove from the table", "Give the seat back", "Change the invite"]) {
    await referee.tap(button, "#dialog");
    await referee.isAccessible(button);
    await referee.tap("Never mind", "#confirm");
  }
  await play("ooc Still here", "Sam");
  await evening.api(`/tables/${id}/greeting`, "", { invite });

  await referee.tap("Remove from the table", "#dialog");
  await referee.confirm();
  await referee.dialog.getByRole("group", { name: "Sam" }).waitFor({ state: "detached" });
  await referee.tap("Someone else…", "#dialog");
  await referee.tap("MARKERspy", "#dialog");
  await referee.sees(/Jo .*MARKERspy/);
});

test("a phone plays with storage blocked and with no DecompressionStream", async (evening) => {
  const crowd = Array.from({ length: 20 }, (_, index) => `monster Gnat${index} --hd 2`);
  const { id, invite } = await evening.table(PLAYERS, [...FIGHT, ...crowd]);
  const context = await evening.browser.newContext({ viewport: PHONE });
  await context.addInitScript(() => {
    delete window.DecompressionStream;
    const get = () => {
      throw new DOMException("Blocked", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get });
  });
  const kim = await evening.visit(`/t/${id}#invite=${invite}`, { context });
  await joinAs(kim, "Kim");
  await kim.turnTo("Story");
  await kim.page.locator("#talk").fill("Hello");
  await kim.page.waitForFunction(() => JSON.stringify(history.state).includes("Hello"));
  await kim.page.reload();
  await kim.page.waitForFunction(() => document.querySelector("#talk").value === "Hello");

  const host = await evening.visit(`/#key=${evening.hostKey}`, { context });
  await host.tap(/^Friday/);
  await host.sees("Gnat19", "#scene");
  await host.page.keyboard.press("p");
  await host.unfold("Their eyes");
  await host.tap("Look through their eyes", "#dialog");
  await host.tap("Back to my own eyes");
  await host.sees("referee", "#title");
});

test("a browser that is too old is told so", async (evening) => {
  const context = await evening.browser.newContext();
  await context.addInitScript(() => delete window.HTMLDialogElement);
  for (const path of ["/", "/t/any"]) {
    const { page, complaints } = await evening.visit(path, { context });
    assert.match(
      await page.locator("body").innerText(),
      /^This browser is too old for Silvercord, which needs [^]*later\.$/,
    );
    assert.deepEqual(complaints, []);
  }
});

test("a table or a player with no proper name is told so in plain words", async (evening) => {
  const { id, invite } = await evening.table([], []);
  const [host, guest] = [
    await evening.visit(`/#key=${evening.hostKey}`),
    await evening.visit(`/t/${id}#invite=${invite}`),
  ];
  await host.page.getByLabel("Its name", { exact: true }).fill("  ");
  await host.tap("New table");
  await joinAs(guest, "  ");
  for (const person of [host, guest]) await person.sees("Type a name.", "#problem");
  guest.expectsFailures = true;
  await joinAs(guest, "W".repeat(201));
  await guest.sees("200", "#problem");
  assert.doesNotMatch(await guest.page.locator("#problem").textContent(), /JSON|column/);
});

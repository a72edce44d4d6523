// Someone at a page, who only taps and types.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** A little longer than the page takes two taps on one spot to be a double tap. */
const DOUBLE_TAP_MS = 550;

const centre = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });

export class Person {
  /** Console errors, and requests to other hosts. @type {string[]} */
  complaints = [];
  /** Every byte of every answer and message. @type {Promise<string>[]} */
  received = [];
  socketBytes = 0;
  taps = 0;
  /** Set by a test that provokes refusals or an outage, which the browser reports by itself. */
  expectsFailures = false;
  #lastTap = { x: 0, y: 0, time: 0 };
  #lastStamp = 0;
  /** @type {Promise<import("playwright-core").CDPSession> | undefined} */
  #devTools;

  /**
   * @param {import("playwright-core").Page} page
   * @param {string} origin
   */
  constructor(page, origin) {
    this.page = page;
    page.setDefaultTimeout(Number(process.env.BROWSER_TIMEOUT_MS ?? 45_000));
    // That one only says that a change of size will be reported a frame later.
    page.on("pageerror", (error) => /ResizeObserver loop/.test(error) || this.complaints.push(error.stack));
    page.on("console", (message) => {
      const isExpected = this.expectsFailures && /Failed to load resource|WebSocket/.test(message.text());
      if (message.type() === "error" && !isExpected)
        this.complaints.push(`${message.text()} ${message.location().url}`);
    });
    page.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(origin) || this.complaints.push(request.url()),
    );
    page.on("response", (response) => this.received.push(response.text().catch(() => "")));
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        this.socketBytes += Buffer.byteLength(payload);
        this.received.push(Promise.resolve(typeof payload === "string" ? payload : `${gunzipSync(payload)}`));
      }),
    );
  }

  devTools() {
    return (this.#devTools ??= this.page.context().newCDPSession(this.page));
  }

  /** Changes the browser's own setting, which is usually 16. @param {number} pixels */
  async setTextSize(pixels) {
    const devTools = await this.devTools();
    await devTools.send("Page.setFontSizes", { fontSizes: { standard: pixels, fixed: pixels * 0.8125 } });
    await this.page.waitForFunction((size) => getComputedStyle(document.body).fontSize === size, `${pixels}px`);
  }

  get dialog() {
    return this.page.locator("#dialog");
  }

  /**
   * Taps the button with this name.
   * @param {string | RegExp} name
   * @param {string} within
   */
  async tap(name, within = "body") {
    this.taps++;
    const button = this.page.locator(within).getByRole("button", { name, exact: true }).first();
    await button.scrollIntoViewIfNeeded();
    const [spot, last] = [centre(await button.boundingBox()), this.#lastTap];
    // Nobody taps one spot twice this quickly and means two things by it.
    if (Math.hypot(spot.x - last.x, spot.y - last.y) < 30)
      await sleep(Math.max(0, last.time + DOUBLE_TAP_MS - Date.now()));
    await button.click();
    this.#lastTap = { ...spot, time: Date.now() };
  }

  /**
   * Clicks the middle of a box twice. The clicks are stamped this far apart, however long `between` takes.
   * @param {{x: number, y: number, width: number, height: number}} box
   * @param {number} milliseconds
   * @param {() => Promise<unknown>} between
   */
  async tapTwice(box, milliseconds, between = async () => {}) {
    const first = await this.tapAt(centre(box));
    await between();
    await this.tapAt(centre(box), first + milliseconds);
  }

  /**
   * Clicks a point, and gives the time that the click was stamped with.
   * @param {{x: number, y: number}} spot
   */
  async tapAt(spot, time = Math.max(Date.now(), this.#lastStamp + DOUBLE_TAP_MS)) {
    const devTools = await this.devTools();
    const event = { ...spot, button: "left", clickCount: 1, timestamp: time / 1000 };
    const types = ["mousePressed", "mouseReleased"];
    await Promise.all(types.map((type) => devTools.send("Input.dispatchMouseEvent", { type, ...event })));
    this.#lastTap = { ...spot, time };
    return (this.#lastStamp = time);
  }

  /** Stops the page from asking the socket for replies that are late, so that only HTTP can bring them. */
  async stopAskingForReceipts() {
    await this.page.evaluate(() => {
      const { send } = WebSocket.prototype;
      WebSocket.prototype.send = function (message) {
        send.call(this, typeof message === "string" ? message : new TextEncoder().encode("[]"));
      };
    });
  }

  /** Says yes to the question that a button has asked. */
  async confirm() {
    await this.tap(await this.page.locator("#confirm[open] [value=yes]").textContent(), "#confirm");
  }

  /** Turns to a panel, where the screen is too narrow to show them all. @param {string} name */
  async turnTo(name) {
    // Until the table shows, no screen has tabs.
    await this.page.locator("#table").waitFor();
    if (await this.page.locator("#tabs").isVisible())
      await this.page.locator("#tabs").getByRole("button", { name }).click();
  }

  /** Picks one of a dialog's options. @param {string | RegExp} name */
  async pick(name) {
    this.taps++;
    await this.dialog.getByRole("radio", { name }).check();
  }

  /** @param {Record<string, string | number>} values By label. */
  async fill(values) {
    for (const [label, value] of Object.entries(values)) {
      const box = (role) => this.dialog.getByRole(role, { name: label, exact: true });
      const field = box("textbox").or(box("spinbutton")).or(box("combobox")).first();
      await field.fill(`${value}`);
      // In Firefox, Playwright adds to a number instead of replacing it.
      if ((await field.inputValue()) !== `${value}`) for (const text of ["", `${value}`]) await field.fill(text);
    }
  }

  /** Opens a folded part of a dialog. @param {string | RegExp} summary */
  async unfold(summary) {
    await this.dialog.locator("summary", { hasText: summary }).first().click();
  }

  /** Sends a dialog's form, and waits for it to close. @param {string} name */
  async submit(name) {
    await this.dialog.locator("[aria-busy], [data-outdated]").first().waitFor({ state: "detached" });
    await this.tap(name, "#dialog");
    await this.dialog.waitFor({ state: "hidden" });
  }

  async close() {
    await this.tap("Close", "#dialog");
    await this.dialog.waitFor({ state: "hidden" });
  }

  /** Makes a being the one that this page acts for. @param {string} name */
  async choose(name) {
    await this.turnTo("Scene");
    const chosen = this.page.locator("#at-hand h2").getByText(name, { exact: true });
    if (await chosen.isVisible()) return;
    await this.page
      .locator(`#scene [data-choose=${JSON.stringify(name)}]`)
      .first()
      .click();
    await chosen.waitFor();
  }

  /** Waits until the page holds this text. @param {string | RegExp} text */
  async sees(text, within = "#log") {
    await this.page.locator(within).getByText(text).first().waitFor({ state: "attached" });
  }

  /** The bytes of the page, its assets and its socket so far, as they crossed the network. */
  async bytesLoaded() {
    const sizes = await this.page.evaluate(() => performance.getEntries().map((entry) => entry.transferSize ?? 0));
    return sizes.reduce((sum, size) => sum + size, this.socketBytes);
  }

  async fitsTheScreen(where = "something") {
    const tooWide = await this.page.evaluate(() =>
      [document.documentElement, ...document.querySelectorAll(".pane, dialog[open], #top, #dock, #asks, #chat")]
        .filter((element) => element.scrollWidth > element.clientWidth + 1)
        .map((element) => element.id || element.nodeName),
    );
    assert.deepEqual(tooWide, [], `${where} scrolls sideways`);
  }

  /** @param {string} where For the message. */
  async isAccessible(where) {
    // A dialog is dimmed until it has been drawn again.
    await this.page.locator("[data-outdated]").waitFor({ state: "detached" });

    await this.page.evaluate(`window.axe ?? (() => { ${AXE} })(), null`);
    // axe would fetch the stylesheet's imports to check orientation locks, which we do not use.
    const { violations } = await this.page.evaluate(() => window.axe.run({ preload: false }));
    const found = violations.map(
      ({ id, nodes }) => `${id}: ${nodes.map((node) => `${node.html} ${node.failureSummary}`).join("\n")}`,
    );
    assert.deepEqual(found, [], where);
    await this.fitsTheScreen();
  }
}

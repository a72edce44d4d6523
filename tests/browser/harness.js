// Starts a server on loopback and a browser that can reach nothing else.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as nodeTest } from "node:test";
import { chromium } from "playwright-core";
import { Person } from "./person.js";
import { LossyProxy } from "./proxy.js";

/** @typedef {import("playwright-core").BrowserContext} BrowserContext */
/** @typedef {import("playwright-core").BrowserContextOptions & {context?: BrowserContext, proxy?: LossyProxy}} VisitOptions */

export const BINARY = process.env.SILVERCORD ?? "target/debug/silvercord";
export const CHROMIUM = process.env.CHROMIUM ?? "/usr/bin/chromium";
export const PHONE = { width: 360, height: 700 };
export const LAPTOP = { width: 1366, height: 820 };
/** A plain-HTTP origin that is not localhost, as on a home network: no secure-context APIs. */
const HOST = "table.test";

/**
 * A test with a server and a browser of its own.
 * @param {string} name
 * @param {(evening: Evening) => Promise<unknown>} work
 */
export const test = (name, work) => nodeTest(name, () => Evening.with(work));

/** @param {string} mapping The only host name that it can look up, and the address that this leads to. */
export const launchBrowser = (mapping, executablePath = CHROMIUM) =>
  chromium.launch({
    executablePath,
    args: [`--host-resolver-rules=MAP ${mapping}, MAP * ~NOTFOUND`, "--no-proxy-server", "--disable-quic"],
  });

export class Evening {
  data = mkdtempSync(join(tmpdir(), "silvercord-"));
  port = 0;
  program = BINARY;
  /** @type {Person[]} */
  people = [];
  /** @type {LossyProxy[]} */
  proxies = [];

  /**
   * Runs `work` with a fresh server and browser, and then checks that no page complained or strayed.
   * A failure leaves a screenshot of each page in the temporary folder.
   * @param {(evening: Evening) => Promise<unknown>} work
   * @param {(origin: string) => Promise<import("playwright-core").Browser>} launch Chromium, unless given.
   */
  static async with(work, launch = () => launchBrowser(`${HOST} 127.0.0.1`)) {
    const evening = new Evening();
    try {
      await evening.start();
      evening.browser = await launch(evening.origin);
      await work(evening);
      assert.deepEqual(
        evening.people.flatMap((person) => person.complaints),
        [],
      );
    } catch (error) {
      for (const [index, { page }] of evening.people.entries()) {
        await page.screenshot({ path: join(tmpdir(), `silvercord-failure-${index}.png`) }).catch(() => {});
      }
      throw error;
    } finally {
      await evening.browser?.close();
      for (const proxy of evening.proxies) proxy.close();
      await evening.kill();
      rmSync(evening.data, { recursive: true, force: true });
    }
  }

  get origin() {
    return `http://${HOST}:${this.port}`;
  }

  /** @param {string[]} flags Unless they give a seed, every test gets the same dice. */
  async start(...flags) {
    if (!flags.includes("--seed")) flags.push("--seed", "1");
    this.server = spawn(this.program, ["serve", "--json", "--port", `${this.port}`, "--data", this.data, ...flags], {
      stdio: ["ignore", "pipe", "inherit"],
    });
    const [line] = await once(createInterface({ input: this.server.stdout }), "line");
    const { url, host_key: hostKey, players_link: playersLink } = JSON.parse(line);
    Object.assign(this, { hostKey, playersLink, port: Number(new URL(url).port) });
  }

  async kill() {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** A way to the server, at an address of its own, that can lose what crosses it. */
  async proxy() {
    this.proxies.push(await LossyProxy.start(this.port));
    return this.proxies.at(-1);
  }

  /**
   * Calls the HTTP API, to set a scene or to check one.
   * @param {string} path
   * @param {string} token
   * @param {object} [body]
   */
  api(path, token, body) {
    return this.call(`/api${path}`, token, body);
  }

  /**
   * Calls any route that answers in JSON.
   * @param {string} path
   * @param {string} token
   * @param {object} [body]
   */
  async call(path, token, body) {
    const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
    const reply = await fetch(`http://127.0.0.1:${this.port}${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    const answer = await reply.json();
    assert.ok(reply.ok, `${JSON.stringify(body)}: ${answer.message}`);
    return answer;
  }

  /**
   * Someone with a browser of their own, unless they share a `context`.
   * @param {string} path
   * @param {VisitOptions} options
   */
  async visit(path, { context, proxy, ...options } = {}) {
    context ??= await this.browser.newContext({ viewport: LAPTOP, reducedMotion: "reduce", ...options });
    const origin = proxy ? `http://${HOST}:${proxy.port}` : this.origin;
    const person = new Person(await context.newPage(), origin);
    person.expectsFailures = Boolean(proxy);
    this.people.push(person);
    await person.page.goto(path.startsWith("/") ? origin + path : path);
    return person;
  }

  /**
   * A table laid by these commands, with seats whose names the commands can use.
   * @param {string[]} players
   * @param {string[]} lines
   */
  async table(players, lines) {
    const { id, invite, referee_token: token } = await this.api("/tables", this.hostKey, { name: "Friday" });
    const tokens = { referee: token };
    for (const name of players) tokens[name] = (await this.api(`/tables/${id}/join`, "", { invite, name })).token;
    const play = (text, who = "referee") => this.api(`/tables/${id}/commands`, tokens[who], { text });
    for (const line of lines) await play(line);
    const sit = async (who, options) => {
      const person = await this.visit(`/t/${id}#token=${tokens[who]}`, options);
      await person.page.waitForSelector("#title");
      return person;
    };
    return { id, invite, tokens, play, sit };
  }
}

// The Windows build in a console, under Wine. `script` gives it a terminal, for which Wine makes a Windows console.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

const PROGRAM = "tests/wine/silvercord";

/**
 * Starts the program in a console, with a data folder of its own.
 * @param {import("node:test").TestContext} context
 * @param {string} words
 * @param {(data: string) => unknown} prepare
 */
function open(context, words, prepare = () => {}) {
  const data = mkdtempSync(join(tmpdir(), "silvercord-"));
  prepare(data);
  const env = { ...process.env, SILVERCORD_DATA: data, NO_COLOR: "", TERM: "xterm", LANG: "C.UTF-8" };
  const command = `stty rows 50 columns 100; exec ${PROGRAM} ${words}`;
  const terminal = spawn("script", ["-qefc", command, "/dev/null"], { env });
  const ended = once(terminal, "close").then(([status]) => status);
  context.after(() => (terminal.kill(), ended).then(() => rmSync(data, { recursive: true })));

  let screen = "";
  terminal.stdout.setEncoding("utf8").on("data", (text) => (screen += text));
  /** Gives all that has been shown, once these words have. @param {string} words */
  async function shows(words) {
    const early = () => assert.ok(screen.includes(words), `it ended with: ${screen}`);
    while (!screen.includes(words)) await Promise.race([once(terminal.stdout, "data"), ended.then(early)]);
    return screen;
  }
  return { data, ended, shows, type: (/** @type {string} */ keys) => terminal.stdin.write(keys) };
}

/** A clean stop leaves everything in the one file, and a backup. @param {string} data */
function hasStoppedCleanly(data) {
  assert.equal(existsSync(join(data, "silvercord.db-wal")), false);
  assert.equal(readdirSync(join(data, "backups")).length, 1);
}

/** @type {Record<string, (window: ReturnType<typeof open>) => unknown>} */
const ENDINGS = {
  "Ctrl-C": ({ type }) => type("\x03"),
  "closing the console": ({ data }) => {
    const [, id] = readFileSync(join(data, "writer.txt"), "utf8").match(/process (\d+)/);
    execFileSync("x86_64-w64-mingw32-gcc", ["tests/wine/close.c", "-o", join(data, "close.exe")]);
    execFileSync("wine", [join(data, "close.exe"), id], { stdio: "ignore" });
  },
};

for (const [name, end] of Object.entries(ENDINGS)) {
  test(`the server draws its QR code white on black, and ${name} stops it cleanly`, async (context) => {
    const window = open(context, "serve --no-open --port 0 --public-url https://table.example");
    const screen = await window.shows("Ctrl-C stops");
    assert.ok(screen.includes("\x1b[97m\x1b[40m████ ▄▄▄▄▄ █"), screen);

    const [, url, key] = screen.match(/(http:\S+)\/#key=(\w+)/);
    /** @type {(path: string, token: string, body: object) => Promise<any>} */
    const post = async (path, token, body) => {
      const headers = { authorization: `Bearer ${token}` };
      return (await fetch(`${url}/api${path}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
    };
    const table = await post("/tables", key, { name: "Friday" });
    assert.equal((await post(`/tables/${table.id}/commands`, table.referee_token, { text: "wait 5s" })).ok, true);
    end(window);
    await window.ended;
    hasStoppedCleanly(window.data);
  });
}

test("play completes a command and tells it in colour", async (context) => {
  const { data, ended, shows, type } = open(context, "play Friday");
  await shows("08:00>");
  type("wai\t5s\r");
  assert.ok((await shows("08:00:05>")).includes("\x1b[36mAfter 5 seconds"));
  type("\x04");
  assert.equal(await ended, 0);
  hasStoppedCleanly(data);
});

test("double-clicked, it keeps an error on the screen until Enter is pressed", async (context) => {
  const { ended, shows, type } = open(context, "", (data) => writeFileSync(join(data, "silvercord.db"), ""));
  assert.match(await shows("close this window"), /damaged/);
  type("\r");
  assert.equal(await ended, 2);
});

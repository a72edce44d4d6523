// Starts WebKitGTK, which has Safari's engine, on a display that nobody sees.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { lacking } from "../programs.js";
import { startGateway } from "./gateway.js";
import { Page } from "./page.js";

const PATIENCE_MS = 120_000;

export const WEBKIT = { name: "WebKit", launch, skip: lacking("WebKitWebDriver", "Xvfb") };

/**
 * @param {string} origin All that it can reach.
 * @param {string} [downloadsPath] Where saved files go.
 */
async function launch(origin, downloadsPath) {
  const webkit = new WebKit(downloadsPath);
  await webkit.start(origin).catch((error) => webkit.close().then(() => Promise.reject(error)));
  return webkit;
}

/** The driver can leave a command unanswered for ever. */
class TimedExecutor extends Executor {
  execute(command) {
    const giveUp = () => Promise.reject(new Error(`WebKit never answered ${command.getName()}`));
    return Promise.race([super.execute(command), sleep(PATIENCE_MS, null, { ref: false }).then(giveUp)]);
  }
}

/** Stands where Playwright's `Browser` does. A driver serves one session, so each context is a browser of its own. */
class WebKit {
  #folder = mkdtempSync(join(tmpdir(), "silvercord-webkit-"));
  /** What to undo on closing, the latest first. @type {(() => unknown)[]} */
  #endings = [() => rmSync(this.#folder, { recursive: true, force: true, maxRetries: 5 })];
  #display = "";
  #proxy = "";
  #downloads;

  /** @param {string} [downloads] */
  constructor(downloads) {
    this.#downloads = downloads ?? this.#folder;
  }

  /** @param {string} origin */
  async start(origin) {
    const gateway = await startGateway(origin);
    this.#endings.unshift(gateway.close);
    this.#proxy = `socks5://127.0.0.1:${gateway.port}`;

    const flags = ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1600x1000x24"];
    const display = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
    await once(display, "spawn");
    this.#endings.unshift(() => display.kill() && once(display, "exit"));
    const [number] = await once(createInterface({ input: display.stdout }), "line");
    this.#display = `:${number}`;
  }

  /** @param {import("playwright-core").BrowserContextOptions} options */
  async newContext({ viewport }) {
    const port = await findFreePort("127.0.0.1");
    const env = this.#environment();
    const service = new DriverService("WebKitWebDriver", {
      hostname: "127.0.0.1",
      port,
      args: [`--port=${port}`],
      env,
    });
    this.#endings.unshift(() => service.kill());
    const driver = WebDriver.createSession(new TimedExecutor(new HttpClient(await service.start(PATIENCE_MS))), {});
    await driver.getSession();
    this.#endings.unshift(() => driver.quit().catch(() => {}));
    const page = new Page(driver);
    await page.setViewportSize(viewport);
    return { newPage: async () => page };
  }

  #environment() {
    const home = mkdtempSync(join(this.#folder, "home-"));
    mkdirSync(join(home, ".config/gtk-3.0"), { recursive: true });
    writeFileSync(join(home, ".config/gtk-3.0/settings.ini"), "[Settings]\ngtk-enable-animations=false\n");
    writeFileSync(join(home, ".config/user-dirs.dirs"), `XDG_DOWNLOAD_DIR="${this.#downloads}"\n`);
    // Its own controls would keep the window wider than a phone.
    writeFileSync(join(home, ".config/gtk-3.0/gtk.css"), "* { min-width: 0; margin: 0; padding: 0; font-size: 4px; }");
    return {
      PATH: process.env.PATH,
      HOME: home,
      DISPLAY: this.#display,
      GIO_USE_PROXY_RESOLVER: "environment",
      http_proxy: this.#proxy,
      https_proxy: this.#proxy,
      no_proxy: "127.0.0.1", // The driver reaches the browser there.
      // Nothing of the user's desktop is used.
      DBUS_SESSION_BUS_ADDRESS: "disabled:",
      GSETTINGS_BACKEND: "memory",
      NO_AT_BRIDGE: "1",
      // With no graphics card, compositing only makes it slow.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    };
  }

  async close() {
    for (const end of this.#endings.splice(0)) await end();
  }
}

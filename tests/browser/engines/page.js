// As much of Playwright's `Page` as the playthroughs use, over classic WebDriver. Playwright cannot drive WebKitGTK.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { error as errors } from "selenium-webdriver";
import { find } from "./find.js";
import { Locator } from "./locator.js";
import { spreadTapsOut } from "./pace.js";

const TESTING_LIBRARY = readFileSync(
  createRequire(import.meta.url).resolve("@testing-library/dom/dist/@testing-library/dom.umd.min.js"),
  "utf8",
);
const POLL_MS = 25;

/** The page changed under an action, which is then tried again. */
const PASSING = [
  errors.StaleElementReferenceError,
  errors.NoSuchElementError,
  errors.ElementClickInterceptedError,
  errors.ElementNotInteractableError,
];

/** Runs in the page. WebDriver tells nothing of a page's errors, so they are kept until they are asked for. */
function keepErrors() {
  window.errors = [];
  const keep = (error) => window.errors.push(`${error}\n${error?.stack ?? ""}`);
  addEventListener("error", (event) => keep(event.error ?? event.message));
  addEventListener("unhandledrejection", (event) => keep(event.reason));
  addEventListener("securitypolicyviolation", (event) => keep(`${event.violatedDirective} ${event.blockedURI}`));
  console.error = keep;
}

export class Page extends Locator {
  #timeout = 30_000;
  /** @type {(error: Error) => void} */
  #onError = () => {};

  /** @param {import("selenium-webdriver").WebDriver} driver */
  constructor(driver) {
    super(null, []);
    this.page = this;
    this.driver = driver;
  }

  /** @param {number} milliseconds */
  setDefaultTimeout(milliseconds) {
    this.#timeout = milliseconds;
  }

  /**
   * @param {string} event Only `pageerror` ever happens.
   * @param {(error: Error) => void} listener
   */
  on(event, listener) {
    if (event === "pageerror") this.#onError = listener;
  }

  /** @param {string} url */
  async goto(url) {
    await this.driver.get(url);
    await this.find([]);
  }

  /**
   * The elements that a locator's steps lead to, as they are now.
   * @param {import("./find.js").Step[]} steps
   * @returns {Promise<import("./find.js").Found[]>}
   */
  async find(steps) {
    const script = `return window.errors ? [(${find})(arguments[0]), errors.splice(0)] : null`;
    for (;;) {
      const answer = await this.driver.executeScript(script, steps);
      answer?.[1].forEach((message) => this.#onError(new Error(message)));
      if (answer) return answer[0];
      await this.driver.executeScript(`${TESTING_LIBRARY}\n;(${keepErrors})(); (${spreadTapsOut})()`);
    }
  }

  /**
   * Tries until it gives something.
   * @template T
   * @param {() => Promise<T>} attempt
   * @param {string} what For the message.
   */
  until(attempt, what) {
    const excuse = (error) => (PASSING.some((kind) => error instanceof kind) ? null : Promise.reject(error));
    return this.driver.wait(() => attempt().catch(excuse), this.#timeout, what, POLL_MS);
  }

  /** @param {Function} work */
  evaluate(work, argument = null) {
    return this.driver.executeScript(work, argument);
  }

  /** @param {Function} holds */
  waitForFunction(holds, argument = null) {
    return this.until(() => this.evaluate(holds, argument), `${holds}`);
  }

  /** @param {string} selector */
  waitForSelector(selector) {
    return this.locator(selector).waitFor();
  }

  /** @param {{width: number, height: number}} size */
  async setViewportSize({ width, height }) {
    const window = this.driver.manage().window();
    const fits = async () => {
      const [outer, inner] = [await window.getRect(), await this.evaluate(() => [innerWidth, innerHeight])];
      if (inner[0] === width && inner[1] === height) return true;
      await window.setRect({ width: outer.width + width - inner[0], height: outer.height + height - inner[1] });
    };
    await this.until(fits, `a viewport of ${width} by ${height}`);
  }

  /** @param {{path: string}} options */
  async screenshot({ path }) {
    writeFileSync(path, await this.driver.takeScreenshot(), "base64");
  }
}

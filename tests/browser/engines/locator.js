// As much of Playwright's `Locator` as the playthroughs use. Clicks are the driver's own, and so are real.

/** @typedef {import("./find.js").Step} Step */
/** @typedef {import("selenium-webdriver").WebElement} WebElement */

/** @param {string | RegExp} [words] */
const sendable = (words) => (words instanceof RegExp ? { source: words.source, flags: words.flags } : words);

/** @type {Record<string, (found: import("./find.js").Found[]) => boolean>} */
const STATES = {
  attached: (found) => found.length > 0,
  detached: (found) => found.length === 0,
  visible: (found) => found.some((it) => it.isVisible),
  hidden: (found) => !found.some((it) => it.isVisible),
};

/** Runs in the page. The words arrive all at once, as they do from a phone's keyboard. */
function replaceText(box, text) {
  box.focus();
  box.select();
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** Runs in the page. A list's own menu is out of the driver's reach. @param {string | {index: number}} choice */
function choose(list, choice) {
  [...list.options].find((it) => it.index === choice.index || [it.value, it.label].includes(choice)).selected = true;
  for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
}

export class Locator {
  /**
   * @param {import("./page.js").Page} page
   * @param {Step[]} steps
   */
  constructor(page, steps) {
    this.page = page;
    this.steps = steps;
  }

  /** @param {Step} step */
  #then(step) {
    return new Locator(this.page, [...this.steps, JSON.parse(JSON.stringify(step))]);
  }

  locator = (css, { hasText } = {}) => this.#then({ css, words: sendable(hasText) });
  getByRole = (role, { name, ...rest } = {}) => this.#then({ role, words: sendable(name), ...rest });
  getByLabel = (words, options) => this.#then({ by: "label", words: sendable(words), ...options });
  getByText = (words, options) => this.#then({ by: "text", words: sendable(words), ...options });
  or = (other) => this.#then({ or: other.steps });
  nth = (nth) => this.#then({ nth });
  first = () => this.nth(0);
  last = () => this.nth(-1);

  #find = () => this.page.find(this.steps);
  count = async () => (await this.#find()).length;
  all = async () => (await this.#find()).map((_, index) => this.nth(index));
  isVisible = async () => STATES.visible(await this.#find());

  async waitFor({ state = "visible" } = {}) {
    await this.page.until(async () => STATES[state](await this.#find()), `${JSON.stringify(this.steps)} is ${state}`);
  }

  /**
   * Waits for the element, and gives what is done with it.
   * @template T
   * @param {(element: WebElement) => Promise<T>} work
   * @param {(found: import("./find.js").Found) => boolean} isReady
   */
  async #with(work, isReady = () => true) {
    const attempt = async () => {
      const [found] = await this.#find();
      return found && isReady(found) && { value: await work(found.element) };
    };
    return (await this.page.until(attempt, `${JSON.stringify(this.steps)} is ready`)).value;
  }

  /** @param {(element: WebElement) => Promise<unknown>} work */
  #act(work) {
    const centred = async (element) => {
      // At the edge of a dialog, it would be under the footer.
      await this.page.evaluate((it) => it.scrollIntoView({ block: "center", behavior: "instant" }), element);
      await work(element);
    };
    return this.#with(centred, (found) => found.isVisible && found.isEnabled);
  }

  evaluate(work) {
    return this.#with((element) => this.page.evaluate(work, element));
  }

  textContent = () => this.evaluate((it) => it.textContent);
  inputValue = () => this.evaluate((it) => it.value);
  boundingBox = () => this.evaluate((it) => it.getBoundingClientRect().toJSON());
  getAttribute = (name) => this.#with((element) => element.getDomAttribute(name));

  scrollIntoViewIfNeeded = () => this.#act(async () => {});
  click = () => this.#act((element) => element.click());
  check = () => this.#act(async (element) => (await element.isSelected()) || element.click());
  fill = (text) => this.#act((element) => this.page.driver.executeScript(replaceText, element, text));
  selectOption = (choice) => this.#act((element) => this.page.driver.executeScript(choose, element, choice));

  /** Holds on to the element that is there now. */
  async elementHandle() {
    const key = await this.evaluate((it) => (window.held ??= []).push(it) - 1);
    const isInState = ([key, state]) => window.held[key].checkVisibility() === (state === "visible");
    return { waitForElementState: (state) => this.page.waitForFunction(isInState, [key, state]) };
  }
}

// Follows a locator's steps inside the page. Testing Library knows the roles, names and labels.

/** @typedef {string | {source: string, flags: string}} Words A string, or the parts of a regular expression. */
/** @typedef {{words?: Words, exact?: boolean, pressed?: boolean}} Filter */
/** @typedef {Filter & {css?: string, role?: string, by?: "label" | "text", or?: Step[], nth?: number}} Step */
/** @typedef {{element: import("selenium-webdriver").WebElement, isVisible: boolean, isEnabled: boolean}} Found */

/**
 * It is sent as text, so it can use nothing from outside itself.
 * @param {Step[]} steps
 */
export function find(steps) {
  const library = window.TestingLibraryDom;
  const isVisible = (element) => {
    const { width, height } = element.getBoundingClientRect();
    return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
  };

  /** @param {Step} step */
  function matcher({ words, exact }) {
    return (text) => {
      const tidy = text.replace(/\s+/g, " ").trim();
      if (words?.source) return new RegExp(words.source, words.flags).test(tidy);
      return exact ? tidy === words : tidy.toLowerCase().includes((words ?? "").toLowerCase());
    };
  }

  /** @type {(root: Element, step: Step) => Element[]} */
  function within(root, step) {
    const matches = matcher(step);
    const holdsWords = (element) => !step.words || matches(element.textContent);
    if (step.css) return [...root.querySelectorAll(step.css)].filter(holdsWords);
    if (step.by === "label") return library.queryAllByLabelText(root, matches);
    if (step.by === "text")
      return [root, ...root.querySelectorAll("*")].filter((it) => holdsWords(it) && ![...it.children].some(holdsWords));
    const named = { name: matches, pressed: step.pressed, hidden: true };
    return library.queryAllByRole(root, step.role, named).filter((element) => element.checkVisibility());
  }

  /** @type {(steps: Step[]) => Element[]} */
  const follow = (steps) =>
    steps.reduce(
      (found, step) => {
        if ("nth" in step) return found.slice(step.nth).slice(0, 1);
        return [...new Set(step.or ? [...found, ...follow(step.or)] : found.flatMap((root) => within(root, step)))];
      },
      [document.documentElement],
    );

  return follow(steps).map((it) => ({ element: it, isVisible: isVisible(it), isEnabled: !it.matches(":disabled") }));
}

// The random player's part inside a page. It knows kinds of element, and no particular control.

/**
 * Runs before the page's own scripts, and defines `window.player`.
 * @param {string} secret What every planted secret starts with. Controls that hold one are left alone.
 */
export function install(secret) {
  const { setTimeout: realTimeout } = window;
  // Short waits are only for people's eyes, and would take most of a game's time.
  window.setTimeout = (run, delay = 0, ...rest) => realTimeout(run, delay < 1000 ? delay / 10 : delay, ...rest);
  window.print = () => realTimeout(() => dispatchEvent(new Event("afterprint")));

  // Nothing needs painting for a tap to find its control.
  const unpainted = new CSSStyleSheet();
  unpainted.replaceSync("html, dialog, ::backdrop { opacity: 0 }");
  document.adoptedStyleSheets = [unpainted];

  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const topLayer = () => all("dialog[open]").at(-1) ?? document.body;
  const isPrompting = () => document.querySelector("dialog[open]:not(#dialog)") !== null;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true });
  const tidy = (text) => text.replace(/\s+/g, " ").trim();
  const controlAt = ({ x, y }) => document.elementFromPoint(x, y)?.closest("button, summary, label, a");

  /** The log scrolls to its end when the next frame is drawn, and people only see what has been drawn. */
  const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => realTimeout(resolve)));

  async function until(what, isDone) {
    const deadline = performance.now() + 120_000;
    while (!isDone()) {
      if (performance.now() > deadline) throw new Error(`The page never ${what}.`);
      await new Promise((resolve) => realTimeout(resolve, 15));
    }
  }

  let listed = [];
  let aimedAt;
  let clicks = 0;
  document.addEventListener("click", () => clicks++, true);

  /** Where a tap reaches this element, if anywhere. */
  function spotOf(element) {
    element.scrollIntoView({ block: "nearest", inline: "nearest" });
    for (const attempt of [0, 1]) {
      if (attempt) element.scrollIntoView({ block: "center" });
      const { x, y, width, height } = element.getBoundingClientRect();
      const spot = { x: x + width / 2, y: y + height / 2 };
      if (controlAt(spot) === element) return spot;
    }
    return null;
  }

  /** What a control says of itself. What the page's script writes in it, such as a suggestion, is its result. */
  function labelOf(control) {
    const results = all("[data-own]", control);
    const words = results.reduce((text, result) => text.replace(result.textContent, ""), control.textContent);
    return tidy(words).slice(0, 60) || control.title;
  }

  function describe(control) {
    const { line, open, post } = control.dataset;
    const form = control.type === "submit" ? control.form : null;
    const label = labelOf(control);
    const action = line?.split(" ")[0] ?? (open && JSON.parse(open).dialog) ?? post ?? form?.dataset.command;
    return {
      kind: `${control.nodeName} ${action ?? Object.keys(control.dataset)[0] ?? (control.id || label.slice(0, 12))}`,
      label,
      line,
      isClosed: control.hasAttribute("aria-disabled"),
      asksFirst: control.hasAttribute("data-confirm"),
      isInRefusal: control.closest(".error") !== null,
      submits: form !== null && !control.formNoValidate && form.elements.length > 1,
      closes: control.matches(".close"),
    };
  }

  /** What fragments show and offer, without what scripts or other fragments have put inside them. */
  function outline(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(".leaving, [data-added], svg")) return "";
    const attributes = ["data-line", "data-open", "aria-disabled", "aria-pressed"].flatMap(
      (it) => node.getAttribute(it) ?? [],
    );
    const inside = node.matches("[data-list], [data-own]") ? [] : [...node.childNodes].map(outline);
    return [...attributes, ...inside].join(" ");
  }

  window.player = {
    /** Waits until the page has no request under way, and then until it shows all that the server has done. */
    async settle({ asksSocket = true } = {}) {
      const [{ longestWait }, { askForReceipts }] = await Promise.all([
        import("/assets/api.js"),
        import("/assets/socket.js"),
      ]);
      const isSignedOut = () => !document.querySelector("#sign-in").hidden;
      const isIdle = () =>
        longestWait() === 0 && (isPrompting() || !document.querySelector("[aria-busy], dialog[open] [data-outdated]"));
      const isOnline = () => document.querySelector("#title") && !document.querySelector("#offline").textContent;
      await new Promise((resolve) => realTimeout(resolve));
      await until("came to rest", isIdle);
      if (!asksSocket) return;
      await until("connected", () => isOnline() || isSignedOut());
      if (isSignedOut()) return;
      // The answer comes after every patch that was on its way.
      await askForReceipts([]);
      await until("came to rest", isIdle);
    },

    /** The controls that a person could tap now. */
    controls() {
      const isAllowed = (control) =>
        isShown(control) &&
        // What fades by itself would make a game depend on the machine's speed.
        !control.closest("#toast, #dialog-notice, #warnings, #completions, .leaving, [inert]") &&
        !control.querySelector("[type=file], [data-command='']") &&
        !control.outerHTML.includes(secret) &&
        !all("[type=hidden], :checked", control.closest("form") ?? control).some((it) => it.outerHTML.includes(secret));
      listed = all("button, summary, label:has([type=radio], [type=checkbox])", topLayer()).filter(isAllowed);
      return listed.map(describe);
    },

    /**
     * Fills in the form of a control, if it submits one, and brings the control into view.
     * @param {number} index
     * @param {{numbers: number[], words: string[]} | null} filling
     */
    async aim(index, filling) {
      aimedAt = listed[index];
      if (filling) {
        let drawn = 0;
        const draw = () => filling.numbers[drawn++ % filling.numbers.length];
        const pick = (items) => items[Math.floor(draw() * items.length)];
        const isOpen = (field) => !field.outerHTML.includes(secret) && !field.readOnly && !field.disabled;
        for (const field of all(
          "input:not([type=hidden], [type=file], [name=voice]), select, textarea",
          aimedAt.form,
        )) {
          const isChanged = field.validity.valid ? draw() < 0.12 && isShown(field) : true;
          if (!isChanged || !(field.options || isOpen(field))) continue;
          const offered = [...(field.options ?? field.list?.options ?? [])].filter(isOpen).map((it) => it.value);
          if (field.type === "radio") {
            const choice = pick(all(`[name="${field.name}"]`, aimedAt.form).filter(isOpen));
            if (choice) choice.checked = true;
          } else if (field.type === "checkbox") field.checked = !field.checked;
          else if (field.type === "number")
            field.value = Math.min(field.max || 9, Number(field.min) + pick([0, 1, 2, 3, 5]));
          else if (field.options) field.value = pick(offered) ?? field.value;
          else field.value = pick(offered.length > 0 && draw() < 0.6 ? offered : filling.words);
          field.dispatchEvent(new Event("input", { bubbles: true }));
        }
        await this.settle();
      }
      await nextFrame();
      clicks = 0;
      const form = aimedAt.closest("form");
      const isPreviewed = Boolean(form?.querySelector(".preview p")) && !form.querySelector(".refused");
      return { spot: aimedAt.isConnected ? spotOf(aimedAt) : null, isPreviewed };
    },

    /** What has come of the taps since `aim`. */
    async after(spot) {
      await nextFrame();
      const isThere = controlAt(spot) === aimedAt;
      return { clicks, stillThere: isThere ? describe(aimedAt) : null, isPrompting: isPrompting() };
    },

    /** What has been typed or picked, and not sent. */
    drafts() {
      const isChanged = (field) =>
        field.type === "radio" || field.type === "checkbox"
          ? field.checked && !field.defaultChecked && field.name !== "voice"
          : field.value !== field.defaultValue;
      return all("#table, #dialog[open]")
        .flatMap((part) => all("input:not([type=file]), textarea", part).filter(isChanged))
        .map((field) => `${field.name}=${field.value}`);
    },

    /** What the page shows once it has settled. */
    async read() {
      await this.settle();
      const text = (selector) =>
        tidy(
          all(selector)
            .map((part) => part.textContent)
            .join(" "),
        );
      const labels = (within) =>
        all("[aria-label], [aria-description], [title], [placeholder]:not(#talk)", within).flatMap((it) =>
          ["aria-label", "aria-description", "title", "placeholder"].flatMap((name) => it.getAttribute(name) ?? []),
        );
      const entries = all("#log > [data-number]");
      return {
        viewAs: new URLSearchParams(location.search).get("as"),
        isSignedOut: !document.querySelector("#sign-in").hidden,
        secrets: document.body.outerHTML.match(new RegExp(`.?${secret}\\w*`, "gi"))?.join() ?? "",
        secretsBesideCode: all("dialog[open]:has(.qr)").some((dialog) => dialog.outerHTML.includes(secret)),
        words: [document.body.textContent, ...labels(document)].join("\n"),
        scene: `${text("#stage")} ${labels(document.querySelector("#stage")).join(" ")}`,
        round: text("#round"),
        questions: text("#asks"),
        actor: text("#at-hand h2"),
        vitals: text("#at-hand"),
        entries: entries.map((entry) => Number(entry.dataset.number)),
        lastEntry: tidy(entries.at(-1)?.textContent ?? ""),
      };
    },

    /** Where this page, after all its patches, differs from what a new socket would be sent. */
    async differences() {
      const [{ asViewer, session }, { seen }] = await Promise.all([import("/assets/api.js"), import("/assets/log.js")]);
      const path = asViewer("/api/tables/{table}/live", { feed: "page", after: `${seen()}` });
      const socket = new WebSocket(`ws://${location.host}${path}`, ["silvercord", `token.${session.token}`]);
      socket.onopen = () => socket.send(document.querySelector("#at-hand h2")?.textContent ?? "");
      const { set, order } = await new Promise(
        (resolve) => (socket.onmessage = ({ data }) => resolve(JSON.parse(data))),
      );
      socket.close();

      const template = document.createElement("template");
      const shown = Object.entries(set).map(([id, html]) => {
        template.innerHTML = html;
        const element = document.getElementById(id);
        return {
          id,
          page: element && tidy(outline(element)),
          fresh: tidy(outline(template.content.firstElementChild)),
        };
      });
      const ordered = all("[data-list]:not(.leaving *)").map((list) => ({
        id: list.id,
        page: all(":scope > :not(.leaving)", list)
          .map((child) => child.id)
          .join(),
        fresh: (order[list.id] ?? []).join(),
      }));
      return [...shown, ...ordered].filter(({ page, fresh }) => page !== fresh);
    },
  };
}

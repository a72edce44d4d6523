// One seeded game: a referee, two phones and the table screen tap at random over a lossy network.

import assert from "node:assert/strict";
import { LAPTOP, PHONE } from "../harness.js";
import { SECRET, agreesWithView, showsNoSecret, showsNoSyntax } from "./checks.js";
import { install } from "./in-page.js";
import { Random } from "./random.js";

const CAST = [
  "character Mira --level 2 --int 16 --wis 10 --cha 9 --spell Web:2 --spell Sleep:1 --mana 2 --mental 4 --knack Fire",
  "character Volg --level 2 --int 5 --wis 11 --cha 13 --mana 1 --mental 5 --knack Iron --goal Home --silver 900",
  "assign Mira Sam",
  "assign Volg Jo",
  "monster Doubt --hd 3 --best int --worst wis --form Fog --ability Dread:1h",
  `place ${SECRET}Vault --symbol ${SECRET}Key --hidden`,
  `monster ${SECRET}Lurker --hd 1 --form ${SECRET}Shape --hidden`,
  `character ${SECRET}Spy --npc --hidden`,
  `weakness Doubt ${SECRET}Fear`,
  `note Doubt ${SECRET}Note`,
  `whisper Jo ${SECRET}Jo`,
];
const SPIRIT = ["knockout Volg", "leave Volg", "spirit Hound --rank 2 --essence 2 --influence Hunger"];
const PACK = ["monster Gnat --hd 1 --count 3", "keep Doubt"];
const OPENINGS = [
  ["project Mira Volg --by magic"],
  ["project Mira Volg --by magic", "encounter"],
  [
    "project Mira --by magic",
    "project Volg --by drugs",
    "rule initiative individual",
    "encounter",
    "dice physical --seat Jo",
  ],
  ["project Mira Volg --by magic", "move Volg Mill", "dice physical"],
  ["project Mira --by magic", ...SPIRIT],
  [...SPIRIT, "destroy Hound", "dice physical --seat Jo"],
  ["project Mira Volg --by magic", ...PACK, "encounter --dice 1,6"],
  ["project Mira Volg --by magic", ...PACK, "dice physical", "encounter --dice 1,6", "done Mira", "done Volg"],
  ["project Mira Volg --by magic", ...PACK, "rule foes-act themselves", "character Pip --level 1"],
];
/** The adventure that is being played, if any. */
const STARTERS = [null, null, null, "astral", "spirit"];
const WORDS = [
  "1",
  "2",
  "3",
  "Mill",
  "Heron",
  "Iron",
  "St. Anne",
  "a bell, cracked",
  "<b>O'Hara</b>",
  'the "Owl"',
  "Людмила",
];

/** How each viewer sits, and how often they are the one to act. */
const VIEWERS = {
  referee: { viewport: LAPTOP, weight: 10 },
  Sam: { viewport: PHONE, weight: 5 },
  Jo: { viewport: PHONE, weight: 5 },
  screen: { viewport: LAPTOP, weight: 0.3 },
};
const GESTURES = { tap: 70, "double click": 10, "second tap": 12, "outage and retry": 1, "outage and reload": 0.5 };
const FATES = { pass: 80, "lose-request": 10, "lose-reply": 10 };

export class RandomGame {
  /** What was done, for the report of a failure. @type {string[]} */
  steps = [];
  /** A game ends early when the referee has shut someone out. */
  isOver = false;
  #viewers = [];
  #entries = 0;
  /** The commands that the server has answered in this step, by key. */
  #replies = new Map();

  /**
   * @param {import("../harness.js").Evening} evening
   * @param {number} seed
   * @param {Map<string, number>} tapped How often each kind of control has been tapped. The rarer ones are preferred.
   */
  constructor(evening, seed, tapped = new Map()) {
    Object.assign(this, { evening, seed, tapped, random: new Random(seed) });
  }

  /** Plays this many steps, unless the game ends sooner. It throws at the first thing that is wrong. */
  async play(steps) {
    await this.#start();
    try {
      while (this.steps.length < steps && !this.isOver) await this.#step();
    } catch (error) {
      const where = [`at step ${this.steps.length} of seed ${this.seed}, after:`, ...this.steps.slice(-8)].join("\n  ");
      throw new Error(`${error.message}\n${where}`, { cause: error });
    }
  }

  async #start() {
    const { evening } = this;
    await evening.kill();
    await evening.start("--seed", `${this.seed}`);
    const { id, tokens } = await evening.table(["Sam", "Jo"], [...CAST, ...this.random.pick(OPENINGS)]);
    const starter = this.random.pick(STARTERS);
    if (starter) await evening.call(`/pages/${id}/adventure?starter=${starter}&own_party=true`, tokens.referee, {});
    tokens.screen = (await evening.api(`/tables/${id}/screen`, tokens.referee)).token;
    Object.assign(this, { id, tokens });
    for (const [name, { viewport, weight }] of Object.entries(VIEWERS)) {
      const proxy = await evening.proxy();
      const options = { viewport, reducedMotion: "reduce", acceptDownloads: false };
      const context = await evening.browser.newContext(options);
      await context.addInitScript(install, SECRET);
      const person = await evening.visit(`/t/${id}#token=${tokens[name]}`, { context, proxy });
      // Replies are cheaper to read at the proxy.
      proxy.onAnswered = (exchange) => this.#note(person, exchange);
      await person.page.removeAllListeners("response");
      this.#viewers.push({ name, weight, person, proxy, viewAs: null });
    }
    await this.#check(this.#viewers[0], { isFirst: true });
  }

  /** @param {import("../proxy.js").Exchange} exchange */
  #note(person, { path, key, body, reply }) {
    if (path.startsWith("/assets/")) return;
    const text = `${reply}`;
    person.received.push(text);
    if (key && /\/(commands|adventure)\b/.test(path))
      this.#replies.set(key, { ...JSON.parse(text), body, isAdventure: path.includes("/adventure") });
  }

  /** Calls a function of `window.player`, again if the page has been replaced meanwhile. */
  async #ask(viewer, name, ...args) {
    // This costs half of what Playwright's `evaluate` does.
    const call = { expression: `player.${name}(...${JSON.stringify(args)})`, awaitPromise: true, returnByValue: true };
    for (;;) {
      try {
        const { result, exceptionDetails } = await (await viewer.person.devTools()).send("Runtime.evaluate", call);
        if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
        return result.value;
      } catch (error) {
        if (!/context was destroyed|navigated or closed/.test(error.message) || viewer.person.page.isClosed())
          throw error;
        await viewer.person.page.waitForLoadState();
      }
    }
  }

  #pickKey(weights) {
    return this.random.pick(Object.keys(weights), (key) => weights[key]);
  }

  async #step() {
    const viewer = this.random.pick(this.#viewers, ({ weight }) => weight);
    const mishap = this.#pickKey({ none: 97, reload: 1.5, "lost socket": 1.5 });
    this.#replies.clear();
    if (mishap === "none") await this.#tap(viewer);
    else this.steps.push(`${viewer.name}: ${mishap}`);
    if (mishap === "reload") await this.#reloadWithDrafts(viewer);
    if (mishap === "lost socket") {
      viewer.proxy.cutSockets();
      await viewer.person.page.waitForSelector("#offline:not(:empty)", { state: "attached" });
      // Someone else moves while this page is away.
      await this.#tap(
        this.random.pick(
          this.#viewers.filter((other) => other !== viewer),
          ({ weight }) => weight,
        ),
      );
      viewer.proxy.mend();
    }
    await this.#check(viewer);
  }

  async #reloadWithDrafts(viewer) {
    const drafts = await this.#ask(viewer, "drafts");
    await viewer.person.page.reload();
    await this.#ask(viewer, "settle");
    assert.deepEqual(await this.#ask(viewer, "drafts"), drafts, "a reload has changed the drafts");
  }

  async #tap(viewer) {
    const { random, tapped } = this;
    const controls = (await this.#ask(viewer, "controls")).map((control, index) => ({ ...control, index }));
    if (controls.length === 0) {
      // Giving a seat back shuts out its old phone with no entry, so no check has seen that yet.
      this.steps.push(`${viewer.name}: nothing to tap`);
      return assert.ok((await this.#ask(viewer, "read")).isSignedOut, "a page offers nothing to tap");
    }
    const alike = (control) => controls.filter((other) => other.kind === control.kind).length;
    const appeal = ({ submits, line, isClosed, asksFirst, closes }) =>
      isClosed || asksFirst ? 0.2 : submits ? 10 : line ? 3 : closes ? 4 : 1;
    const control = random.pick(controls, (it) => appeal(it) / alike(it) / (1 + (tapped.get(it.kind) ?? 0)) ** 0.3);
    const [gesture, fate] = [this.#pickKey(GESTURES), this.#pickKey(FATES)];
    const filling = { numbers: Array.from({ length: 31 }, () => random.next()), words: WORDS };
    const isCommand = (control.line || control.submits) && !control.isClosed;
    const how = isCommand || !gesture.startsWith("outage") ? gesture : "tap";
    this.steps.push(`${viewer.name}: ${how} on "${control.label}" (${control.line ?? control.kind}), ${fate}`);

    const { spot, isPreviewed } = await this.#ask(viewer, "aim", control.index, control.submits ? filling : null);
    if (!spot) return;
    tapped.set(control.kind, (tapped.get(control.kind) ?? 0) + 1);
    let losses = 1;
    viewer.proxy.fateOf = (path) => (/\/(commands|dialog)\b/.test(path) && losses-- > 0 ? fate : "pass");
    const intended = await this.#perform(viewer, how, spot, control);
    if (how.startsWith("outage")) viewer.proxy.mend();
    await this.#ask(viewer, "settle", { asksSocket: how.startsWith("outage") });
    viewer.proxy.mend();

    const replies = [...this.#replies.values()];
    assert.ok(replies.length <= intended, `${intended} intention sent: ${replies.map((reply) => reply.body)}`);
    if (control.line && !control.isClosed && !control.asksFirst) {
      assert.ok(replies.length >= intended, `${intended} taps sent ${replies.length} commands`);
    }
    for (const { message = "" } of replies) showsNoSyntax(message);
    // A refusal's own remedy may have been overtaken since it was shown.
    const isPromised = (control.line && !control.isInRefusal) || (control.submits && isPreviewed);
    const [first] = replies;
    if (isPromised && first && !first.ok && first.code !== "dice-needed") {
      assert.fail(`an open button was refused: ${first.body}: ${first.message}`);
    }
  }

  /** Makes a gesture, and gives the number of moves that it means. */
  async #perform(viewer, gesture, spot, control) {
    const { person, proxy } = viewer;
    if (gesture.startsWith("outage")) {
      proxy.cutSockets();
      proxy.lose("lose-reply");
    }
    const time = await person.tapAt(spot);
    if (gesture === "double click") await person.tapAt(spot, time + 60);
    if (gesture === "tap" || gesture === "double click") return 1;

    await this.#ask(viewer, "settle", { asksSocket: gesture === "second tap" });
    const { clicks, stillThere, isPrompting } = await this.#ask(viewer, "after", spot);
    // Undo and Redo name a new entry each time.
    const hasSameCommand = stillThere?.line === control.line || /^(undo|redo)\b/.test(control.line);
    const isSame = stillThere?.label === control.label && stillThere.kind === control.kind && hasSameCommand;
    if (gesture === "outage and reload") await person.page.reload();
    if (gesture === "outage and retry" && isSame && !isPrompting) {
      await person.tapAt(spot);
      await this.#ask(viewer, "settle", { asksSocket: false });
    }
    if (gesture !== "second tap") return 1;

    await person.tapAt(spot, time + 300);
    const counted = (await this.#ask(viewer, "after", spot)).clicks > clicks;
    assert.ok(isSame || !counted, "a second tap landed on what had slid under it");
    assert.ok(counted || !isSame, "a deliberate repeat was dropped");
    return counted && !stillThere.isClosed ? 2 : 1;
  }

  /** Checks the page that acted and, if the table has changed, every other. */
  async #check(actor, { isFirst = false } = {}) {
    const { evening } = this;
    const { entries } = (await evening.api("/tables", evening.hostKey)).tables.find(({ id }) => id === this.id);
    const logged = [...this.#replies.values()].filter((reply) => reply.ok && ("seen" in reply || reply.isAdventure));
    if (!isFirst) assert.equal(entries - this.#entries, logged.length, "entries, against commands accepted");
    const hasChanged = entries !== this.#entries;
    this.#entries = entries;

    const viewers = hasChanged ? this.#viewers : [actor];
    const compared = hasChanged || this.random.happens(0.1) ? this.random.pick(viewers) : null;
    const outcomes = await Promise.allSettled(
      viewers.map((viewer) => this.#checkPage(viewer, hasChanged, viewer === compared)),
    );
    for (const [index, { reason }] of outcomes.entries()) {
      if (reason) throw Object.assign(reason, { message: `on ${viewers[index].name}'s page, ${reason.message}` });
    }
    for (const { name, person } of this.#viewers)
      showsNoSecret(name, (await Promise.all(person.received.splice(0))).join());
    assert.deepEqual(
      this.#viewers.flatMap(({ person }) => person.complaints),
      [],
    );
  }

  async #checkPage(viewer, hasChanged, isCompared) {
    const get = (route) => this.evening.api(`/tables/${this.id}/${route}`, this.tokens[viewer.name]);
    const page = await this.#ask(viewer, "read");
    showsNoSecret(page.viewAs ?? viewer.name, page.secrets);
    assert.ok(!page.secretsBesideCode, "a secret shows beside a QR code");
    showsNoSyntax(page.words);
    if (page.isSignedOut) {
      await assert.rejects(get("view"), /not valid/, "a valid token was turned away");
      this.isOver = true;
      return;
    }
    if (hasChanged || page.viewAs !== viewer.viewAs) {
      const eyes = new URLSearchParams(page.viewAs ? { as: page.viewAs } : {});
      agreesWithView(page, ...(await Promise.all([get(`view?${eyes}`), get(`log?limit=1&${eyes}`)])));
    }
    viewer.viewAs = page.viewAs;
    if (isCompared) assert.deepEqual(await this.#ask(viewer, "differences"), [], "it differs from a fresh page");
  }
}

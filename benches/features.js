// Times each feature through `run`, `play`, HTTP and the page's routes, on a usual table and one ten times as big, and
// then a hundred tables whose clients all get the HTML that browsers do. Everything stays on loopback.
//
// cargo build --release && node --experimental-websocket benches/features.js

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";

const BINARY = process.env.SILVERCORD ?? "target/release/silvercord";
const PLAYERS = ["Ann", "Bo", "Cy", "Di", "Ed"];
const TRIES = 31;
const LOAD_SECONDS = 6;

/** Lines that leave the table as they found it, so that they can be repeated. `#` differs each time. */
const FEATURES = {
  attack: ["attack Hero0 Foe0 self --dice 19", "heal Foe0 1"],
  shift: ["shift Hero0 Lantern", "shift Hero0 self"],
  move: ["move Hero0 Room0", "move Hero0 Threshold"],
  think: ["think Hero0 I only have 2 HP left and I keep rolling badly"],
  round: ["encounter", "round", "end"],
  wait: ["wait 1d"],
  undo: ["undo", "redo"],
  show: ["show"],
  log: ["log"],
  odds: ["odds --at Duel"],
  advise: ["advise Duellist"],
  forecast: ["forecast Ghost0 --days 30"],
  act: ["act Rival", "undo"],
  group: ["move Hero0 Room0 --all", "move Hero0 Threshold --all"],
  party: ['party "Ysolde, Cleric 5, 10 16 12, Light, Bless" "Brann, 3, 9 11 14"', "undo"],
  roll: ["roll 3x 4d6r1!kh3 sneak"],
  chances: ["chances 4d6r1kh3"],
  picture: ["picture Hero0 heron", "undo"],
  symbol: ["symbol a huge wolf on fire #"],
  matchup: ['matchup "burning wolf #" "old oak #"'],
  dream: ["dream native"],
  step: ["step 1 --scene 1 --again"],
  guide: ["guide 1"],
  summon: ["summon Earworm --count 3", "undo"],
  keep: ["keep Foe0 --about # --replace"],
  recap: ["recap"],
};
/** A table that is not saved has no bestiary to keep anything in. */
const THROWAWAY_FEATURES = Object.fromEntries(Object.entries(FEATURES).filter(([name]) => name !== "keep"));
/** What a page asks for to offer the same feature. */
const DIALOGS = {
  attack: { dialog: "attack", being: "Hero0", victim: "Foe0" },
  shift: { dialog: "shift", being: "Hero0" },
  move: { dialog: "move", being: "Hero0" },
  think: {
    dialog: "preview",
    command: "think",
    fields: [
      ["name", "Hero0"],
      ["text", "I only have 2 HP left"],
    ],
  },
  wait: { dialog: "preview", command: "wait", fields: [["span", "1d"]] },
  show: { dialog: "being", being: "Foe0" },
  odds: { dialog: "meter" },
  advise: { dialog: "advice", being: "Duellist" },
  forecast: { dialog: "forecast", being: "Ghost0" },
  party: { dialog: "party" },
  picture: { dialog: "picture", being: "Hero0", search: "wolf" },
  dream: { dialog: "dream", what: "native", threat: "easy", seed: 1 },
  guide: { dialog: "guide" },
  summon: { dialog: "bestiary" },
};

/** @type {<T>(count: number, make: (index: number) => T | T[]) => T[]} */
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).flat();
let linesSent = 0;
/** @type {(line: string) => string} */
const varied = (line) => line.replaceAll("#", `${linesSent++}`);
/** @type {(values: number[]) => number} */
const median = (values) => Number(values.toSorted((a, b) => a - b)[values.length >> 1].toPrecision(2));

/**
 * About 12 beings, 4 places and 1,000 entries, and 3 spells for each caster, all multiplied by `size`.
 * @param {number} size
 * @param {number} entries
 */
function setup(size, entries = 1000 * size) {
  const spells = times(3 * size, (n) => `--spell Spell${n}:${(n % 3) + 1}`).join(" ");
  return [
    ...times(5 * size, (n) => [
      `character Hero${n} --level 5 --int 14 --wis 11 --cha 12 ${spells}`,
      `assign Hero${n} ${PLAYERS[n % 5]}`,
      `project Hero${n} --by magic`,
    ]),
    ...times(4 * size, (n) => [`monster Foe${n} --hd 8 --ability Dread`, `place Room${n}`]),
    ...times(size, (n) => [`spirit Ghost${n} --rank 1 --essence 9 --binding urn`]),
    "character Duellist --level 5 --int 16 --wis 10 --cha 9 --spell Web:2 --spell Sleep:1 --at Duel",
    "project Duellist --by magic",
    "monster Rival --hd 8 --at Duel",
    "learn Hero0 Lantern",
    'write "The Mill"',
    'write Arrival --scene 1 --aloud "The wheel turns backwards."',
    "write Flour --scene 1 --step 1 --record",
    "narrate The flour rises in a cloud.",
    "shift Hero0 Lantern",
    "shift Hero0 self",
    "record --stop",
    ...times(entries / 2, () => FEATURES.attack),
  ];
}

/** @param {() => unknown} work */
async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/**
 * Milliseconds for each line through a subcommand that reads them from a pipe, start-up and set-up left out.
 * @param {string[]} args
 * @param {string[]} before
 * @param {Record<string, string[]>} features
 */
async function throughPipe(args, before, features) {
  const child = spawn(BINARY, args, { stdio: ["pipe", "pipe", "inherit"] });
  const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const play = async (/** @type {string[]} */ lines) => {
    // The line after them marks the end of their output.
    child.stdin.write(`${lines.map(varied).join("\n")}\nhelp end\n`);
    for (let line = ""; !line.includes("For example: end"); line = (await output.next()).value) {
      assert.doesNotMatch(line, /^refused|"ok":false/);
    }
  };
  await play(before);
  const results = {};
  for (const [name, lines] of Object.entries(features)) results[name] = await medianOf(() => play(lines), lines.length);
  child.stdin.end();
  await once(child, "exit");
  return results;
}

/** @type {(work: () => unknown, parts?: number) => Promise<number>} */
async function medianOf(work, parts = 1) {
  const spans = [];
  while (spans.length < TRIES) spans.push((await timed(work)) / parts);
  return median(spans);
}

const data = mkdtempSync(join(tmpdir(), "silvercord-"));
const server = spawn(BINARY, ["serve", "--json", "--port", "0", "--data", join(data, "served")]);
process.on("exit", () => {
  server.kill("SIGKILL");
  rmSync(data, { recursive: true, force: true });
});
const { url, host_key: hostKey } = JSON.parse((await once(createInterface({ input: server.stdout }), "line"))[0]);
const agent = new http.Agent({ keepAlive: true });

/** @type {(path: string, token: string, body: object) => Promise<string>} */
async function post(path, token, body) {
  const request = http.request(url + path, { method: "POST", agent, headers: { authorization: `Bearer ${token}` } });
  const [reply] = await once(request.end(JSON.stringify(body)), "response");
  const text = (await reply.toArray()).join("");
  assert.equal(reply.statusCode, 200, text);
  return text;
}

/** A served table with six open pages. @param {string[]} lines */
async function serve(lines) {
  const { id, invite, referee_token: referee } = JSON.parse(await post("/api/tables", hostKey, { name: "Bench" }));
  const tokens = [referee];
  for (const name of PLAYERS) tokens.push(JSON.parse(await post(`/api/tables/${id}/join`, "", { invite, name })).token);
  const say = (/** @type {string} */ text) => post(`/api/tables/${id}/commands`, referee, { text: varied(text) });
  for (const line of lines) await say(line);

  const address = `${url.replace("http", "ws")}/api/tables/${id}/live?feed=page`;
  const pages = tokens.map((token) => new WebSocket(address, ["silvercord", `token.${token}`]));
  const heard = () => Promise.all(pages.map((page) => once(page, "message")));
  await heard();
  return { say, heard, draw: (/** @type {object} */ dialog) => post(`/pages/${id}/dialog`, referee, dialog) };
}

for (const size of [1, 10]) {
  const lines = setup(size);
  const seated = [...PLAYERS.map((name) => `seat ${name}`), ...lines];
  const saved = ["Bench" + size, "--data", join(data, "played")];
  execFileSync(BINARY, ["run", "-", "--table", ...saved], { input: seated.join("\n"), stdio: ["pipe", "ignore"] });
  const run = await throughPipe(["run", "-", "--json", "--keep-going"], seated, THROWAWAY_FEATURES);
  const play = await throughPipe(["play", ...saved], [], FEATURES);

  const table = await serve(lines);
  const rows = {};
  for (const [name, feature] of Object.entries(FEATURES)) {
    const sayAll = async () => {
      for (const line of feature) await table.say(line);
    };
    const http = await medianOf(sayAll, feature.length);
    const dialog = DIALOGS[name] && (await medianOf(() => table.draw(DIALOGS[name])));
    rows[name] = { run: run[name], play: play[name], http, ...(dialog && { dialog }) };
  }
  console.log(`Median ms for one command, at size ${size}`);
  console.table(rows);
}

const tables = [];
while (tables.length < 100) tables.push(await serve(setup(1, 0)));
let [moves, bytes] = [0, 0];
const end = performance.now() + 1000 * LOAD_SECONDS;
await Promise.all(
  tables.map(async ({ say, heard }) => {
    for (let step = 0; performance.now() < end; step++, moves++) {
      const [messages] = await Promise.all([heard(), say(FEATURES.attack[step % 2])]);
      bytes += messages.reduce((sum, [{ data }]) => sum + data.length, 0);
    }
  }),
);
console.log({ page_moves_per_s: Math.round(moves / LOAD_SECONDS), bytes_per_page: Math.round(bytes / moves / 6) });
process.exit();

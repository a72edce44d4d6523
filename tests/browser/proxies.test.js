// Playing behind real proxies on loopback, which are set up from the examples in the docs.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, test } from "./harness.js";
import { Person } from "./person.js";

const HOST = "table.example.org";
const DOCS = readFileSync("docs/hosting.md", "utf8");

/** @param {string} language */
const example = (language) => DOCS.split(`\`\`\`${language}\n`)[1].split("```")[0];

/** @typedef {{folder: string, port: number, upstream: string, isSecure: boolean}} Setting */

/** @param {Setting} setting */
function caddy({ folder, port, upstream }) {
  // With a certificate of its own and no admin endpoint, it contacts nobody and listens on this port alone.
  const site = example("caddyfile")
    .replace(`${HOST} {`, `${HOST}:${port} {\nbind 127.0.0.1\ntls ${folder}/cert.pem ${folder}/key.pem`)
    .replace("127.0.0.1:7437", upstream);
  writeFileSync(join(folder, "Caddyfile"), `{\nadmin off\nauto_https off\nocsp_stapling off\n}\n${site}`);
  const env = { ...process.env, XDG_CONFIG_HOME: folder, XDG_DATA_HOME: folder };
  return spawn("caddy", ["run"], { cwd: folder, env, stdio: "ignore" });
}

/**
 * @param {Setting} setting
 * @param {(example: string) => string} edit
 */
function nginx({ folder, port, upstream, isSecure }, edit = (example) => example) {
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const config = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${paths.join(" ")}
      server { listen 127.0.0.1:${port} ${isSecure ? "ssl" : ""}; ssl_certificate cert.pem; ssl_certificate_key key.pem;
        ${edit(example("nginx")).replace("127.0.0.1:7437", upstream)} } }`;
  writeFileSync(join(folder, "nginx.conf"), config);
  return spawn("nginx", ["-e", "stderr", "-p", folder, "-c", "nginx.conf"], { stdio: ["ignore", "ignore", "inherit"] });
}

/** With no word of Host, nginx sends the upstream's address there. @param {Setting} setting */
const nginxWithDefaultHost = (setting) => nginx(setting, (example) => example.replace(/proxy_set_header Host .*/, ""));

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** @param {number} port */
async function untilListening(port) {
  for (let attempt = 0; attempt < 400; attempt++) {
    const socket = connect(port, "127.0.0.1");
    if (await once(socket, "connect").catch(() => sleep(50))) return socket.destroy();
  }
  assert.fail("the proxy never listened");
}

const CASES = [
  ["Caddy", caddy, `https://${HOST}`, ["--public-url", `https://${HOST}`]],
  ["nginx", nginx, `https://${HOST}`, []],
  ["nginx's default Host, and :443", nginxWithDefaultHost, `https://${HOST}`, ["--public-url", `https://${HOST}:443`]],
  ["nginx's default Host, untold", nginxWithDefaultHost, `https://${HOST}`, []],
  ["nginx's default Host, untold, over plain HTTP", nginxWithDefaultHost, `http://${HOST}`, []],
];

for (const [name, startProxy, origin, flags] of CASES) {
  test(`a player joins and plays on across a restart, behind ${name}`, async (evening) => {
    const restart = () => evening.kill().then(() => evening.start(...flags));
    await restart();
    const { id, invite, play } = await evening.table([], []);
    const [folder, port] = [evening.data, await freePort()];
    const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem`;
    const subject = ["-subj", `/CN=${HOST}`, "-addext", `subjectAltName=DNS:${HOST}`];
    execFileSync("openssl", [...certificate.split(" "), ...subject], { cwd: folder, stdio: "ignore" });

    const upstream = `127.0.0.1:${evening.port}`;
    const proxy = startProxy({ folder, port, upstream, isSecure: origin.startsWith("https") });
    try {
      await Promise.all([once(proxy, "spawn"), untilListening(port)]);
      await evening.browser.close();
      evening.browser = await launchBrowser(`${HOST} 127.0.0.1:${port}`);
      const sam = new Person(await evening.browser.newPage({ ignoreHTTPSErrors: true }), origin);
      evening.people.push(Object.assign(sam, { expectsFailures: true }));
      await sam.page.goto(`${origin}/t/${id}#invite=${invite}`);
      await sam.page.getByLabel("Your name").fill("Sam");
      await sam.tap("Join");
      await sam.sees("Sam sits down");

      await restart();
      await play("narrate The stars lean in.");
      await sam.sees("The stars lean in.");
    } finally {
      if (proxy.kill("SIGKILL")) await once(proxy, "exit");
    }
  });
}

// A SOCKS5 proxy that leads to the test's server and nowhere else, for browsers that cannot be told how to resolve names.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { pipeline } from "node:stream";

const NO_PASSWORD = Buffer.from([5, 0]);
const [GRANTED, REFUSED] = [0, 2].map((code) => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0]));

/**
 * @param {string} origin The one origin that is let through, to its port on loopback.
 * @returns {Promise<{port: number, close: () => void}>}
 */
export async function startGateway(origin) {
  const { hostname, port } = new URL(origin);
  const allowed = Buffer.from([5, 1, 0, 3, hostname.length, ...Buffer.from(hostname), port >> 8, port & 255]);
  const server = createServer({ noDelay: true }, (browser) => {
    const pass = (request) => {
      if (!request.equals(allowed)) return browser.end(REFUSED);
      browser.write(GRANTED);
      pipeline(browser, connect({ host: "127.0.0.1", port, noDelay: true }), browser, () => {});
    };
    browser.on("error", () => {}).once("data", () => browser.once("data", pass).write(NO_PASSWORD));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { port: server.address().port, close: () => server.close() };
}

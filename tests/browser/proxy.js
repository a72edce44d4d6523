// A poor network between one browser and the test's server, on loopback.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";

/** @typedef {"pass" | "lose-request" | "lose-reply"} Fate */
/** @typedef {{path: string, key?: string, body: string, fate: Fate, status?: number, reply?: Buffer}} Exchange */

export class LossyProxy {
  /** Decides what becomes of each request. @type {(path: string) => Fate} */
  fateOf = () => "pass";
  /** Hears of each request that the server has answered. @type {(exchange: Exchange) => void} */
  onAnswered = () => {};
  /** Requests that the server has not answered yet. */
  underWay = 0;
  #refusesSockets = false;
  /** @type {Set<import("node:stream").Duplex>} */
  #sockets = new Set();
  /** Nothing is passed on until it resolves. */
  #silence = Promise.resolve();
  #server = createServer((incoming, outgoing) => this.#forward(incoming, outgoing).catch(() => outgoing.destroy()));

  /** @param {number} serverPort */
  static async start(serverPort) {
    const proxy = Object.assign(new LossyProxy(), { serverPort });
    proxy.#server.on("upgrade", (incoming, socket) => proxy.#tunnel(incoming, socket));
    await once(proxy.#server.listen(0, "127.0.0.1"), "listening");
    return proxy;
  }

  get port() {
    return this.#server.address().port;
  }

  /** Gives requests to this route a fate, until `mend`. @param {Fate} fate */
  lose(fate, route = "/commands") {
    this.fateOf = (path) => (path.endsWith(route) ? fate : "pass");
  }

  /** Closes the WebSockets, and refuses new ones until `mend`. */
  cutSockets() {
    this.#refusesSockets = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Holds back every byte and closes nothing, as when packets are dropped, until `mend`. */
  goSilent() {
    this.#silence = new Promise((resolve) => (this.endSilence = resolve));
  }

  mend() {
    this.fateOf = () => "pass";
    this.#refusesSockets = false;
    this.endSilence?.();
  }

  close() {
    this.cutSockets();
    this.#server.close().closeAllConnections();
  }

  async #forward(incoming, outgoing) {
    const { url: path, method, headers } = incoming;
    const body = Buffer.concat(await incoming.toArray());
    const fate = this.fateOf(path);
    if (fate === "lose-request") return outgoing.destroy();
    this.underWay++;
    try {
      await this.#silence;
      // Without compression, `onAnswered` can read the reply.
      const options = { host: "127.0.0.1", port: this.serverPort, path, method };
      const forwarded = request({ ...options, headers: { ...headers, "accept-encoding": "identity" } });
      // The server calls off slow work when its caller has gone, but a command that is on its way still arrives.
      if (!headers["idempotency-key"]) outgoing.on("close", () => forwarded.destroy());
      const [answer] = await once(forwarded.end(body), "response");
      const reply = Buffer.concat(await answer.toArray());
      this.onAnswered({
        path,
        key: headers["idempotency-key"],
        body: `${body}`,
        fate,
        status: answer.statusCode,
        reply,
      });
      if (fate === "lose-reply") return outgoing.destroy();
      // A browser repeats by itself what fails on a connection that it has used before.
      outgoing.writeHead(answer.statusCode, { ...answer.headers, connection: "close" }).end(reply);
    } finally {
      this.underWay--;
    }
  }

  #tunnel({ url, headers }, browser) {
    if (this.#refusesSockets) return browser.destroy();
    const server = connect(this.serverPort, "127.0.0.1").setNoDelay();
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    server.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    this.#sockets.add(browser.on("close", () => this.#sockets.delete(browser)));
    for (const [from, to] of [
      [browser, server],
      [server, browser],
    ]) {
      from.on("data", (bytes) => this.#silence.then(() => to.write(bytes)));
      from.on("end", () => this.#silence.then(() => to.end()));
      from.on("close", () => this.#silence.then(() => to.destroySoon()));
      from.on("error", () => {});
    }
  }
}

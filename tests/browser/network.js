// A laptop and a phone on a network of their own: two network namespaces, joined by a veth pair and to nothing else.

import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const ADDRESSES = { laptop: "192.168.77.1", phone: "192.168.77.2" };

/** @param {string} words */
const ip = (words) => execFileSync("ip", words.split(" "), { encoding: "utf8" });

/** Why no such network can be made here, or false. */
export function whyNoNetwork() {
  if (process.platform !== "linux" || process.getuid() !== 0) return "only root, on Linux, can make network namespaces";
  return spawnSync("unshare", ["--net", "--mount", "true"]).status !== 0 && "this container allows no namespaces";
}

export class Network {
  folder = mkdtempSync(join(tmpdir(), "silvercord-network-"));

  /** @param {string} machine */
  #namespace = (machine) => `${basename(this.folder)}-${machine}`;

  async connect() {
    const [laptop, phone] = Object.keys(ADDRESSES).map(this.#namespace);
    for (const name of [laptop, phone]) ip(`netns add ${name}`);
    ip(`-n ${laptop} link add wlan0 type veth peer name wlan0 netns ${phone}`);
    for (const [machine, address] of Object.entries(ADDRESSES)) {
      // An IPv6 address would come a moment later, and Chromium drops its requests when the network changes.
      const steps = ["link set wlan0 addrgenmode none", `address add ${address}/24 dev wlan0`];
      for (const step of [...steps, "link set lo up", "link set wlan0 up"])
        ip(`-n ${this.#namespace(machine)} ${step}`);
    }
    while (![laptop, phone].every((name) => ip(`-n ${name} link show wlan0`).includes("state UP"))) await sleep(20);
  }

  /**
   * The path of a script that runs a program on one of the machines.
   * @param {keyof typeof ADDRESSES} machine
   * @param {string} program
   */
  on(machine, program) {
    const script = join(this.folder, `${machine}-${basename(program)}`);
    writeFileSync(script, `#!/bin/sh\nexec ip netns exec ${this.#namespace(machine)} '${program}' "$@"\n`, {
      mode: 0o700,
    });
    return script;
  }

  remove() {
    for (const machine of Object.keys(ADDRESSES)) spawnSync("ip", ["netns", "delete", this.#namespace(machine)]);
    rmSync(this.folder, { recursive: true, force: true });
  }
}

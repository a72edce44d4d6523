// Seeded choices.

import { createHash } from "node:crypto";

export class Random {
  #drawn = 0;

  /** @param {string | number} seed */
  constructor(seed) {
    this.seed = seed;
  }

  /** From 0 up to 1. */
  next() {
    return createHash("sha256").update(`${this.seed} ${this.#drawn++}`).digest().readUInt32BE() / 2 ** 32;
  }

  /** @param {number} chance */
  happens(chance) {
    return this.next() < chance;
  }

  /**
   * @template T
   * @param {T[]} items
   * @param {(item: T) => number} weightOf
   * @returns {T | undefined}
   */
  pick(items, weightOf = () => 1) {
    let rest = this.next() * items.reduce((sum, item) => sum + weightOf(item), 0);
    return items.find((item) => (rest -= weightOf(item)) < 0);
  }
}

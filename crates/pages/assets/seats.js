// The players' seats that this device keeps. The referee comes back through the first page instead.

import { device } from "./storage.js";

/** @typedef {{token: string, name: string, table: string}} Seat `table` is the table's name. */

/**
 * The seats at the table with this id, or at every table.
 * @returns {(Seat & {id: string, key: string})[]}
 */
export function savedSeats(id = "") {
  return device.keys().flatMap((key) => {
    const seat = key.startsWith(`seat:${id}`) && device.get(key);
    return seat ? [{ ...JSON.parse(seat), id: key.split(":")[1], key }] : [];
  });
}

/**
 * @param {string} id The table's.
 * @param {(seat: Seat) => boolean} isGone
 */
export function forgetSeats(id, isGone) {
  for (const { key } of savedSeats(id).filter(isGone)) device.set(key, null);
}

/**
 * @param {string} id The table's.
 * @param {Seat} seat
 */
export function saveSeat(id, seat) {
  forgetSeats(id, ({ name, token }) => name === seat.name || token === seat.token);
  device.set(`seat:${id}:${seat.name}`, JSON.stringify(seat));
}

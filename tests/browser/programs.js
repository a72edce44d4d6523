// Finds the programs that only some tests need.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The path of the first of these that is on the PATH. @param {string[]} names */
export const which = (...names) =>
  names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync);

/** The reason to skip a test that needs all of these, or false. @param {string[]} names */
export function lacking(...names) {
  const missing = names.find((name) => !which(name));
  return missing ? `${missing} is not installed` : false;
}

// Swaps in the fragments of the page that changed.

import { draw, latest } from "./api.js";
import { playCues } from "./cues.js";
import { parse, prefersReducedMotion } from "./dom.js";
import * as log from "./log.js";
import { arrange, morph, morphChildren } from "./morph.js";
import { tapEnded } from "./taps.js";

/**
 * @typedef {object} Patch
 * @property {Record<string, string>} set New HTML, by fragment.
 * @property {Record<string, string[]>} order The fragments that each changed list holds.
 * @property {string} log
 * @property {boolean} reset
 * @property {string} [cues] What has just happened, to play over the scene.
 */

/** @type {Map<string, Element>} */
const fragments = new Map();
/** @type {Element[]} */
let slowParts = [];

/**
 * @param {Patch} patch
 * @param {boolean} isWhole Whether it holds the whole page, so that any list that it leaves out is empty.
 */
export function applyPatch(patch, isWhole) {
  if (Object.keys({ ...patch.set, ...patch.order }).length > 0) redraw(patch, isWhole);
  log.add(patch.log, patch.reset);
  if (patch.cues) playCues(patch.cues);
  // Even with nothing redrawn, since the last attempt may have failed.
  for (const element of slowParts) loadSlowPart(element);
  document.dispatchEvent(new Event("patched"));
}

/**
 * @param {Patch} patch
 * @param {boolean} isWhole
 */
function redraw(patch, isWhole) {
  /** @type {Map<string, Element>} */
  const lists = new Map([...document.querySelectorAll("[data-list]")].map((list) => [list.id, list]));
  for (const [id, html] of Object.entries(patch.set)) {
    const fresh = parse(html).firstElementChild;
    const old = fragments.get(id);
    if (!fresh) continue;
    if (old) morph(old, fresh);
    else {
      fragments.set(id, fresh);
      for (const list of fresh.querySelectorAll("[data-list]")) lists.set(list.id, list);
    }
  }

  const moved = Object.entries(patch.order)
    .flatMap(([list, ids]) =>
      ids.flatMap((id) => fragments.get(id) ?? []).filter((it) => it.isConnected && it.parentElement?.id !== list),
    )
    .map((element) => ({ element, from: element.getBoundingClientRect() }));
  for (const [id, list] of lists) {
    const ids = patch.order[id] ?? (isWhole ? [] : null);
    if (ids)
      arrange(
        list,
        ids.flatMap((child) => fragments.get(child) ?? []),
      );
  }
  for (const [id, element] of fragments) {
    if (!element.isConnected) fragments.delete(id);
  }
  if (!prefersReducedMotion()) moved.forEach(animateMove);
  slowParts = [...document.querySelectorAll("[data-pull]")];
  document.dispatchEvent(new Event("redrawn"));
}

/** @param {{element: Element, from: DOMRect}} move */
function animateMove({ element, from }) {
  const to = element.getBoundingClientRect();
  element.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0"] }, { duration: 600, easing: "ease-out" });
}

/** @type {WeakMap<Element, string | null>} */
const loadedVersions = new WeakMap();

/**
 * Fetches what is too slow to push, whenever its version changes.
 * @param {Element} element
 */
function loadSlowPart(element) {
  const version = element.getAttribute("data-version");
  if (loadedVersions.get(element) === version) return;
  loadedVersions.set(element, version);
  const dialog = JSON.parse(element.getAttribute("data-pull") ?? "");
  /** @param {AbortSignal} signal */
  const fill = async (signal) => {
    const html = await draw(dialog, signal);
    await tapEnded();
    if (!signal.aborted) morphChildren(element, parse(html));
  };
  latest(element, fill, () => loadedVersions.delete(element));
}

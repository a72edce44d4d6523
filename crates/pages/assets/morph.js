// Changes an element into another in place, so that focus, typing, scrolling and animations carry on.

import { prefersReducedMotion } from "./dom.js";

const EXIT_MS = 800;

/**
 * @param {Element} old
 * @param {Element} fresh
 */
export function morph(old, fresh) {
  const pulse = old.getAttribute("data-pulse");
  // The server does not know whether a disclosure is open, or a control is busy.
  const isServers = (/** @type {string} */ name) => name !== "open" && name !== "aria-busy";
  for (const name of old.getAttributeNames().filter(isServers)) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (isServers(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (pulse !== old.getAttribute("data-pulse") && !prefersReducedMotion()) {
    old.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 320);
  }
  if (!old.matches("[data-list], [data-own]")) morphChildren(old, fresh);
}

/**
 * @param {Element} parent
 * @param {ParentNode} fresh
 */
export function morphChildren(parent, fresh) {
  /** @type {Map<string, ChildNode[]>} */
  const unmatched = new Map();
  for (const node of parent.childNodes) {
    if (isLocal(node)) continue;
    const key = keyOf(node, parent);
    if (!unmatched.has(key)) unmatched.set(key, []);
    unmatched.get(key)?.push(node);
  }
  const nodes = [...fresh.childNodes].map((node) => {
    const old = unmatched.get(keyOf(node, parent))?.shift();
    if (old instanceof Element && node instanceof Element) morph(old, node);
    else if (old && old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old ?? node;
  });
  arrange(parent, nodes);
}

/**
 * Makes these the parent's children, moving as few as it can.
 * @param {Element} parent
 * @param {ChildNode[]} nodes
 */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const node of [...parent.childNodes]) {
    if (!wanted.has(node) && !isLocal(node)) removeAfterExit(node);
  }
  let next = parent.firstChild;
  for (const node of nodes) {
    while (next && isLocal(next)) next = next.nextSibling;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {ChildNode} node */
function removeAfterExit(node) {
  if (node instanceof Element && node.hasAttribute("data-exit") && !prefersReducedMotion()) {
    node.classList.add("leaving");
    setTimeout(() => node.remove(), EXIT_MS);
  } else {
    node.remove();
  }
}

/**
 * Whether a node is no part of what the server drew: it is on its way out, or the user added it.
 * @param {Node} node
 */
const isLocal = (node) => node instanceof Element && node.matches(".leaving, [data-added]");

/**
 * Nodes with one key are matched in order.
 * @param {Node} node
 * @param {Element} parent
 */
function keyOf(node, parent) {
  if (!(node instanceof Element)) return node.nodeName;
  const key = node.getAttribute("data-key") ?? node.getAttribute("data-command") ?? node.getAttribute("id");
  return `${node.nodeName} ${key ?? ownKey(node, parent)}`;
}

/**
 * A control must not turn into its neighbour under someone's finger, or hand it what was typed or picked.
 * @param {Element} node
 * @param {Element} parent
 */
function ownKey(node, parent) {
  if (node instanceof HTMLButtonElement) {
    return node.getAttribute("aria-keyshortcuts") ?? (parent.matches(".row, .tiles") ? node.textContent : "");
  }

  if (node instanceof HTMLOptionElement) return node.value;
  const field = node instanceof HTMLLabelElement ? node.querySelector("[name]") : null;
  const isTick = field?.matches("[type=radio], [type=checkbox]");
  return [field?.getAttribute("name"), isTick ? field?.getAttribute("value") : ""].join(" ");
}

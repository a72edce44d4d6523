// Draws each cord and tether, from the back of a figure's head to whatever it is tied to.

import { prefersReducedMotion } from "./dom.js";
import { sound } from "./sound.js";

/** @type {WeakMap<Element, SVGPathElement>} */
const lines = new WeakMap();

/** @param {string} name */
export const createShape = (name) => document.createElementNS("http://www.w3.org/2000/svg", name);

/**
 * The path of one figure's line, within the box of its place.
 * @param {HTMLElement} figure
 * @param {Element} layer
 * @param {DOMRect} box
 */
function route(figure, layer, box) {
  const art = (figure.querySelector(".art") ?? figure).getBoundingClientRect();
  const back = figure.dataset.side === "foes" ? 1 : -1;
  const [x, y] = [art.x - box.x + art.width * (0.5 + 0.06 * back), art.y - box.y + art.height * 0.24];
  const swing = Math.min(art.width * 0.75, (back > 0 ? box.width - x : x) * 0.95) * back;
  const start = `M${x} ${y}C${x + swing} ${y - art.height * 0.3}`;
  if (figure.dataset.tie === "cut") {
    return `${start} ${x + swing * 0.5} ${y + art.height * 0.3} ${x + swing * 0.8} ${y + art.height * 0.45}`;
  }
  const end = layer.parentElement?.querySelector(`#${figure.dataset.tiedTo} .picture`)?.getBoundingClientRect();
  const [endX, endY] = end
    ? [end.x - box.x + end.width * 0.15, end.y - box.y + end.height * 0.7]
    : [box.width * (0.5 + 0.48 * back), box.height];
  return `${start} ${x + swing * 1.1} ${(y + endY) / 2} ${endX} ${endY}`;
}

/**
 * The part of a cord that breaks away shrinks back to the body.
 * @param {SVGPathElement} line As it was while whole.
 */
function snap(line) {
  sound("snap");
  if (prefersReducedMotion()) return;
  const loose = /** @type {SVGPathElement} */ (line.cloneNode());
  loose.setAttribute("class", "loose");
  loose.setAttribute("pathLength", "1");
  line.after(loose);
  const frames = { strokeDasharray: ["1 2", "1 2"], strokeDashoffset: [-0.15, -1], strokeWidth: ["4px", "1px"] };
  loose.animate(frames, { duration: 1800, easing: "ease-in" }).onfinish = () => loose.remove();
}

/** @param {Element} layer */
function drawPlace(layer) {
  const box = layer.getBoundingClientRect();
  const figures = [...(layer.parentElement?.querySelectorAll("li") ?? [])].filter((figure) => figure.dataset.tie);
  // A figure that is gliding in from another place gets its line where it stops.
  const gliding = figures.flatMap((figure) => figure.getAnimations()).find((it) => it.playState === "running");
  if (gliding) gliding.onfinish = () => drawPlace(layer);
  // All are measured before any is drawn, so that the page is laid out once.
  const routes = figures.map((figure) => (gliding ? "" : route(figure, layer, box)));
  const unused = new Set(layer.querySelectorAll(":not(.loose)"));
  for (const [index, figure] of figures.entries()) {
    const line = lines.get(figure) ?? /** @type {SVGPathElement} */ (createShape("path"));
    lines.set(figure, line);
    if (!unused.delete(line)) layer.append(line);
    if (line.matches(".cord") && figure.dataset.tie === "cut") snap(line);
    for (const [name, value] of Object.entries({ class: figure.dataset.tie ?? "", d: routes[index] ?? "" })) {
      if (line.getAttribute(name) !== value) line.setAttribute(name, value);
    }
  }
  for (const line of unused) line.remove();
}

export function listen() {
  const draw = () => document.querySelectorAll(".ties").forEach(drawPlace);
  const observer = new ResizeObserver(draw);
  // Observing afresh always reports once, just after the page is laid out.
  document.addEventListener("redrawn", () => {
    observer.disconnect();
    for (const place of document.querySelectorAll(".place")) observer.observe(place);
  });
}

// Plays what has just happened over the scene. The scene itself is already up to date, and the story says it in words.

import { byId, parse, prefersReducedMotion } from "./dom.js";
import { sound } from "./sound.js";
import { createShape } from "./ties.js";

/** How long a thought takes to cross, and how long a result stays: alone, and with others waiting. */
const PACE = { alone: { crossing: 650, result: 2800 }, hurried: { crossing: 280, result: 620 } };
const MOST_WAITING = 12;

/** @type {HTMLElement[]} */
const waiting = [];
/** Cuts short the result that is showing. */
let hurry = () => {};

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * @param {Element | null | undefined} element
 * @param {PropertyIndexedKeyframes} frames
 * @param {number} duration
 */
function animate(element, frames, duration, delay = 0) {
  if (!prefersReducedMotion()) element?.animate(frames, { duration, delay, easing: "ease-out", fill: "backwards" });
}

/**
 * The picture of a figure, and its middle within the stage.
 * @param {string | undefined} id
 */
function locate(id) {
  const art = id && document.querySelector(`#${id} .art`);
  if (!art) return null;
  const [box, stage] = [art.getBoundingClientRect(), byId("cues").getBoundingClientRect()];
  return { art, x: box.x + box.width / 2 - stage.x, y: box.y + box.height / 2 - stage.y, radius: box.width / 2 };
}

/** @typedef {NonNullable<ReturnType<typeof locate>>} Spot */

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function addShape(parent, name, attributes) {
  const shape = parent.appendChild(createShape(name));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, `${value}`);
  return shape;
}

/**
 * The thought's way across. An attacker who cannot be seen strikes from above.
 * @param {HTMLElement} cue
 * @param {Spot | null} from
 * @param {Spot} to
 * @param {number} duration
 */
function cross(cue, from, to, duration) {
  const [width, height] = [cue.offsetWidth, cue.offsetHeight];
  const { x, y } = from ?? { x: width / 2, y: 0 };
  const top = Math.max(0, Math.min(y, to.y) - to.radius - Math.abs(x - to.x) * 0.2);
  const flight = addShape(cue, "svg", { class: "flight" });
  const d = `M${x} ${y - (from?.radius ?? 0) * 0.6}Q${(x + to.x) / 2} ${top} ${to.x} ${to.y - to.radius}`;
  animate(addShape(flight, "path", { d, pathLength: 1 }), { strokeDashoffset: [1, 0] }, duration);
  const start = `translate(${x - width / 2}px, ${y - height / 2}px) scale(0.2)`;
  animate(cue.querySelector("q"), { transform: [start, "none"], opacity: [0, 1] }, duration);
  animate(from?.art, { transform: ["none", `translateX(${Math.sign(to.x - x) * 16}%) scale(1.1)`, "none"] }, duration);
  if (cue.dataset.success === undefined) return;
  const burst = addShape(flight, "circle", { cx: to.x, cy: to.y, r: to.radius });
  animate(burst, { transform: ["scale(0.3)", "scale(1.25)", "none"], opacity: [0, 1, 1] }, 450, duration);
  const shudder = [0, -14, 12, -9, 6, -3, 0].map((by) => `translateX(${by}%) rotate(${by / 2}deg)`);
  animate(to.art, { transform: shudder }, 600, duration);
}

/** @param {HTMLElement} cue */
async function playRoll(cue) {
  const { crossing, result } = waiting.length > 0 ? PACE.hurried : PACE.alone;
  byId("cues").append(cue);
  const victim = locate(cue.dataset.to);
  if (victim) cross(cue, locate(cue.dataset.from), victim, crossing);
  // The style sheet dims every figure while a cue plays, but for these.
  const involved = [cue.dataset.from, cue.dataset.to].map((id) => document.getElementById(id ?? ""));
  const lit = involved.map((figure) => figure?.animate({ opacity: [1, 1] }, { fill: "forwards" }));
  const tumble = { transform: ["translateY(-60%) rotate(-300deg) scale(1.8)", "none"], opacity: [0, 1] };
  for (const die of cue.querySelectorAll(".die")) animate(die, tumble, crossing * 0.7, crossing * 0.3);
  for (const line of cue.querySelectorAll(".result p")) animate(line, { opacity: [0, 1] }, 150, crossing);
  await pause(crossing);
  sound(cue.dataset.success === undefined ? "failure" : "success");
  const hurried = new Promise((resolve) => (waiting.length > 0 ? resolve(null) : (hurry = () => resolve(null))));
  await Promise.race([pause(result), Promise.all([hurried, pause(PACE.hurried.result)])]);
  cue.remove();
  for (const light of lit) light?.cancel();
}

/**
 * Shows a thought or a thing beside a figure, for long enough to read it.
 * @param {HTMLElement} bubble
 */
function showBubble(bubble) {
  const [stage, spot] = [byId("cues"), locate(bubble.dataset.from)];
  if (!spot) return;
  stage.querySelector(`.bubble[data-from="${bubble.dataset.from}"]`)?.remove();
  stage.append(bubble);
  const { offsetWidth: width, offsetHeight: height } = bubble;
  const side = spot.x < stage.offsetWidth / 2 ? 1 : -1;
  const left = spot.x + side * (spot.radius * 0.4 + width * 0.4) - width / 2;
  bubble.style.left = `${Math.max(0, Math.min(left, stage.offsetWidth - width))}px`;
  bubble.style.top = `${Math.max(0, spot.y - spot.radius - height)}px`;
  bubble.style.setProperty("--towards", `${-side}`);
  animate(bubble, { transform: ["translateY(30%) scale(0.6)", "none"], opacity: [0, 1] }, 300);
  sound("thought");
  setTimeout(() => bubble.remove(), 3500 + 50 * Math.min(200, bubble.textContent?.length ?? 0));
}

/** @param {string} html */
export async function playCues(html) {
  if (document.hidden) return;
  // The change to the scene is painted first.
  await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
  if (byId("cues").offsetWidth === 0) return;
  for (const cue of [...parse(html).querySelectorAll("div")].filter((it) => it.dataset.cue)) {
    if (cue.matches(".bubble")) showBubble(cue);
    else waiting.push(cue);
  }
  waiting.splice(0, waiting.length - MOST_WAITING);
  if (waiting.length > 0) hurry();
  if (byId("stage").matches(".playing")) return;
  byId("stage").classList.add("playing");
  for (let cue = waiting.shift(); cue; cue = waiting.shift()) await playRoll(cue);
  byId("stage").classList.remove("playing");
}

// Short sounds for what happens on the stage, made on the spot. They are off until asked for.

import { notify, on } from "./dom.js";
import { device } from "./storage.js";

/**
 * Notes, with pitches in hertz and times in seconds.
 * @type {Record<"thought" | "success" | "failure" | "snap", [from: number, to: number, delay: number, length: number][]>}
 */
const SOUNDS = {
  thought: [[520, 780, 0, 0.35]],
  success: [
    [196, 98, 0, 0.3],
    [784, 784, 0, 0.9],
    [1175, 1175, 0.08, 0.9],
  ],
  failure: [[330, 247, 0, 0.4]],
  snap: [
    [2400, 300, 0, 0.12],
    [110, 55, 0.05, 1.2],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

const isOn = () => device.get("sound") === "on";

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (audio?.state !== "running" || !isOn()) return;
  for (const [from, to, delay, length] of SOUNDS[name]) {
    const start = audio.currentTime + delay;
    const [note, volume] = [new OscillatorNode(audio, { type: "triangle" }), new GainNode(audio)];
    note.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    volume.gain.setValueAtTime(0.12, start).exponentialRampToValueAtTime(0.001, start + length);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + length);
  }
}

export function listen() {
  on("click", "[data-sound-switch]", () => {
    device.set("sound", isOn() ? "off" : "on");
    notify(isOn() ? "Sound is on." : "Sound is off.");
  });
  // A browser lets a page make sound only after a tap.
  document.addEventListener("click", () => isOn() && (audio ??= new AudioContext()).resume());
}

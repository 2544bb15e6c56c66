// Sound effects, made on the spot from a few notes.

import { element, write } from "./dom.js";
import { recall, remember } from "./stored.js";

/** Each is the length of a note in seconds, then notes in semitones from concert A. */
const TUNES = {
  start: [0.12, 0, 4, 7, 12, 7, 12, 16],
  chase: [0.15, 7, 1, 7, 1, 7, 1],
  dot: [0.05, -2, 5],
  power: [0.06, -12, -5, 0, 7, -10, -3, 2, 9, -8, -1, 4, 11],
  calm: [0.14, 7, 3, -2],
  eaten: [0.04, 0, 3, 6, 9, 12, 15, 18, 21],
  revived: [0.09, -5, 0, 7],
  won: [0.13, 3, 7, 10, 15, 10, 15, 19, 22],
  lost: [0.15, 10, 8, 6, 4, 2, 0, -5, -12],
};

/** @typedef {keyof typeof TUNES} Tune */

/** @type {AudioContext | undefined} */
let audio;
let wanted = recall("muted") !== true;
const audible = () => wanted && audio?.state === "running";

/** @param {Tune} tune */
export function play(tune) {
  if (!audio || !audible()) return;
  const [length, ...notes] = TUNES[tune];
  const start = audio.currentTime;
  const voice = new OscillatorNode(audio, { type: "square" });
  notes.forEach((note, i) =>
    voice.frequency.setValueAtTime(440 * 2 ** (note / 12), start + i * length),
  );
  voice.connect(new GainNode(audio, { gain: 0.12 })).connect(audio.destination);
  voice.start(start);
  voice.stop(start + notes.length * length);
}

const button = element("sound");
const relabel = () => write(button, audible() ? "Mute" : "Turn sound on");

// Browsers allow sound only after a tap, and take the permission back during a phone call.
addEventListener("click", (event) => {
  if (event.target === button) {
    wanted = !audible();
    remember("muted", !wanted);
  }
  // An iPhone's silent switch mutes all but "playback".
  if ("audioSession" in navigator)
    Object.assign(Object(navigator.audioSession), { type: wanted ? "playback" : "auto" });
  if (wanted) {
    audio ??= Object.assign(new AudioContext(), { onstatechange: relabel });
    void audio.resume().then(() => event.target === button && play("dot"));
  }
  relabel();
});
relabel();

/** Synthesised sounds. The tunes are in the maqam Hijaz, plucked like an oud. */

import { preference } from "../../shared/preferences.js";

/** @import { Play } from "../play.js" */
/** @typedef {{notes?: number[], apart?: number, wave?: OscillatorType, flicks?: number}} Sound */

const TONIC_HERTZ = 293.66;
const VOLUME = 0.16;
const RING_SECONDS = 0.32;

/** @type {Record<string, Sound>} Notes are in semitones above the tonic; a flick is a card. */
const SOUNDS = {
  deal: { flicks: 8 },
  reshuffle: { flicks: 6 },
  play: { flicks: 1, notes: [-24] },
  draw: { flicks: 2 },
  skip: { notes: [7, 1], apart: 0.11, wave: "square" },
  reverse: { notes: [0, 4, 7, 12, 7, 4, 0], apart: 0.04 },
  penalty: { notes: [-12, -11, -8], wave: "sawtooth" },
  challenge: { notes: [-5, -5, 1], apart: 0.13, wave: "sawtooth" },
  swap: { flicks: 4, notes: [12, 0, 12] },
  rotate: { flicks: 6, notes: [0, 5, 12] },
  call: { notes: [12, 19, 24], apart: 0.1, wave: "square" },
  catch: { notes: [13, 7, 1, -11], apart: 0.07, wave: "sawtooth" },
  win: { notes: [0, 1, 4, 5, 7, 8, 7, 12, 16, 19, 24], apart: 0.1 },
  react: { notes: [19] },
  turn: { notes: [12, 19], apart: 0.11, wave: "sine" },
  hurry: { notes: [24], wave: "sine" },
  refused: { notes: [-17, -18], wave: "square" },
};

const audio = new AudioContext();
const noise = audio.createBuffer(1, audio.sampleRate / 10, audio.sampleRate);
noise.copyToChannel(
  new Float32Array(noise.length).map(() => Math.random() * 2 - 1),
  0,
);

/** @param {Play} play */
export function mountSound(play) {
  // A browser allows sound only from a tap or a key, and may suspend it again when locked.
  for (const gesture of ["click", "keydown"]) addEventListener(gesture, wake);
  play.onScene(({ turnCame }, { events }) => {
    const heard = events.filter(
      ({ type }) => type in SOUNDS && (type !== "react" || preference("reactions")),
    );
    for (const [place, { type }] of heard.entries()) sound(type, place * 0.12);
    if (turnCame) sound("turn", heard.length * 0.12 + 0.1);
  });
  play.moves.addEventListener("refused", () => sound("refused"));
  play.prompt.addEventListener("hurry", () => sound("hurry"));
}

function wake() {
  if (preference("sound") && audio.state !== "running") audio.resume();
}

/**
 * @param {string} name
 * @param {number} [delay] In seconds.
 */
function sound(name, delay = 0) {
  if (audio.state !== "running" || !preference("sound")) return;
  const { notes = [], apart = 0.08, wave = "triangle", flicks = 0 } = SOUNDS[name];
  const start = audio.currentTime + delay;
  for (const [place, note] of notes.entries()) {
    const frequency = TONIC_HERTZ * 2 ** (note / 12);
    const string = new OscillatorNode(audio, { type: wave, frequency });
    pluck(string, start + place * apart, RING_SECONDS, frequency * 4);
  }
  for (let flick = 0; flick < flicks; flick++) {
    pluck(new AudioBufferSourceNode(audio, { buffer: noise }), start + flick * 0.07, 0.07, 5000);
  }
}

/**
 * @param {AudioScheduledSourceNode} source
 * @param {number} at
 * @param {number} seconds
 * @param {number} brightness The highest frequency let through.
 */
function pluck(source, at, seconds, brightness) {
  const { context } = source;
  const fade = new GainNode(context, { gain: 0 });
  fade.gain.setValueAtTime(0, at).linearRampToValueAtTime(VOLUME, at + 0.005);
  fade.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  const filter = new BiquadFilterNode(context, { frequency: brightness });
  source.connect(filter).connect(fade).connect(context.destination);
  source.start(at);
  source.stop(at + seconds);
}

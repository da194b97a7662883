// The referee's voice, and a chime for each kind of news where the browser has none.

import { disown } from "./listening.js";
import { prefers } from "./preferences.js";

const CHIMES_HZ = { turns: [660], fouls: [330, 247], uno: [784, 784, 1047], scores: [523, 659, 784, 1047] };
const NOTE_SECONDS = 0.16;

let audio;

// Some browsers load their voices only after they are first asked for them.
globalThis.speechSynthesis?.getVoices();

// Safari drops all speech until some has been asked for inside a tap.
addEventListener("click", () => globalThis.speechSynthesis?.speak(new SpeechSynthesisUtterance("")), {
  once: true,
  capture: true,
});

/** A page may make no sound until it has been touched. */
export const needsATapToSpeak = () =>
  navigator.userActivation?.hasBeenActive === false && Object.keys(CHIMES_HZ).some(prefers);

/** `kind` is the preference that switches this news on: turns, fouls, uno or scores. */
export function say(kind, text) {
  if (!prefers(kind) || needsATapToSpeak()) return;
  const voice = localVoice();
  if (!voice) return chime(CHIMES_HZ[kind]);
  // A turn is old news by the time that a queue of them has been read out.
  if (kind === "turns" && speechSynthesis.pending) return;
  const utterance = Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang });
  disown(utterance);
  speechSynthesis.speak(utterance);
}

/** Other voices would send the players' names to the browser's maker. */
function localVoice() {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const tag = (voice) => voice.lang.replace("_", "-"); // Android writes en_GB
  const { lang } = document.documentElement;
  const usable = voices.filter((voice) => voice.localService && tag(voice).split("-")[0] === lang.split("-")[0]);
  // Safari calls every voice the default, and lists its joke voices first.
  const defaults = voices.filter((voice) => voice.default);
  return (
    usable.find((voice) => voice.default && defaults.length === 1) ??
    usable.find((voice) => tag(voice) === lang) ??
    usable.find((voice) => tag(voice) === navigator.language) ??
    usable[0]
  );
}

function chime(notes) {
  audio ??= new AudioContext();
  audio.resume();
  notes.forEach((frequency, index) => {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const end = start + 3 * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  });
}

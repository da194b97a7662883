// On every page: shows when unoref is listening, and lends it this device's microphone when that is the one in use.

import { byId } from "./dom.js";
import { games } from "./games.js";
import { tr } from "./language.js";
import { Microphone } from "./microphone.js";

const ASK_MS = 1500;
const colours = Object.values(games).flatMap((game) => game.colours);
/** The words that unoref may listen for, and how this page's language says them. */
export const WORDS = { uno: "UNO", ...Object.fromEntries(colours.map(({ name, word }) => [name, word])) };
const SILENT = {
  dashboard: tr("Listening is on, but no sound comes. Keep unoref open on the host’s computer."),
  phone: tr("Listening is on, but no sound comes. Allow the microphone on the camera’s phone."),
  video: tr("Listening is on, but the video gives no sound."),
};

const { classList, dataset } = document.body;
const thisDevice = classList.contains("as-camera") ? "phone" : "host" in dataset && "dashboard";
const microphone = new Microphone();
let isOn = false;
let hasSound = false;

export const isHearing = () => hasSound;

export function showListening(status) {
  isOn = status.on;
  hasSound = Boolean(status.has_sound);
  microphone.use(status.on && status.microphone === thisDevice);
  const heard = status.word ? tr("Heard “{word}”", { word: WORDS[status.word] }) : tr("Listening");
  const text = status.has_sound ? heard : microphone.trouble || SILENT[status.microphone];
  Object.assign(byId("listening"), { hidden: !status.on, textContent: text });
  if (status.on) byId("listening-offer")?.remove();
}

/** The referee's own voice is no player's: unoref is told which of its words an utterance has, and when. */
export function disown(utterance) {
  const said = utterance.text.toLowerCase().split(/\P{L}+/u);
  const words = Object.keys(WORDS).filter((word) => said.includes(WORDS[word].toLowerCase()));
  if (!isOn || words.length === 0) return;
  const tell = (speaking) => () =>
    navigator.sendBeacon("/api/listening/announcement", JSON.stringify({ words, speaking }));
  Object.assign(utterance, { onstart: tell(true), onend: tell(false), onerror: tell(false) });
}

async function ask() {
  const response = await fetch("/api/listening").catch(() => null);
  const status = response?.ok && (await response.json().catch(() => null));
  showListening(status || { on: false });
  setTimeout(ask, ASK_MS);
}

ask();

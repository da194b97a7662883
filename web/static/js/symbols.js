// What is printed on a face. It is drawn in strokes, so that it looks the same whatever fonts a screen has.

import { svg } from "./dom.js";

// Each is about 30 units wide and 44 tall, centred on the origin.
const STROKES = {
  0: "M0-22c-11 0-15 9-15 22s4 22 15 22 15-9 15-22-4-22-15-22z",
  1: "M-10-13 3-22v44",
  2: "M-14-12c1-6 6-10 14-10s14 5 14 12c0 12-22 20-28 32h29",
  3: "M-13-15c3-5 7-7 13-7 8 0 13 4 13 10S8-1-2-1C9-1 15 3 15 10S9 22 0 22c-6 0-11-2-14-7",
  4: "M8 22v-44L-18 11h36",
  5: "M13-22h-23l-2 20c3-3 7-4 12-4 9 0 15 6 15 14S9 22 0 22c-6 0-11-2-14-7",
  6: "M10-20c-3-2-6-2-8-2-11 0-17 10-17 28 0 10 6 16 15 16s15-6 15-14S9-6 1-6c-7 0-13 4-16 11",
  7: "M-15-22h30L-4 22",
  8: "M0-2c-8 0-13-4-13-10s5-10 13-10 13 4 13 10S8-2 0-2c-9 0-15 5-15 12s6 12 15 12 15-5 15-12S9-2 0-2z",
  9: "M-10 20c3 2 6 2 8 2 11 0 17-10 17-28 0-10-6-16-15-16s-15 6-15 14S-9 6-1 6c7 0 13-4 16-11",
  "?": "M-13-12c1-6 5-10 13-10s13 4 13 10C13-3 0-4 0 6M0 22v1",
  "+": "M-12 0h24M0-12v24",
};
const UNDERLINE = "M-14 33h28";
const WORDS = {
  DARE: "M-35-8V8h4a8 8 0 0 0 0-16zM-17 8l7-16 7 16M-14 4h8M5 8V-8h6a4 4 0 0 1 0 9H5m6 0 6 7M35-8H25V8h10M25 0h8",
};
const LETTER_WIDTH = 42;
const WIDEST = 84;
const WILD_RADIUS = 32;

export const placed = (x, y, scale, content) =>
  svg("g", { transform: `translate(${x} ${y}) scale(${scale})` }, content);

const stroke = (d, width = 11) => svg("path", { class: "stroke", "stroke-width": width, d });

/** A symbol of a game's spec, about 60 units tall and centred on the origin. */
export function drawSymbol({ drawing, pen, lettering, solid }) {
  if (solid) return placed(0, 0, 2.8, svg("path", { class: "print", d: solid }));
  if (!drawing) return drawLettering(lettering);
  if (!lettering) return stroke(drawing, pen);
  const isWord = lettering in WORDS;
  return [placed(0, -14, 0.7, stroke(drawing, pen)), placed(0, 27, isWord ? 1 : 0.6, drawLettering(lettering))];
}

function drawLettering(text) {
  if (text in WORDS) return stroke(WORDS[text], 4.5);
  if (text === "6" || text === "9") return [placed(0, -3, 1, stroke(STROKES[text])), stroke(UNDERLINE, 5)];
  const letters = [...text];
  if (!letters.every((letter) => letter in STROKES)) return svg("text", { class: "print lettering", y: 14 }, text);
  const letter = (one, at) => placed((at - (letters.length - 1) / 2) * LETTER_WIDTH, 0, 1, stroke(STROKES[one]));
  return placed(0, 0, Math.min(1, WIDEST / (letters.length * LETTER_WIDTH + 14)), letters.map(letter));
}

/** A disc with a slice of each colour. */
export function drawWheel(colours) {
  const angle = (2 * Math.PI) / colours.length;
  const [x, y] = [Math.cos, Math.sin].map((part) => WILD_RADIUS * part(angle / 2));
  const d = `M0 0L${x} ${-y}A${WILD_RADIUS} ${WILD_RADIUS} 0 0 1 ${x} ${y}z`;
  const slice = (colour, index) => {
    const transform = `rotate(${(360 * index) / colours.length}) translate(2)`;
    return svg("g", { class: colour, transform }, svg("path", { class: "body", d }));
  };
  return colours.map(slice);
}

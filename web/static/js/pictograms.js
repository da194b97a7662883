// Small drawings that stand for a word, in strokes on a square of 100 units.

import { svg } from "./dom.js";

const STROKES = {
  arrow: "M10 50h78M58 20l30 30-30 30",
  down: "M50 10v62M24 48l26 26 26-26M16 92h68",
  up: "M50 90V14M24 40l26-26 26 26",
  or: "M66 4 34 96",
  cross: "M16 16l68 68M84 16 16 84",
  unequal: "M10 35h80M10 65h80M68 8 32 92",
  again: "M84 52a34 34 0 1 1-11-27M76 4v24H52",
  more: "M14 50h1M50 50h1M86 50h1",
  pass: "M14 20l30 30-30 30M50 20l30 30-30 30",
  star: "M50 8l12 28 30 3-23 20 7 31-26-16-26 16 7-31L8 39l30-3z",
  cup: "M28 12h44v26a22 22 0 0 1-44 0zM28 20H10q0 24 20 26M72 20h18q0 24-20 26M50 60v26M30 88h40",
  eye: "M6 50q44-56 88 0-44 56-88 0zM42 50a8 8 0 1 0 16 0a8 8 0 1 0-16 0",
  jump: "M43 15a7 7 0 1 0 14 0a7 7 0 1 0-14 0M16 18l34 22 34-22M50 40v22L26 92M50 62l24 30",
};

export const pictogram = (name) =>
  svg("svg", { class: "pictogram", "data-sign": name, viewBox: "0 0 100 100" }, svg("path", { d: STROKES[name] }));

// The pictures before and after a step, with the piece ringed.

import { el, svg } from "./dom.js";

const RING = 0.055; // of the picture's width
const CLOSE_UP = 0.55; // the share of the picture that is shown around a ringed piece

/** `folder` is the route that the pictures' ids belong to. */
export function evidencePictures(evidence, folder, { before = true } = {}) {
  if (!evidence) return null;
  const both = before && evidence.before !== null;
  return el(
    "div",
    { class: "evidence" },
    both && picture(evidence, `${folder}/${evidence.before}`, "Before"),
    picture(evidence, `${folder}/${evidence.after}`, both ? "After" : "The table"),
  );
}

function picture({ size, where }, href, caption) {
  const [width, height] = size;
  const ring = (name) => svg("circle", { class: name, cx: where[0], cy: where[1], r: RING * width });
  const attributes = { viewBox: frame(size, where).join(" "), role: "img", "aria-label": caption };
  return el(
    "figure",
    {},
    svg("svg", attributes, svg("image", { href, width, height }), where && [ring("ring-shadow"), ring("ring")]),
    el("figcaption", { class: "badge", "aria-hidden": "true" }, caption),
  );
}

function frame(size, where) {
  if (!where) return [0, 0, ...size];
  const span = size.map((side) => side * CLOSE_UP);
  const corner = where.map((at, axis) => Math.min(Math.max(at - span[axis] / 2, 0), size[axis] - span[axis]));
  return [...corner, ...span];
}

// The live picture: what the camera is doing, and a label on each piece that it reads.

import { put } from "../api.js";
import { button, byId, el, fill, svg } from "../dom.js";
import { drawFaceAt } from "../faces.js";
import { hasControls } from "./taps.js";

const STATES = {
  starting: "Starting the camera",
  watching: "Watching",
  waiting: "Waiting for a hand to leave",
  lost: "Can’t see",
  ended: "The video has ended",
  paused: "Paused",
  off: "The camera is off",
};
const CARD_WIDTH = 0.64; // of its height
const LABEL = { dice: 0.034, dare: 0.04 }; // of the picture's width

const mayChoose = hasControls && "host" in document.body.dataset;
const choose = (source) => put("/api/source", { source });

byId("watch-demo")?.addEventListener("click", () => choose("demo"));

export function showCamera(camera, board) {
  const state = board.paused ? "paused" : camera.state;
  byId("sight").dataset.state = state;
  fill(
    byId("camera-status"),
    el("p", { class: "badge state" }, STATES[state]),
    camera.demo && el("p", { class: "badge" }, "Demo"),
    camera.demo && mayChoose && leaveDemo,
    camera.message && el("p", { class: "message" }, camera.message),
  );
  const readings = byId("readings");
  if (camera.view) readings.setAttribute("viewBox", `0 0 ${camera.view.size.join(" ")}`);
  fill(readings, camera.view && drawReadings(camera.view, board.game));
}

const leaveDemo = button("Leave the demo", () => choose(null), { class: "small" });

function drawReadings({ size, pieces }, game) {
  const width = LABEL[game] * size[0];
  const taken = pieces.map((piece) => piece.center);
  const label = (piece) => {
    const spot = freeSpot(piece, width, taken, size);
    taken.push(spot);
    return drawFaceAt(piece.face, game, ...spot, width);
  };
  return [pieces.map((piece) => outline(piece, game)), pieces.filter((piece) => piece.face).map(label)];
}

function outline({ center, size, angle, face }, game) {
  const [width, height] = game === "dice" ? [1.25 * size, 1.25 * size] : [CARD_WIDTH * size, size];
  const transform = `translate(${center.join(" ")}) rotate(${angle})`;
  return svg("rect", { class: face ? "read" : "unread", x: -width / 2, y: -height / 2, width, height, rx: width / 6, transform });
}

/** Above, below or beside the piece: the first of them that covers nothing, or else the roomiest. */
function freeSpot({ center: [x, y], size }, width, taken, picture) {
  const reach = 0.7 * size + 0.6 * width;
  const inside = (spot) => spot.every((at, axis) => at > width / 2 && at < picture[axis] - width / 2);
  const spots = [[x, y - reach], [x, y + reach], [x + reach, y], [x - reach, y]].filter(inside);
  const room = ([left, top]) => Math.min(0.9 * reach, ...taken.map(([across, down]) => Math.hypot(across - left, down - top)));
  return spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best), spots[0] ?? [x, y]);
}

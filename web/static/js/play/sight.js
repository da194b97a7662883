// The live picture: what the camera is doing, and a label on each piece that it reads.

import { put } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { drawReadings } from "../readings.js";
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

// One past game: its chart, and a replay step by step.

import { get, remove } from "../api.js";
import { scoreChart } from "../chart.js";
import { button, byId, confirmed, el, fill } from "../dom.js";
import { evidencePictures } from "../evidence.js";
import { drawFace } from "../faces.js";
import { scoreboard } from "../scoreboard.js";

const OUTCOMES = { "taken-back": "It was taken back.", stood: "It stood.", open: "" };

const path = `/api/games/${byId("game").dataset.id}`;
const position = byId("position");
const game = await get(path);
let loading = false;

function goTo(step) {
  position.value = step;
  load();
}

/** One request at a time, however fast the slider is dragged. */
async function load() {
  if (loading) return;
  loading = true;
  const wanted = position.value;
  const moment = await get(`${path}/steps/${wanted}`);
  loading = false;
  if (moment) show(moment);
  if (position.value !== wanted) load();
}

function show({ step, text, faces, undone, after, evidence }) {
  const draw = (face) => drawFace(face, after.game);
  const foul = game.fouls.find((call) => call.step === step);
  fill(
    byId("step"),
    el("p", { class: "caption" }, `Round ${after.round} · step ${step + 1} of ${game.steps}`),
    el("h2", { class: "faces" }, el(undone ? "s" : "span", {}, text), faces.map(draw)),
    foul && el("p", { class: "notice" }, `Foul by ${foul.player}: ${foul.message} ${OUTCOMES[foul.status]}`),
    el(
      "p",
      { class: "faces" },
      after.line.length > 0 && el("span", { class: "caption" }, "On the table"),
      after.line.map(draw),
    ),
  );
  fill(byId("scores"), scoreboard(after));
  fill(byId("evidence"), evidencePictures(evidence, "/api/games/pictures"));
}

byId("delete")?.addEventListener("click", async () => {
  if ((await confirmed("Delete this game and its pictures for good?", "Delete it")) && (await remove(path)))
    location.assign("/history");
});

if (game) {
  fill(byId("chart"), scoreChart(game));
  const jump = ({ step }, index) => button(`Foul ${index + 1}`, () => goTo(step), { class: "small" });
  fill(byId("fouls"), game.fouls.map(jump));
  position.max = game.steps - 1;
  position.addEventListener("input", load);
  byId("back").addEventListener("click", () => goTo(position.valueAsNumber - 1));
  byId("forward").addEventListener("click", () => goTo(position.valueAsNumber + 1));
  byId("replay").hidden = game.steps === 0;
  if (game.steps) load();
}

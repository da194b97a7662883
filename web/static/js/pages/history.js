// Past games, and how each player has done.

import { get, post } from "../api.js";
import { byId, el, fill, onFile } from "../dom.js";
import { drawFace } from "../faces.js";

const BADGES = { dice: "red-5", dare: "blue-dare" };
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function gameCard({ id, started, game, title, rounds, totals, winner }) {
  const scores = Object.entries(totals).map(([name, total]) =>
    el("span", { class: "score" }, el("span", {}, name), el("b", {}, `${total}`)),
  );
  const length = rounds > 1 ? ` in ${rounds} rounds` : "";
  const words = el(
    "div",
    {},
    el("p", { class: "caption" }, `${title} · ${dates.format(new Date(started))}`),
    el("h2", {}, winner ? `${winner} won${length}` : "Not finished"),
    el("p", { class: "row" }, scores),
  );
  const badge = el("span", { "aria-hidden": "true" }, drawFace(BADGES[game], game));
  return el("li", {}, el("a", { class: "panel past-game", href: `/history/${id}` }, badge, words));
}

function careerRow({ player, games, wins, average, fouls }) {
  const figures = [games, wins, average === null ? "–" : Math.round(average), fouls];
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, player),
    figures.map((figure) => el("td", {}, `${figure}`)),
  );
}

onFile(byId("import"), async (file) => {
  const imported = await post("/api/games/import", file);
  if (imported) location.assign(`/history/${imported.id}`);
});

const past = await get("/api/games");
if (past) {
  byId(past.games.length ? "past" : "nothing").hidden = false;
  fill(byId("games"), past.games.map(gameCard));
  fill(byId("careers"), past.players.map(careerRow));
}

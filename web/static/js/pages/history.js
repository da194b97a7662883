// Past games, and how each player has done.

import { get, post } from "../api.js";
import { byId, el, fill, onFile } from "../dom.js";
import { drawFace } from "../faces.js";
import { games } from "../games.js";
import { explanation, outcome } from "../story.js";

const GAMES_AT_ONCE = 30;
const MOST_RIVALRIES = 10;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const SCORINGS = { highest: null, lowest: "lowest wins", wins: "rounds won", places: "places" };

function gameCard(past) {
  const { id, started, game, title, rounds, totals } = past;
  const scores = Object.entries(totals).map(([name, total]) =>
    el("span", { class: "score" }, el("span", {}, name), el("b", {}, `${total}`)),
  );
  const length = rounds > 1 ? ` in ${rounds} rounds` : "";
  const words = el(
    "div",
    {},
    el("p", { class: "caption" }, `${title} · ${dates.format(new Date(started))}`),
    el("h2", {}, outcome(past, `${past.winners.join(" and ")} won${length}`, "A tie", "Not finished")),
    el("p", { class: "row" }, scores),
    el("p", { class: "quiet" }, explanation(past).join(" ")),
  );
  const badge = el("span", { "aria-hidden": "true" }, drawFace(games[game].sample[0], game));
  return el("li", {}, el("a", { class: "panel past-game", href: `/history/${id}` }, badge, words));
}

function careerRow({ player, games: played, wins, left, joined, streak, best_streak, averages, fouls }) {
  const note = (text) => el("small", { class: "quiet" }, text);
  const average = Object.entries(SCORINGS)
    .filter(([scoring]) => scoring in averages)
    .map(([scoring, label]) => el("div", {}, `${Math.round(averages[scoring])}`, label && note(label)));
  const cells = [
    [`${played}`, joined > 0 && note(`joined ${joined}`), left > 0 && note(`left ${left}`)],
    `${wins}`,
    `${streak} / ${best_streak}`,
    average.length ? average : "–",
    `${fouls}`,
  ];
  return el(
    "tr",
    {},
    el("th", { scope: "row" }, player),
    cells.map((cell) => el("td", {}, cell)),
  );
}

const rivalryRow = ({ players: [one, other], wins }) =>
  el("li", {}, el("span", {}, one), el("b", {}, wins.join(" – ")), el("span", {}, other));

function showMore() {
  const shown = byId("games").children.length;
  byId("games").append(...past.games.slice(shown, shown + GAMES_AT_ONCE).map(gameCard));
  byId("more").hidden = shown + GAMES_AT_ONCE >= past.games.length;
}

byId("more").addEventListener("click", showMore);
onFile(byId("import"), async (file) => {
  const imported = await post("/api/games/import", file, "Import it again");
  if (imported) location.assign(`/history/${imported.id}`);
});

const past = await get("/api/games");
if (past) {
  byId(past.games.length ? "past" : "nothing").hidden = false;
  showMore();
  fill(byId("rivals"), past.head_to_head.slice(0, MOST_RIVALRIES).map(rivalryRow));
  byId("rivals-heading").hidden = past.head_to_head.length === 0;
  fill(byId("careers"), past.players.map(careerRow));
}

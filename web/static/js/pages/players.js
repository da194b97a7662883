// The family's players: their pictures, renaming and merging.

import { drawAnimal } from "../animals.js";
import { get, post } from "../api.js";
import { button, byId, choose, dialog, el, fill, formDialog } from "../dom.js";

let family;

function show(answer) {
  if (!answer) return false;
  family = answer;
  byId("nothing").hidden = family.players.length > 0;
  fill(byId("people"), family.players.toSorted((one, other) => one.name.localeCompare(other.name)).map(personCard));
  return true;
}

const change = async (path, body) => show(await post(`/api/players/${path}`, body, "Merge them"));

function personCard({ name, games, picture, was }) {
  const tool = (label, use) => button(label, () => use(name), { class: "small", "aria-label": `${label}: ${name}` });
  const earlier = (link) =>
    el(
      "p",
      { class: "row spread" },
      el("span", { class: "quiet" }, `${link.name} became ${link.became}`),
      button("Undo", () => change("undo", { name: link.name }), { class: "small", "aria-label": `Undo: ${link.name}` }),
    );
  return el(
    "li",
    { class: "panel stack person" },
    el(
      "header",
      {},
      drawAnimal(picture),
      el("div", {}, el("h2", {}, name), el("p", { class: "quiet" }, games === 1 ? "1 game" : `${games} games`)),
    ),
    el(
      "p",
      { class: "row" },
      tool("Picture", pickPicture),
      tool("Rename", rename),
      family.players.length > 1 && tool("Merge", merge),
    ),
    was.map(earlier),
  );
}

async function pickPicture(player) {
  const tile = (close) => (picture) =>
    button(drawAnimal(picture), () => close(picture), { class: "bare", "aria-label": picture });
  const picture = await dialog(`${player}’s picture`, (close) =>
    el("div", { class: "row animals" }, family.pictures.map(tile(close))),
  );
  if (picture) await change("picture", { player, picture });
}

function rename(player) {
  const name = el("input", { value: player, required: true, maxlength: 40, autofocus: true });
  const send = () => change("rename?ask", { player, name: name.value });
  return formDialog(`Rename ${player}`, { Name: name }, "Rename", send);
}

async function merge(player) {
  const others = family.players.map(({ name }) => name !== player && [name, name]);
  const name = await choose(`${player} is the same person as…`, others);
  if (name) await change("rename", { player, name });
}

show(await get("/api/players"));

// The start page.

import { post } from "../api.js";
import { button, byId, el, fill } from "../dom.js";
import { drawFace } from "../faces.js";
import { showPreview } from "../preview.js";
import { Seating } from "../seating.js";

const FEWEST_PLAYERS = 2;

const form = byId("new");
const { preset, games, seats, longest_name } = JSON.parse(form.dataset.form);
const rules = [...form.querySelectorAll("[data-rule]")];
const players = preset.players.map((name, index) => ({ name, seat: preset.seats[index] }));
const seating = new Seating(seats, showPlayers);

const game = () => form.elements.game.value;
const playing = () => players.slice(0, games[game()].most_players);

function showPlayers(reordered = playing()) {
  players.splice(0, reordered.length, ...reordered);
  fill(byId("players"), playing().map(playerRow));
  byId("add-player").hidden = playing().length === games[game()].most_players;
  seating.show(playing());
}

function playerRow(player, index) {
  const label = `Player ${index + 1}`;
  const oninput = ({ target }) => {
    player.name = target.value;
    seating.show(playing());
  };
  const leave = () => {
    players.splice(index, 1);
    showPlayers();
  };
  const onfocus = ({ target }) => /^Player \d+$/.test(target.value) && target.select();
  return el(
    "li",
    {},
    el("input", { value: player.name, maxlength: longest_name, required: true, "aria-label": label, oninput, onfocus }),
    playing().length > FEWEST_PLAYERS &&
      button("✕", leave, { class: "small", "aria-label": `Remove player ${index + 1}` }),
  );
}

function showGame() {
  const remembered = game() === preset.game ? preset.rules : {};
  for (const part of form.querySelectorAll("[data-games]")) part.hidden = !part.dataset.games.includes(game());
  for (const input of rules) {
    const fallback = input.dataset.rule === "target" ? games[game()].target : input.dataset.default;
    const value = remembered[input.dataset.rule] ?? fallback ?? "";
    if (input.type === "checkbox") input.checked = value === "yes";
    else input.value = value;
  }
  showPlayers();
}

const showMode = () => (byId("seating").hidden = form.elements.mode.value !== "camera");

function chosenRules() {
  const value = (input) => (input.type === "checkbox" ? (input.checked ? "yes" : "no") : input.value);
  const changed = rules.filter(
    (input) => !input.closest("[data-games]").hidden && value(input) !== input.dataset.default,
  );
  return Object.fromEntries(changed.map((input) => [input.dataset.rule, value(input)]));
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const chosenSeats = playing().map((player) => player.seat);
  const started = await post("/api/games", {
    game: game(),
    mode: form.elements.mode.value,
    deck: form.elements.deck.value,
    players: playing().map((player) => player.name),
    seats: chosenSeats.every(Boolean) ? chosenSeats : [],
    rules: chosenRules(),
  });
  if (started) location.assign("/");
});

byId("add-player").addEventListener("click", () => {
  let number = players.length + 1;
  while (players.some(({ name }) => name === `Player ${number}`)) number++;
  players.push({ name: `Player ${number}` });
  showPlayers();
  byId("players").lastChild.firstChild.focus();
});

for (const fan of form.querySelectorAll(".fan"))
  fill(
    fan,
    fan.dataset.faces.split(" ").map((face) => drawFace(face, fan.dataset.game)),
  );
for (const radio of form.elements.game) radio.addEventListener("change", showGame);
for (const radio of form.elements.mode) radio.addEventListener("change", showMode);
showGame();
showMode();
showPreview(byId("preview"));

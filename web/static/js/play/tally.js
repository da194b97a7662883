// Scoring a round: each loser's hand, read by the camera, photographed, tapped in, or given as a number.

import { post } from "../api.js";
import { button, dialog, el, onFile } from "../dom.js";
import { correctable } from "./correcting.js";
import { pickHand } from "./hands.js";
import { hasControls, lateTap } from "./taps.js";

export function tally(board) {
  const losers = board.players.filter((player) => player.name !== board.result.winner);
  return el(
    "ul",
    { class: "tally plain", "aria-label": "Hands left over" },
    losers.map((player) => leftovers(board, player)),
  );
}

function leftovers(board, player) {
  const counted = player.leftover !== null;
  const face = (name, position) => correctable(board, name, { player: player.name, position });
  const count = () => countHand(board, player);
  const verb = counted ? "Change" : "Count";
  const attributes = { class: counted ? "small" : "small primary", "aria-label": `${verb} ${player.name}’s hand` };
  return el(
    "li",
    {},
    el("b", { class: "name" }, player.name),
    el("div", { class: "faces" }, player.hand.some(Boolean) && player.hand.map(face)),
    counted && el("b", { class: "points" }, `${player.leftover}`),
    hasControls ? button(verb, count, attributes) : !counted && el("span", { class: "quiet" }, "to count"),
  );
}

async function countHand(board, player) {
  const title = `${player.name}’s hand`;
  const way = await dialog(title, (close) => ways(board, close));
  if (!way) return;
  if ("points" in way) return lateTap(board, "hand", { player: player.name, points: way.points });
  const faces = await pickHand(board.game, title, { faces: player.hand.filter(Boolean), ...way });
  if (faces) await lateTap(board, "hand", { player: player.name, faces });
}

function ways(board, close) {
  const photo = el("input", { class: "unseen", type: "file", accept: "image/*" });
  onFile(photo, async (file) => {
    const view = await post("/api/photo", file);
    if (view) close(reading(view));
  });
  return [
    pointsForm((points) => close({ points }), { autofocus: true }),
    el(
      "div",
      { class: "row" },
      el("label", { class: "button" }, "Take a photo", photo),
      button(board.game === "dice" ? "Tap the dice in" : "Tap the cards in", () => close({})),
    ),
  ];
}

function reading({ pieces }) {
  const faces = pieces.map((piece) => piece.face).filter(Boolean);
  const unread = pieces.length - faces.length;
  if (pieces.length === 0)
    return { faces, advice: "Nothing could be read in that photo. Tap the hand in, or try another." };
  return { faces, advice: unread ? `${unread} more could not be read. Add what is missing.` : "Check what was read." };
}

export function pointsForm(onpoints, attributes) {
  const input = el("input", {
    type: "number",
    min: 0,
    max: 100000,
    required: true,
    inputmode: "numeric",
    ...attributes,
  });
  const onsubmit = (event) => {
    event.preventDefault();
    onpoints(input.valueAsNumber);
  };
  const field = el("label", { class: "field" }, "Points", input);
  return el("form", { class: "row points-form", onsubmit }, field, el("button", { class: "primary" }, "Score it"));
}

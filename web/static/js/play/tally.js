// Scoring a round: each loser's hand, read by the camera, photographed, tapped in, or given as a number.

import { BASE, post } from "../api.js";
import { button, dialog, el, onFile } from "../dom.js";
import { games, usesDice } from "../games.js";
import { nameOf, tr, trn } from "../language.js";
import { correctable } from "./correcting.js";
import { dropDraft, hasDraft, pickHand } from "./hands.js";
import { isMine } from "./me.js";
import { correction, hasControls } from "./taps.js";

export function tally(board) {
  const losers = board.players.filter((player) => Object.hasOwn(board.should_hold, player.name));
  return el(
    "ul",
    { class: "tally plain", "aria-label": tr("Hands left over") },
    losers.map((player) => leftovers(board, player)),
  );
}

function leftovers(board, player) {
  const counted = player.leftover !== null;
  const face = (name, position) => correctable(board, name, { player: player.name, position });
  const count = () => countHand(board, player);
  const verb = counted ? tr("Change") : tr("Count");
  const attributes = {
    class: counted ? "small" : "small primary",
    "aria-label": counted
      ? tr("Change {player}’s hand", { player: player.name })
      : tr("Count {player}’s hand", { player: player.name }),
  };
  return el(
    "li",
    {},
    el("b", { class: "name" }, nameOf(player.name)),
    el("div", { class: "faces" }, player.faces_count && player.hand.some(Boolean) && player.hand.map(face)),
    counted && el("b", { class: "points" }, `${player.leftover}`),
    hasControls && isMine(board, [player.name, board.result.winner])
      ? button(verb, count, attributes)
      : !counted && el("span", { class: "quiet" }, tr("to count")),
  );
}

async function countHand(board, player) {
  const title = tr("{player}’s hand", { player: player.name });
  const key = `${board.id} ${board.round} ${player.name}`;
  const send = (body) => correction(board, "hand", { player: player.name, round: board.round, ...body });
  const way = await dialog(title, (close) => ways(board, key, send, close));
  if (!way) return;
  if (way.faces) dropDraft(key);
  const faces = player.faces_count ? player.hand.filter(Boolean) : [];
  const submit = (hand) => send({ faces: hand });
  const [expected, among] = [board.should_hold[player.name], board.faces_up ?? undefined];
  await pickHand(board.game, title, { key, faces, expected, among, submit, ...way });
}

function ways(board, key, send, close) {
  // Without `capture`, Android offers only the gallery.
  const picker = (label, capture) => {
    const input = el("input", { class: "unseen", type: "file", accept: "image/*", capture });
    onFile(input, async (file) => {
      const view = await post(`${BASE}/api/photo`, file);
      if (view) close(reading(view));
    });
    return el("label", { class: "button" }, label, input);
  };
  const tapIn = usesDice(board.game) ? tr("Tap the dice in") : tr("Tap the cards in");
  return [
    pointsForm(async (points) => (await send({ points })) && close(), { autofocus: true }),
    el(
      "div",
      { class: "row" },
      games[board.game].has_referee && [picker(tr("Take a photo"), "environment"), picker(tr("Choose a picture"))],
      button(hasDraft(key) ? tr("Go on with the hand") : tapIn, () => close({})),
    ),
  ];
}

function reading({ pieces }) {
  const faces = pieces.map((piece) => piece.face).filter(Boolean);
  const unread = pieces.length - faces.length;
  if (pieces.length === 0)
    return { faces, advice: tr("Nothing could be read in that photo. Tap the hand in, or try another.") };
  return {
    faces,
    advice: unread
      ? trn(
          "{count} more could not be read. Add what is missing.",
          "{count} more could not be read. Add what is missing.",
          unread,
        )
      : tr("Check what was read."),
  };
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
  const field = el("label", { class: "field" }, tr("Points"), input);
  return el("form", { class: "row points-form", onsubmit }, field, el("button", { class: "primary" }, tr("Score it")));
}

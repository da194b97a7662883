// Taps name the game and the revision that the page showed, so that a stale one is refused and a double one counts once.

import { post } from "../api.js";
import { button, dialog, el } from "../dom.js";
import { pickFace } from "../faces.js";
import { pickHand } from "./hands.js";

export const hasControls = !document.body.classList.contains("tv");

export const tap = (board, path, body) =>
  post(`/api/game/${path}`, { id: board.id, revision: board.revision, ...body });

/** For a tap that means the same however far the game has moved on while its dialog was open. */
export const lateTap = (board, path, body) => tap(board, path, { ...body, revision: null });

/** A name or a note as a record writes it. */
export const quote = (text) => `"${text.replaceAll('"', '""')}"`;

export function pickPlayer(board, title) {
  const choices = (close) => board.players.map(({ name }) => button(name, () => close(name), { class: "clipped" }));
  return dialog(title, (close) => el("div", { class: "row" }, choices(close)));
}

/** Asks for whatever the move's line still lacks, and sends it. */
export async function makeMove(board, { label, line, asks_player, asks_faces }, send = tap) {
  if (asks_player) {
    const player = await pickPlayer(board, `${label}: who?`);
    if (!player) return;
    line = `${quote(player)} ${line}`;
  }
  if (asks_faces) {
    const faces = await (asks_faces === 1
      ? pickFace(board.game, label)
      : pickHand(board.game, label, { count: asks_faces }));
    if (!faces) return;
    line = [line, faces].flat().join(" ");
  }
  await send(board, "actions", { line });
}

// The middle of the page: what the table should do now, the face to match, and the taps for it.

import { post } from "../api.js";
import { button, el } from "../dom.js";
import { capital, colourButtons, drawEmblem, faceButton, isWild } from "../faces.js";
import { COLOURS } from "../symbols.js";
import { correctable } from "./correcting.js";
import { dareOffer } from "./dares.js";
import { tally } from "./tally.js";
import { hasControls, makeMove, tap } from "./taps.js";

const CONFETTI = 24;

export function stage(board) {
  const { headline, detail } = board.prompt;
  const playing = !board.result && board.line.length > 0;
  return [
    board.finished && confetti(),
    el(
      "div",
      { class: "now" },
      el(
        "div",
        { class: "prompt" },
        el("p", { class: "caption" }, progress(board)),
        el("h1", { class: headline.length > 22 && "long" }, headline),
        el("p", { class: "detail" }, detail),
      ),
      playing && toMatch(board),
    ),
    playing && board.game === "dice" && line(board),
    hasControls && taps(board),
    board.result && tally(board),
  ];
}

function progress(board) {
  const round = board.last_round ? `Round ${board.round} of ${board.last_round}` : `Round ${board.round}`;
  const goal = board.target && `${board.lowest_wins ? "lowest at" : "first to"} ${board.target}`;
  const direction =
    board.mode !== "pad" && board.players.length > 2 && (board.clockwise ? "↻\u00a0clockwise" : "↺\u00a0anticlockwise");
  return [round, goal, direction].filter(Boolean).join(" · ");
}

function toMatch(board) {
  const position = board.line.length - 1;
  const { colour } = board;
  const named = colour && isWild(board.line[position]);
  return el(
    "div",
    { class: `match ${board.game} ${colour ?? "unknown"}`, role: "group", "aria-label": "The face to match" },
    correctable(board, board.line[position], { position }),
    named && el("p", { class: `badge colour ${colour}` }, drawEmblem(colour), capital(colour)),
  );
}

function line(board) {
  const die = (face, position) => el("li", {}, correctable(board, face, { position }));
  const end = (name) => board.line.length > 1 && el("span", { class: "caption" }, name);
  const dice = el("ol", { class: "faces plain", "aria-label": "The line, from back to front" }, board.line.map(die));
  return el("div", { class: "line" }, end("Back"), dice, end("Front"));
}

function taps(board) {
  const move = (choice) => {
    const make = () => makeMove(board, choice);
    if (choice.face) return faceButton(choice.face, board.game, make, choice.label);
    return button(choice.label, make, { class: choice.primary ? "clipped primary" : "clipped" });
  };
  return el(
    "div",
    { class: "moves", role: "group", "aria-label": "Moves" },
    board.finished && button("Rematch", () => post("/api/games/rematch"), { class: "primary big" }),
    board.needs_colour && colourButtons((colour) => tap(board, "colour", { colour })),
    board.dared && dareOffer(board),
    board.moves.some((choice) => choice.face) && el("span", { class: "caption" }, "Tap a die"),
    board.moves.map(move),
  );
}

function confetti() {
  const piece = (_, index) =>
    el("i", {
      class: COLOURS[index % COLOURS.length],
      style: { "--index": index, "--delay": `${2 * Math.random()}s` },
    });
  return el("div", { class: "confetti", "aria-hidden": "true" }, Array.from({ length: CONFETTI }, piece));
}

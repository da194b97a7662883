// People coming and going, and finishing early.

import { choose, confirmed, el, formDialog, select } from "../dom.js";
import { games } from "../games.js";
import { chooseOwner, owner } from "./me.js";
import { lateTap, pickPlayer, quote, tap } from "./taps.js";

const present = (board) => board.players.flatMap((player) => (player.present ? [player.name] : []));
const say = (board, line, more) => lateTap(board, "actions", { line, ...more });

export async function tableMenu(board) {
  const seating = games[board.game].has_seating && !board.finished;
  const chosen = await choose("Players", [
    [owner(board) ? `I am ${owner(board)}` : "I am…", chooseOwner],
    seating && ["Somebody leaves", leave],
    seating && ["Somebody joins", join],
    seating && board.mode !== "pad" && !board.result && ["Deal a smaller hand", smallerHand],
    ["Gentle for…", gentle],
    !board.finished && ["Finish now", finish],
  ]);
  await chosen?.(board);
}

async function leave(board) {
  const player = await pickPlayer(board, "Who leaves, or sits out?");
  if (player) await say(board, `${quote(player)} leaves`);
}

function join(board) {
  const away = board.players.find((player) => !player.present);
  const name = el("input", { required: true, maxlength: 40, value: away?.name, onfocus: () => name.select() });
  const neighbour = select(present(board));
  const oldNeighbour = board.players.slice(0, away ? board.players.indexOf(away) : undefined).at(-1);
  neighbour.value = oldNeighbour?.name ?? present(board).at(-1);
  const send = () => say(board, `${quote(name.value.trim())} joins after ${quote(neighbour.value)}`);
  return formDialog("Somebody joins", { Name: name, "On the left of": neighbour }, "Deal them in", send);
}

function smallerHand(board) {
  const player = select(present(board));
  const count = el("input", { type: "number", min: 1, max: 15, required: true });
  const send = () => say(board, `${quote(player.value)} gets ${count.valueAsNumber}`, { round: board.round });
  return formDialog("Deal a smaller hand", { Player: player, "Cards in this round": count }, "Deal", send);
}

async function gentle(board) {
  const choice = (player) => [`${player.gentle ? "No longer for" : "Gentle for"} ${player.name}`, player];
  const player = await choose("Whose fouls are only an “Oops”?", board.players.map(choice));
  if (player) await tap(board, "gentle", { player: player.name, gentle: !player.gentle });
}

async function finish(board) {
  const unplayed = board.result?.scored ? "" : " The round under way is not counted.";
  if (await confirmed(`The leader wins.${unplayed}`, "Finish the game")) await say(board, "finish");
}

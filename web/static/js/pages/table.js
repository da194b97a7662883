// The game in play, for the table's screen, a phone and the TV.

import { put } from "../api.js";
import { stayAwake } from "../awake.js";
import { betweenTaps, byId, fill, ignoreDoubleTaps } from "../dom.js";
import { showListening } from "../listening.js";
import { calls, openFoul, standingShown } from "../play/calls.js";
import { correctable } from "../play/correcting.js";
import { dareCard, setClock } from "../play/dares.js";
import { fit } from "../play/fit.js";
import { buzzOnMyTurn, followOwner } from "../play/me.js";
import { askWho } from "../play/names.js";
import { tellNews } from "../play/news.js";
import { showCamera } from "../play/sight.js";
import { stage } from "../play/stage.js";
import { stepList, ticker } from "../play/steps.js";
import { hasControls } from "../play/taps.js";
import { tools } from "../play/tools.js";
import { prefers } from "../preferences.js";
import { showPreview } from "../preview.js";
import { showRounds } from "../rounds.js";
import { scoreboard } from "../scoreboard.js";
import { showLeaders } from "../standings.js";
import { follow } from "../stream.js";

let board, camera;

function onGame(next) {
  const before = board;
  board = next;
  if (!camera?.demo) followOwner(board); // the demo numbers its games apart
  draw();
  tellNews(before, board);
  buzzOnMyTurn(before, board);
}

function draw() {
  if (!board) return;
  const handFace = (face, player, position) => correctable(board, face, { player: player.name, position });
  const standing = standingShown(board);
  fill(byId("scores"), scoreboard(standing, { hands: board.mode !== "pad", hints: prefers("hints"), handFace }));
  fill(byId("stage"), stage(board, { demo: camera?.demo }));
  fill(byId("calls"), calls(board));
  askWho(board);
  fill(byId("under-way"), !openFoul(board) && board.dares.toReversed().map((dare) => dareCard(board, dare)));
  fill(byId("story"), stepList(board));
  fill(byId("ticker"), ticker(board));
  fill(byId("tools"), tools(board));
  byId("rounds").hidden =
    board.rounds.length === 0 || !(board.mode === "pad" || board.result?.scored || board.finished);
  showRounds(byId("rounds"), board.players, board.rounds, board.adjustments);
  arrange();
}

function onCamera(next) {
  camera = next;
  arrange();
}

function arrange() {
  if (!board || !camera) return;
  const watched = board.mode === "camera";
  const aiming =
    watched && !camera.demo && board.steps.length === 0 && !camera.view?.pieces.some((piece) => piece.face);
  byId("aim").hidden = !aiming;
  byId("stage").hidden = aiming;
  byId("sight").hidden = !watched;
  byId("story").hidden = watched;
  showCamera(camera, board);
  if (!hasControls) ["stage", "calls", "under-way"].map(byId).forEach(fit);
}

function onHeartbeat({ now }) {
  setClock(now);
  if (!hasControls) showLeaders(byId("standings"), board);
}

const listeners = { game: betweenTaps(onGame), camera: betweenTaps(onCamera), heartbeat: onHeartbeat };
follow(listeners, (trouble) => Object.assign(byId("offline"), { textContent: trouble, hidden: !trouble }));
showPreview(byId("preview"), "/api/close-up.jpg");
byId("listening-offer")?.firstElementChild.addEventListener("click", async () => {
  const status = await put("/api/listening", { on: true });
  if (status) showListening(status);
});
addEventListener("storage", draw);
addEventListener("resize", arrange);
ignoreDoubleTaps();
stayAwake();

// Putting a whole hand together, face by face.

import { button, dialog, el, fill } from "../dom.js";
import { faceButton, faceGrid, faceName } from "../faces.js";

/** Resolves to the faces: as soon as there are `count` of them, or else when the user says that they are right. */
export function pickHand(game, title, { count, faces = [], advice } = {}) {
  const hand = [...faces];
  return dialog(title, (close) => {
    const tray = el("div", { class: "faces tray", role: "group", "aria-label": "The hand" });
    const done = button("That’s the hand", () => close(hand), { class: "primary" });

    function show() {
      const face = (name, at) => faceButton(name, game, () => takeOut(at), `Remove ${faceName(name)}`);
      const hint = count ? `${count - hand.length} to go` : "Tap below to add, and here to remove";
      fill(tray, hand.map(face), el("span", { class: "quiet" }, hint));
      done.disabled = hand.length === 0;
    }

    function takeOut(at) {
      hand.splice(at, 1);
      show();
    }

    function add(face) {
      if (hand.push(face) === count) close(hand);
      show();
    }

    show();
    return [advice && el("p", { class: "notice" }, advice), tray, faceGrid(game, add), !count && done];
  });
}

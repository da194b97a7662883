// A phone lies over the table with its screen up, where its picture would show everybody's cards to all.

const AIMING_MS = 120_000;
const ANOTHER_LOOK_MS = 20_000;

/** The picture shows only while the phone is being aimed: never in play, and not while it is out of touch. */
export class Cover {
  #cover;
  #button;
  #table = null;
  #wasDealt = false;
  #shownUntil = null;

  constructor(cover, button) {
    this.#cover = cover;
    this.#button = button;
    button.addEventListener("click", () => {
      this.#shownUntil = performance.now() + ANOTHER_LOOK_MS;
      this.update(this.#table);
    });
  }

  /** `table` says whether the pieces are `dealt` and the game is `playing`. It is null if that is not known. */
  update(table) {
    this.#table = table;
    if (table) {
      this.#shownUntil ??= performance.now() + AIMING_MS; // for a game that unoref does not notice beginning
      if (table.playing || (table.dealt && !this.#wasDealt)) this.#shownUntil = 0;
      this.#wasDealt = table.dealt;
    }
    const mayShow = Boolean(table) && !table.playing;
    this.#cover.hidden = mayShow && performance.now() < this.#shownUntil;
    this.#button.hidden = !mayShow;
  }
}

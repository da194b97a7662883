// Teach my dice, or my cards: naming what the camera saw, and looking after what has been learnt.

import { post, put, remove } from "../api.js";
import { patch, showGroups } from "../calibration/groups.js";
import { api, game, onChange, things, visit } from "../calibration/visit.js";
import { announce, betweenTaps, button, byId, confirmed, dialog, el, fill, onFile } from "../dom.js";
import { capital, drawEmblem, drawFace, faceName } from "../faces.js";
import { usesDice } from "../games.js";

const SYMBOL_NAMES = { draw1: "Draw One", draw2: "Draw Two", draw4: "Draw Four" };
const roll = usesDice(game) ? "roll" : "spread";

let latest;
let listed = []; // the examples on the page, with those that were removed since it was opened

function show(progress) {
  if (!progress || progress.revision <= latest?.revision) return; // an answer may be overtaken by a later one
  if (progress.profile !== latest?.profile) listed = [];
  latest = progress;
  const { rolls, groups, trial, unseen, examples, profile, profiles, problems } = progress;
  showStanding({ rolls, trial, unseen });
  showGroups(groups, (names) => change(() => post(api("names"), { names })));
  fill(
    byId("profile"),
    profiles.map((name) => el("option", { value: name, selected: name === profile }, name)),
  );
  fill(
    byId("problems"),
    problems.map((problem) => el("p", { class: "notice" }, problem)),
  );
  showExamples(examples);
}

let changing = false;

/** One change at a time, so that a second tap cannot land on a group that has just moved under the finger. */
async function change(request) {
  if (changing) return;
  byId("calibration").ariaBusy = changing = true;
  const progress = await request();
  byId("calibration").ariaBusy = changing = false;
  show(progress);
}

const showStanding = onChange(({ rolls, trial, unseen }) => {
  const symbols = unseen.symbols.map((symbol) =>
    el("span", { class: "badge" }, SYMBOL_NAMES[symbol] ?? capital(symbol)),
  );
  const colours = unseen.colours.map((colour) =>
    el("span", { class: `badge colour ${colour}` }, drawEmblem(colour), capital(colour)),
  );
  fill(
    byId("standing"),
    trial
      ? [
          el(
            "p",
            { class: "verdict" },
            `${trial.right} of ${trial.total} right`,
            el("span", { class: "quiet" }, ` on the last ${roll}, without learning from it`),
          ),
          el("progress", { value: trial.right, max: trial.total, "aria-hidden": "true" }),
        ]
      : el(
          "p",
          { class: "quiet" },
          rolls ? `Name a whole ${roll} to see how well it reads.` : `It is waiting for a ${roll}.`,
        ),
    symbols.length + colours.length
      ? el("div", { class: "row" }, el("span", { class: "caption" }, "Yet to see"), symbols, colours)
      : el("p", { class: "good" }, "It has seen every symbol and every colour."),
  );
});

function showExamples(examples) {
  const doubted = examples.filter((example) => example.doubted);
  const aside = doubted.length ? `, ${doubted.length} set aside as looking like another face` : "";
  byId("example-count").textContent = `${examples.length} example${examples.length === 1 ? "" : "s"}${aside}`;
  const kept = new Map([...doubted, ...examples].map((example) => [example.id, example]));
  const known = new Set(listed.map(({ id }) => id));
  // A removed example keeps its place, so that a second tap cannot land on the next one.
  const places = listed.map((example) => kept.get(example.id) ?? { ...example, isRemoved: true });
  listed = byId("review").open ? [...places, ...[...kept.values()].filter(({ id }) => !known.has(id))] : [];
  fill(byId("examples"), listed.map(drawExample));
}

function drawExample({ id, face, corrected, doubted, isRemoved }) {
  const path = api(`examples/${id}`);
  const labelled = (text, request, spoken, more) =>
    button(text, () => change(request), { class: "small", "aria-label": `${spoken} this ${faceName(face)}`, ...more });
  const note = doubted ? el("small", { class: "bad" }, "Set aside") : corrected && el("small", { class: "quiet" }, "From a game");
  return el(
    "div",
    { class: `example ${game}${isRemoved ? " removed" : ""}` },
    el(
      "div",
      { class: "shown" },
      patch(id, "As the camera saw it"),
      drawFace(face, game),
      isRemoved && labelled("Put back", () => put(path, {}), "Put back"),
    ),
    note,
    isRemoved
      ? labelled("Removed", null, "Removed", { disabled: true })
      : labelled("Remove", () => remove(path), "Remove"),
  );
}

function askName() {
  return dialog(`A profile for other ${things}`, (close) => {
    const input = el("input", { required: true, autofocus: true, maxlength: byId("calibration").dataset.longestName });
    const onsubmit = (event) => {
      event.preventDefault();
      close(input.value);
    };
    return el(
      "form",
      { class: "row profile", onsubmit },
      el("label", { class: "field" }, "Name", input),
      el("button", { class: "primary" }, "Create"),
    );
  });
}

byId("take-roll").addEventListener("click", () => change(() => post(api("rolls"))));
byId("review").addEventListener("toggle", () => showExamples(latest?.examples ?? []));
byId("profile").addEventListener("change", ({ target }) => change(() => put(api("profile"), { name: target.value })));

byId("new-profile").addEventListener("click", async () => {
  const name = await askName();
  if (name) change(() => post(api("profiles"), { name }));
});

byId("delete-profile").addEventListener("click", async () => {
  const name = byId("profile").value;
  if (await confirmed(`Delete “${name}” and all its examples?`, "Delete")) {
    change(() => remove(api(`profile?${new URLSearchParams({ name })}`)));
  }
});

onFile(byId("import"), async (file) => {
  await change(() => post(api(`profiles/import?${new URLSearchParams({ file: file.name })}`), file));
  announce(`The profile in use is ${latest.profile}.`);
});

// While taps are refused, a poll must not show the next group as if it could be named.
visit(
  "lesson",
  betweenTaps((progress) => changing || show(progress)),
);

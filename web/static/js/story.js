// The words that History and the recap share about a past game.

/** One of three headlines, unless the game was finished before anything was scored. */
export function outcome({ winner, finished, has_score }, won, tied, unfinished) {
  if (!winner && !finished) return unfinished;
  if (!has_score) return "No round was played";
  return winner ? won : tied;
}

/** Sentences that explain the totals: the scoring, and who came and went. */
export function explanation({ provisional, scoring_text, seat_changes }) {
  const parts = [provisional && "Provisional", scoring_text, ...seat_changes.map(({ text }) => text)];
  return parts.filter(Boolean).map((part) => `${part}.`);
}

"""Fits the card decoder's weights to what the models saw in the corpus's `fit` games.

python -m benchmarks.fit [--jobs 2] [--write]

Each game is decoded with `PRIORS`, and the hypotheses that agree best with the truth are kept in the beam beside their
rivals. Every view gives one example: the features of those hypotheses, and which of them are right. So does every
card that may be in a loser's hand. The weights maximise the probability of the right choices, with a Gaussian prior
about `PRIORS`. That is a conditional random field over the beam, so costs stay minus log-probabilities.
"""

import argparse
import json
from collections import Counter
from collections.abc import Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks import corpus
from benchmarks.corpus import Recording
from benchmarks.loss import Loss
from benchmarks.truth import Truth
from scorekeeper.referee.action_log import ActionLog
from scorekeeper.referee.beam import prune
from scorekeeper.referee.cards import CardExplainer, leftovers
from scorekeeper.referee.cards.belief import Belief, CardHypothesis
from scorekeeper.referee.explainer import Beam, Hypothesis
from scorekeeper.referee.tracker import Tracker
from scorekeeper.referee.weights import FILE, PRIORS, Weights

NAMES = tuple(PRIORS)
LAG = 4  # views for which a wrong hypothesis competes with the right ones
SLACK = 12.0  # wider than the referee's, so that a right hypothesis is found where the weights are still poor
RIVALS = 16  # that are taken from each beam
PRIOR_SPREAD = 0.15  # of a weight, as a share of its prior: the games are rendered, and real ones differ
UNFITTED = ("card_waits", "reach_waits")  # waiting is never wrong, so a fit would make the referee wait for ever
MISLABELLED = 0.002  # the chance that no weights could make an example come out right

Vector = NDArray[np.float64]


class Example(NamedTuple):
    features: Vector  # hypotheses × features
    fixed: Vector  # the part of each one's cost that has no weight
    is_right: NDArray[np.bool_]


def view_examples(recording: Recording) -> list[Example]:
    """`beams[0]` has the right hypotheses, and `beams[n]` those that went wrong n views ago."""
    explainer, tracker, loss = CardExplainer(PRIORS, slack=SLACK), Tracker(), Loss(recording)
    log, found = ActionLog.begin(recording.setup), []
    beams: list[Beam[Belief]] = [[Hypothesis(log, explainer.begin(log), weights=PRIORS, trail=({}, ()))]]
    for seen in recording.views:
        tracker, view = tracker.after(seen)
        extended = [[*map(_summed, explainer.extended(beam, view)[:RIVALS])] if beam else [] for beam in beams]
        if not (losses := {hyp: loss.of(hyp, view.t) for hyp in chain(*extended)}):
            continue
        # A hypothesis that waits for a card or a reach has only put its mistake off.
        decided = [hyp for hyp in losses if not (hyp.belief.waiting_card or hyp.belief.waiting_reaches)] or [*losses]
        least = min(losses[hyp] for hyp in decided)
        right = [hyp for hyp in losses if losses[hyp] <= least]
        if any(hyp not in right for hyp in decided) and min(losses, key=lambda hyp: hyp.score) in decided:
            found.append(_example(decided, right))
        bound = min(hyp.score for hyp in right) + SLACK / 2
        wrong = ([hyp for hyp in hyps if hyp not in right and hyp.score < bound] for hyps in extended[:LAG])
        beams = [prune(right, explainer.merge_key, view.t, 4).beam]
        beams += [prune(hyps, explainer.merge_key, view.t, 2).beam if hyps else [] for hyps in wrong]
    return found


def _example(hyps: list[CardHypothesis], right: list[CardHypothesis]) -> Example:
    features = np.array([_vector(hyp.trail[0]) for hyp in hyps if hyp.trail])
    fixed = np.array([hyp.score for hyp in hyps]) - features @ _vector(PRIORS)
    return Example(features - features[0], fixed - fixed[0], np.array([hyp in right for hyp in hyps]))


def _vector(values: Mapping[str, float]) -> Vector:
    return np.array([values.get(name, 0.0) for name in NAMES], float)


def card_examples(recording: Recording) -> list[Example]:
    """For each card that may be in a loser's hand, the choice between counting it and leaving it out."""
    explainer, tracker, truth = CardExplainer(PRIORS), Tracker(), Truth(recording.setup, recording.truth)
    log, endings = ActionLog.begin(recording.setup), dict[int, CardHypothesis]()
    beam: Beam[Belief] = [Hypothesis(log, explainer.begin(log), weights=PRIORS)]
    for seen in recording.views:
        tracker, view = tracker.after(seen)
        beam = prune(explainer.extended(beam, view) or beam, explainer.merge_key, view.t, explainer.width).beam
        state = truth.states[done := truth.done_by(view.t)]
        if state.scored and beam[0].log.state.out == state.out and state.ledger.played not in truth.unshown_rounds:
            endings[done] = beam[0]
    found = []
    for done, hyp in endings.items():
        held = Counter(face for hand in truth.states[done].hands for face in hand)
        for card in sorted(leftovers.cards(hyp), key=lambda card: card.cost):
            held[card.track.face] -= 1
            features = np.array([_vector(card.features), _vector({})])
            found.append(Example(features, np.zeros(2), np.array([True, False]) ^ (held[card.track.face] < 0)))
    return found


def _summed(hyp: CardHypothesis) -> CardHypothesis:
    """With its trail added up into one set of features."""
    total, trail = dict.fromkeys(NAMES, 0.0), hyp.trail
    while trail:
        features, trail = trail
        for name, value in features.items():
            total[name] += value
    return replace(hyp, trail=(total, ()))


def fitted(all_examples: list[Example], steps: int = 300) -> tuple[Weights, float]:
    """By Adam, from the priors. Also gives the mean of minus the log-probability of the right hypotheses."""
    features, fixed, is_right = (np.concatenate(part) for part in zip(*all_examples, strict=True))
    owner = np.repeat(np.arange(len(all_examples)), [len(example.fixed) for example in all_examples])
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    prior = _vector(PRIORS)
    spread = PRIOR_SPREAD * np.maximum(np.abs(prior), 1.5)
    is_fitted = np.array([name not in UNFITTED for name in NAMES])
    weights, momentum, scale = prior.copy(), np.zeros_like(prior), np.zeros_like(prior)
    for step in range(1, steps + 1):
        costs = features @ weights + fixed
        odds = np.exp(np.minimum.reduceat(costs, starts)[owner] - costs)
        chances = odds / np.add.reduceat(odds, starts)[owner]
        right = np.add.reduceat(chances * is_right, starts)
        pull = chances * (is_right - right[owner]) / (right + MISLABELLED)[owner]
        # A mistake is met in each of the views of its lag, and counts once.
        gradient = pull @ features / LAG + (weights - prior) / spread**2
        momentum, scale = 0.9 * momentum + 0.1 * gradient, 0.99 * scale + 0.01 * gradient**2
        weights -= 0.05 * is_fitted * (1 - step / steps) * momentum / (np.sqrt(scale / (1 - 0.99**step)) + 1e-8)
        weights = np.where(prior > 0, np.maximum(weights, 0), weights)
    return dict(zip(NAMES, weights.round(2).tolist(), strict=True)), float(-np.log(right + MISLABELLED).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--jobs", type=int, default=1, help="games that are decoded at once")
    parser.add_argument("--write", action="store_true", help=f"write {FILE.name}")
    args = parser.parse_args()
    recordings = list(corpus.recordings("dare", "fit"))
    with ProcessPoolExecutor(args.jobs) as pool:
        views, cards = ([*chain(*pool.map(examples, recordings))] for examples in (view_examples, card_examples))
    weights, loss = fitted(views + cards * LAG)
    print(f"{len(views)} views and {len(cards)} cards from {len(recordings)} games, and a loss of {loss:.3f}")
    print(*(f"{name:24}{PRIORS[name]:6.1f}{weights[name]:6.1f}" for name in NAMES), sep="\n")
    if args.write:
        FILE.write_text(json.dumps(weights, indent=2) + "\n")


if __name__ == "__main__":
    main()

"""How well the referee follows the corpus of filmed games: unaided, and with its questions answered truthfully.

python -m benchmarks.referee [--game dare] [--split look] [--misses]
python -m benchmarks.referee --simulated 200 [--noise blackout=0.02] [--family]
"""

import argparse
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, dataclass, replace
from functools import partial
from operator import add

from benchmarks import corpus
from benchmarks.corpus import Recording
from benchmarks.truth import Witness
from scorekeeper.actions import Entry
from scorekeeper.events import Answer, Event, Logged, Question
from scorekeeper.grades import graded
from scorekeeper.house_rules import HouseRules
from scorekeeper.referee import referee_for
from scorekeeper.referee.fitting.truth import Fouls, Truth
from scorekeeper.referee.foul_caller import FoulKey
from scorekeeper.referee.weights import Weights
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.spec import camera_games
from scorekeeper.views import View
from simulator import card_game, dice_game
from simulator.script import Gesture
from simulator.views import LIVELY, USUAL, Noise, views

FAMILY_RULES = (  # `--family` takes these in turn, each with today's deck
    HouseRules(jump_in=True),
    HouseRules(seven_zero=True),
    HouseRules(multiples=True),
    HouseRules(hand_size=5),
    HouseRules(play_on=True),
    HouseRules(scoring="wins"),
    HouseRules(hand_size=4, jump_in=True, seven_zero=True, multiples=True),
)


@dataclass(frozen=True)
class Marks:
    views: int = 0
    seconds: float = 0.0  # that the referee took
    rounds: int = 0
    exact: int = 0
    shown: int = 0  # rounds in which no hand was thrown in face down
    shown_exact: int = 0
    unasked: int = 0  # wrong scores that brought no question
    plays: int = 0  # the truth's or the referee's, whichever are more
    followed: int = 0
    planted: int = 0
    caught: int = 0  # called, with the right player and kind, and never withdrawn
    raised: int = 0  # called or asked about
    false: int = 0  # calls that were shown at any time, and were wrong
    confident: int = 0  # fouls that were given a probability of 90% or more, called or not
    confident_real: int = 0
    questions: int = 0

    def __add__(self, other: "Marks") -> "Marks":
        return Marks(*map(add, astuple(self), astuple(other)))


def simulated(game: str, seed: int, rounds: int = 1, *, noise: Noise = LIVELY, family: bool = False) -> Recording:
    """A bot game as views with made-up noise. It needs no filming, and so can have ten players, or blackouts."""
    setup = corpus.table_for(game, seed)
    setup = replace(setup, house=FAMILY_RULES[seed % len(FAMILY_RULES)]) if family else setup
    if setup.spec.piece == "card":
        extra = card_game.TODAYS_WILDS * 2 * family  # twice the usual number, so that most rounds have one
        script = card_game.play(setup, seed, rounds=rounds, fouls=corpus.FOULS, mess=1.0, extra_cards=extra)
    else:
        script = dice_game.play(setup, seed, rounds=rounds, fouls=corpus.FOULS)
    begun: list[Gesture] = []
    truth: list[Entry] = []
    seen: list[View] = []
    for view in views(game, (begun.append(it) or it for it in script), seed, noise, setup.seats):
        truth += [Entry(action, view.t) for gesture in begun for action in gesture.actions]
        seen.append(view)
        begun.clear()
    truth += [Entry(action, seen[-1].t) for gesture in begun for action in gesture.actions]
    return Recording(f"{game}-{seed}", setup, tuple(truth), tuple(seen))


def refereed(recording: Recording, *, aided: bool = False, weights: Weights | None = None) -> tuple[ScoreSheet, Marks]:
    truth, sheet = Witness(recording.setup, recording.truth), ScoreSheet.of(recording.setup)
    referee, false, asked = referee_for(recording.setup, weights=weights), Fouls(), list[Question]()
    queried: set[int] = set()
    confident: dict[FoulKey, bool] = {}

    def follow(events: list[Event], t: float) -> None:
        nonlocal sheet, false
        for event in events:
            if isinstance(event, Logged):
                sheet = sheet.rewritten(event.start, event.entries)
                false |= _called(sheet) - truth.fouls_begun(t)
        for key in (key for key, odds in referee.odds.items() if odds.probability >= 0.9 and key not in confident):
            confident[key] = (key[1], key[0]) in truth.fouls_begun(t) - truth.fouls((key[2] or t) - 20)
        for question in (event for event in events if isinstance(event, Question)):
            asked.append(question)
            if question.kind in ("points", "winner"):  # these name their round, and may come once the next is on
                queried.add(int(question.id.split("-")[1]) - 1)
            elif question.kind == "out" or sheet.state.out:
                queried.add(sheet.state.ledger.played - (not sheet.state.opened and bool(sheet.state.rounds)))
            if aided:
                follow(referee.hear(Answer(question.id, truth.answer(question, sheet.log, sheet.state))), t)

    started = time.process_time()
    for view in recording.views:
        follow(referee.see(view), view.t)
    follow(referee.finish(), recording.views[-1].t)
    effort = Marks(len(recording.views), time.process_time() - started, false=false.total(), questions=len(asked))
    effort += Marks(confident=len(confident), confident_real=sum(confident.values()))
    return sheet, effort + _for_plays(truth, sheet) + _for_scores(truth, sheet, queried) + _for_fouls(
        truth, sheet, asked
    )


def _for_plays(truth: Truth, sheet: ScoreSheet) -> Marks:
    grade = graded(ScoreSheet.of(truth.setup, truth.entries), sheet)
    return Marks(plays=grade.plays, followed=grade.followed)


def _for_scores(truth: Truth, sheet: ScoreSheet, queried: set[int]) -> Marks:
    marks = Marks()
    for index, result in enumerate(truth.states[-1].rounds):
        exact, shown = sheet.state.rounds[index : index + 1] == (result,), index not in truth.unshown_rounds
        unasked = not exact and index not in queried
        marks += Marks(rounds=1, exact=exact, shown=shown, shown_exact=shown and exact, unasked=unasked)
    return marks


def _for_fouls(truth: Truth, sheet: ScoreSheet, asked: list[Question]) -> Marks:
    planted, called = truth.fouls(), _called(sheet)
    suspected = Counter((it.player or "", it.choices[-1].value) for it in asked if it.kind == "foul")
    suspected += Counter((it.player or "", "wrong-draw") for it in asked if it.kind == "draw")
    caught, raised = (planted & called).total(), (planted & (called + suspected)).total()
    return Marks(planted=planted.total(), caught=caught, raised=raised)


def _called(sheet: ScoreSheet) -> Fouls:
    return Counter((foul.player, foul.kind) for _, foul in sheet.fouls)


def marked(recording: Recording, *, with_aided: bool) -> tuple[Marks, Marks]:
    _, unaided = refereed(recording)
    return unaided, refereed(recording, aided=True)[1] if with_aided and unaided.questions else unaided


def summary(marks: Marks) -> str:
    rows = (
        f"{marks.exact} of {marks.rounds} rounds scored exactly",
        f"{marks.shown_exact} of the {marks.shown} in which no hand was thrown in face down",
        f"{marks.unasked} wrong scores with no question",
        f"{marks.followed} of {marks.plays} plays followed ({marks.followed / marks.plays:.1%})",
        f"{marks.caught} of {marks.planted} planted fouls called, and {marks.raised} called or asked about",
        f"{marks.false} false calls",
        f"{marks.confident_real} real of the {marks.confident} fouls that were given 90% or more",
        f"{marks.questions} questions ({25 * marks.questions / marks.plays:.2f} in 25 plays)",
        f"{1000 * marks.seconds / marks.views:.1f} ms for each of {marks.views} views",
    )
    return "\n".join(f"  {row}" for row in rows)


def _misses(marks: Marks) -> str:
    misses = {"inexact": marks.shown - marks.shown_exact, "unasked": marks.unasked, "false": marks.false}
    misses |= {"uncalled": marks.planted - marks.caught, "plays lost": marks.plays - marks.followed}
    return ", ".join(f"{count} {name}" for name, count in misses.items() if count)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=camera_games(), default="dare")
    parser.add_argument("--split", choices=corpus.SPLITS, default="look")
    parser.add_argument("--simulated", type=int, metavar="GAMES", help="simulated views, in place of the corpus")
    parser.add_argument("--seed", type=int, default=0, help="of the first simulated game")
    parser.add_argument("--polite", action="store_true", help="simulated views in which only the reader errs")
    parser.add_argument("--noise", nargs="+", default=[], metavar="NAME=RATE", help="see simulator/views.py")
    parser.add_argument("--family", action="store_true", help="simulated, with the family rules and the newer wilds")
    parser.add_argument("--aided", action="store_true", help="also with every question answered")
    parser.add_argument("--jobs", type=int, default=1, help="games that run at once")
    parser.add_argument("--misses", action="store_true", help="list each game with a mistake")
    args = parser.parse_args()
    if args.misses and args.split == "held-out":
        parser.error("nobody reads the mistakes of the held-out games, or they would no longer be held out")
    if args.simulated:
        rates = {name: float(rate) for name, rate in (pair.split("=") for pair in args.noise)}
        noise, seeds = replace(USUAL if args.polite else LIVELY, **rates), range(args.seed, args.seed + args.simulated)
        recordings = [simulated(args.game, seed, noise=noise, family=args.family) for seed in seeds]
    else:
        recordings = list(corpus.recordings(args.game, args.split))
    unaided, aided = Marks(), Marks()
    with ProcessPoolExecutor(args.jobs) as pool:
        results = pool.map(partial(marked, with_aided=args.aided), recordings)
        for recording, (alone, helped) in zip(recordings, results, strict=True):
            unaided, aided = unaided + alone, aided + helped
            if args.misses and (misses := _misses(alone)):
                print(f"{recording.name}: {misses}")
    print(f"Unaided\n{summary(unaided)}", *[f"With every question answered\n{summary(aided)}"] * args.aided, sep="\n")


if __name__ == "__main__":
    main()

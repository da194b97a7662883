"""How well the referee follows messy bot games: unaided, and beside that with its questions answered truthfully.

python benchmarks/referee.py [--game dare] [--games 1000] [--noise blackout=0.02] [--pixels] [--family] [--misses]
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1]))  # so that this file runs as a script and imports as a module

from benchmarks.truth import Fouls, Truth
from scorekeeper import seats
from scorekeeper.actions import Entry, Play
from scorekeeper.events import Answer, Event, Logged, Question
from scorekeeper.faces import GameKind
from scorekeeper.house_rules import HouseRules
from scorekeeper.referee import referee_for
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.setup import Setup
from scorekeeper.views import View
from simulator import card_game, dice_game
from simulator.script import Gesture
from simulator.views import LIVELY, USUAL, Noise, views

FOULS = 0.03  # of the turns
NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
FILMED_PLAYERS = 5  # more would not fit round the rendered table with their arms on it
FAMILY_RULES = (  # `--family` takes these in turn, each with today's deck
    HouseRules(jump_in=True),
    HouseRules(seven_zero=True),
    HouseRules(multiples=True),
    HouseRules(hand_size=5),
    HouseRules(scoring="wins"),
    HouseRules(hand_size=4, jump_in=True, seven_zero=True, multiples=True),
)


def table_for(game: GameKind, seed: int, most_players: int = len(NAMES)) -> Setup:
    """Every seating, and now and then a house rule."""
    random = Random(seed)
    if game == "dare":
        count = random.randint(2, most_players)
        house = HouseRules(
            rules=random.choice(("standard", "standard", "boxed")),
            stacking=random.random() < 0.15,
            draw_until_playable=random.random() < 0.1,
        )
        return Setup(game, NAMES[:count], seats.spread(count), house)
    house = HouseRules(
        draw_end=random.choice(("back",) * 6 + ("front", "mixed")),
        must_play=random.random() < 0.15,
        last_die_draws=random.random() < 0.85,
    )
    return Setup(game, NAMES[:2], random.choice(dice_game.SEATINGS), house)


def script_for(setup: Setup, seed: int, rounds: int, *, family: bool = False) -> list[Gesture]:
    if setup.game == "dare":
        extra = card_game.TODAYS_WILDS * 2 * family  # twice the usual number, so that most rounds have one
        return list(card_game.play(setup, seed, rounds=rounds, fouls=FOULS, mess=1.0, extra_cards=extra))
    return list(dice_game.play(setup, seed, rounds=rounds, fouls=FOULS))


def recorded(
    game: GameKind, seed: int, rounds: int = 1, *, noise: Noise = LIVELY, pixels: bool = False, family: bool = False
) -> tuple[Truth, list[View]]:
    setup = table_for(game, seed, FILMED_PLAYERS if pixels else len(NAMES))
    if family:
        setup = replace(setup, house=FAMILY_RULES[seed % len(FAMILY_RULES)])
    truth = Truth(setup, script_for(setup, seed, rounds, family=family))
    if pixels:
        from benchmarks.filming import filmed  # OpenCV and the models load only for this mode

        return truth, truth.timed(filmed(setup, truth.script, truth.gestures(), seed))
    return truth, truth.timed(views(game, truth.gestures(), seed, noise, setup.seats))


def refereed(truth: Truth, seen: Sequence[View], *, aided: bool) -> tuple[ScoreSheet, Counter[str]]:
    """A call counts as false if it was ever shown, and as caught only if it stayed."""
    referee, sheet = referee_for(truth.setup), ScoreSheet.of(truth.setup)
    tally: Counter[str] = Counter(games=1, views=len(seen))
    false, queried = Fouls(), set()

    def follow(events: list[Event], t: float) -> None:
        nonlocal sheet, false
        for event in events:
            if isinstance(event, Logged):
                sheet = sheet.rewritten(event.start, event.entries)
                false |= _called(sheet) - truth.fouls(t)
        for question in (event for event in events if isinstance(event, Question)):
            tally.update(("questions", f"questions {question.kind}"))
            if question.kind in ("points", "winner"):  # these name their round, and may come once the next is on
                queried.add(int(question.id.split("-")[1]) - 1)
            elif question.kind == "out" or sheet.state.out:
                queried.add(sheet.state.ledger.played - (not sheet.state.opened and bool(sheet.state.rounds)))
            if aided:
                follow(referee.hear(Answer(question.id, truth.answer(question, sheet.log, sheet.state))), t)

    for view in seen:
        started = time.process_time_ns()
        events = referee.see(view)
        tally["nanoseconds"] += time.process_time_ns() - started
        follow(events, view.t)
    follow(referee.finish(), seen[-1].t)
    tally.update(_marks(truth, sheet, queried), false=false.total())
    return sheet, tally


def _marks(truth: Truth, sheet: ScoreSheet, queried: set[int]) -> Counter[str]:
    ours, theirs = _plays(sheet), _plays(ScoreSheet.of(truth.setup, map(Entry, truth.actions)))
    matches = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    marks = Counter(plays=len(theirs), either=max(len(ours), len(theirs)), followed=sum(run.size for run in matches))
    for index, result in enumerate(truth.states[-1].rounds):
        exact, shown = sheet.state.rounds[index : index + 1] == (result,), index not in truth.unshown_rounds
        marks.update(rounds=1, exact=int(exact), shown=int(shown), shown_exact=int(shown and exact))
        marks["asked" if index in queried else "unasked"] += not exact
    for name, fouls in (("planted", truth.fouls()), ("caught", truth.fouls() & _called(sheet))):
        marks.update(key for _, kind in fouls.elements() for key in (name, f"{name} {kind}"))
    return marks


def _called(sheet: ScoreSheet) -> Fouls:
    return Counter((foul.player, foul.kind) for _, foul in sheet.fouls)


def _plays(sheet: ScoreSheet) -> list[object]:
    undone = sheet.undone()
    actions = (entry.action for index, entry in enumerate(sheet.log) if index not in undone)
    return [(action.player, action.face) for action in actions if isinstance(action, Play)]


def referee_game(
    game: GameKind, seed: int, rounds: int = 1, *, noise: Noise = LIVELY, pixels: bool = False, family: bool = False
) -> tuple[Counter[str], Counter[str]]:
    """The marks of one game, unaided and aided."""
    truth, seen = recorded(game, seed, rounds, noise=noise, pixels=pixels, family=family)
    _, unaided = refereed(truth, seen, aided=False)
    return unaided, refereed(truth, seen, aided=True)[1] if unaided["questions"] else unaided


def summary(unaided: Counter[str], aided: Counter[str]) -> str:
    def row(label: str, part: str, whole: str = "", per: int = 0) -> str:
        shares = (tally[part] / max(1, tally[whole]) for tally in (unaided, aided))
        cells = [f"{share * per:.2f}" if per else f"{share:.1%}" if whole else f"{share:.0f}" for share in shares]
        return f"{label:<48}{cells[0]:>8}{cells[1]:>8}"

    kinds = sorted(key.removeprefix("planted ") for key in unaided if key.startswith("planted "))
    tossed = unaided["shown"] < unaided["rounds"]
    rows = (
        "{games} games, {rounds} rounds, {plays} plays, {views} views".format_map(unaided),
        f"{'':<48}{'unaided':>8}{'aided':>8}",
        row("rounds scored exactly", "exact", "rounds"),
        *[row(f"  of the {unaided['shown']} with no hand thrown in face down", "shown_exact", "shown")] * tossed,
        row("wrong scores, with a question", "asked"),
        row("wrong scores, with none", "unasked"),
        row("plays followed", "followed", "either"),
        row(f"planted fouls called, of {unaided['planted']}", "caught", "planted"),
        *(row(f"  {kind}, of {unaided[f'planted {kind}']}", f"caught {kind}", f"planted {kind}") for kind in kinds),
        row("false calls in 1,000 plays", "false", "plays", 1000),
        row("questions in 25 plays", "questions", "plays", 25),
        f"the referee takes {unaided['nanoseconds'] / unaided['views'] / 1e6:.1f} ms a view",
    )
    return "\n".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=("dice", "dare"), default="dice")
    parser.add_argument("--games", type=int, help="1,000, or 30 from pixels")
    parser.add_argument("--rounds", type=int, default=1, help="in each game")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--polite", action="store_true", help="views of an empty table, where only the reader errs")
    parser.add_argument("--noise", nargs="+", default=[], metavar="NAME=RATE", help="see simulator/views.py")
    parser.add_argument("--pixels", action="store_true", help="film each game, and read it with the models")
    parser.add_argument("--family", action="store_true", help="cards, with the family rules and the newer wilds")
    parser.add_argument("--jobs", type=int, default=1, help="games that run at once")
    parser.add_argument("--misses", action="store_true", help="list each game with a mistake")
    args = parser.parse_args()
    rates = {name: float(rate) for name, rate in (pair.split("=") for pair in args.noise)}
    noise = replace(USUAL if args.polite else LIVELY, **rates)
    play = partial(
        referee_game,
        "dare" if args.family else args.game,
        rounds=args.rounds,
        noise=noise,
        pixels=args.pixels,
        family=args.family,
    )
    seeds = range(args.seed, args.seed + (args.games or (30 if args.pixels else 1000)))
    unaided, aided = Counter[str](), Counter[str]()
    with ProcessPoolExecutor(args.jobs) as pool:
        for seed, (alone, helped) in zip(seeds, pool.map(play, seeds), strict=True):
            unaided, aided = unaided + alone, aided + helped
            misses = {"inexact": alone["shown"] - alone["shown_exact"], "unasked": alone["unasked"]}
            misses |= {"false": alone["false"], "uncalled": alone["planted"] - alone["caught"]}
            misses |= {"plays lost": alone["either"] - alone["followed"]}
            if args.misses and any(misses.values()):
                print(f"seed {seed}:", ", ".join(f"{count} {name}" for name, count in misses.items() if count))
    print(summary(unaided, aided))


if __name__ == "__main__":
    main()

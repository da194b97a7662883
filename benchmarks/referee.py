"""How well the referee follows messy bot games, with its questions answered truthfully.

python benchmarks/referee.py [--game dare] [--games 1000] [--pixels] [--misses]
"""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from random import Random

from scorekeeper import seats
from scorekeeper.actions import Action, Entry, Play, TakeBack
from scorekeeper.events import Answer, Event, Logged, Question
from scorekeeper.faces import FACES, Face, GameKind
from scorekeeper.referee import referee_for
from scorekeeper.rules import State, begin, step
from scorekeeper.setup import HouseRules, Setup
from scorekeeper.views import View
from simulator import card_game, dice_game
from simulator.card_game.table import PILE_DEPTH
from simulator.script import Gesture
from simulator.views import views

FOULS = 0.03  # of the turns
NAMES = ("Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo")
UNCOUNTABLE = ("wrong-draw", "wrong-count")  # a camera cannot count the cards in one reach

Charges = Counter[tuple[str, str]]  # by player and kind


def table_for(game: GameKind, seed: int) -> Setup:
    """Every seating, and now and then a house rule."""
    random = Random(seed)
    if game == "dare":
        count = random.randint(2, len(NAMES))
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


def script_for(setup: Setup, seed: int, rounds: int) -> list[Gesture]:
    if setup.game == "dare":
        return list(card_game.play(setup, seed, rounds=rounds, fouls=FOULS, mess=1.0))
    return list(dice_game.play(setup, seed, rounds=rounds, fouls=FOULS))


def filmed(game: GameKind, gestures: Iterator[Gesture], seed: int) -> Iterator[View]:
    from simulator.film import film  # OpenCV and the models load only for this mode
    from vision.eye import Eye
    from vision.types import Frame
    from vision.watch import watch

    return watch((Frame(*shot) for shot in film(game, gestures, seed=seed)), Eye(game))


class Truth:
    """What the bots did, and a person who saw it all."""

    def __init__(self, setup: Setup, script: list[Gesture]) -> None:
        self._script, self._taken = script, 0
        self._actions = [action for gesture in script for action in gesture.actions]
        self._done_by: dict[float, int] = {}  # how many actions each view came after
        self._offered: dict[int, set[Face]] = {}  # every face that any view offered, by the same count
        self.states, self.fouls = [begin(setup)], []
        for action in self._actions:
            state, foul = step(self.states[-1], action)
            self.states.append(state)
            self.fouls.append(foul)
        self.plays = sum(isinstance(action, Play) for action in self._actions)

    @property
    def charges(self) -> Charges:
        """The fouls so far, and that of the next action, which a roll in several gestures has already begun."""
        return Counter((foul.player, foul.kind) for foul in self.fouls[: self._taken + 1] if foul)

    def gestures(self) -> Iterator[Gesture]:
        for gesture in self._script:
            self._taken += len(gesture.actions)
            yield gesture

    def note(self, view: View) -> None:
        self._done_by[view.t] = self._taken
        self._offered.setdefault(self._taken, set()).update(face for piece in view.pieces for face in piece.odds)

    @property
    def unseen_card_fouls(self) -> Charges:
        """The fouls that turn on a card which no view showed, even by a corner or as a second guess."""
        fouls = ((index, foul) for index, foul in enumerate(self.fouls) if foul)
        return Counter((foul.player, foul.kind) for index, foul in fouls if self._unseen(index, foul.kind))

    def _unseen(self, index: int, kind: str) -> bool:
        plays = {at: action for at, action in enumerate(self._actions) if isinstance(action, Play)}
        if kind not in ("no-match", "out-of-turn") or index not in plays:
            return False

        def taken_back(at: int) -> bool:
            return isinstance(self._actions[at + 1], TakeBack)

        def shown(at: int) -> bool:
            later = [other for other in plays if other > at][0 if taken_back(at) else PILE_DEPTH :]
            gone = min(later, default=len(self._actions))
            return any(plays[at].face in self._offered.get(done, ()) for done in range(at + 1, gone + 1))

        def excuses(at: int, face: Face) -> bool:
            state = self.states[at]
            for action in (replace(plays[at], face=face, colour=None), *self._actions[at + 1 : index + 1]):
                state, foul = step(state, action)
                if foul:
                    return False
            return True

        if not shown(index) and (kind == "no-match" or taken_back(index)):
            return True
        under = max((at for at in plays if at < index), default=None)
        return under is not None and not shown(under) and any(excuses(under, face) for face in FACES["dare"])

    def answer(self, question: Question, log: list[Entry], believed: State) -> str:
        done = self._done_by.get(question.t, self._taken)
        player = question.player or ""
        if question.kind == "points":
            return str(self._last_scored().leftover(player))
        if question.kind == "out":
            return "yes" if self.states[done].out == player else "no"
        if question.kind == "draw":
            shirked = any(foul and foul[:2] == (player, "wrong-draw") for foul in self.fouls[max(0, done - 4) : done])
            return "no" if shirked else "yes"
        offered = [choice.value for choice in question.choices]
        if question.kind == "foul":
            fouled = any(foul and foul[:2] == (player, offered[-1]) for foul in self.fouls[max(0, done - 4) : done])
            return offered[-1] if fouled else offered[0]
        if play := self._play_asked_about(question, log, self._actions[:done]):
            return str(play.face) if question.kind == "face" else play.player if play.player in offered else offered[0]
        if question.kind != "face" or not player:
            return offered[0]
        held = Counter(map(str, self._last_scored().hand(player)))
        unaccounted = held - (Counter(map(str, believed.hand(player))) - Counter(offered[:1]))
        return next((face for face in (*offered, *unaccounted) if face in unaccounted and face != "None"), offered[0])

    def _last_scored(self) -> State:
        """The final state of the round that is ending, or else of the one that ended last."""
        ends = [index for index, state in enumerate(self.states) if state.out]
        end = max((index for index in ends if index <= self._taken), default=ends[0])
        while end + 1 in ends:
            end += 1
        return self.states[end]

    @staticmethod
    def _play_asked_about(question: Question, log: list[Entry], done: list[Action]) -> Play | None:
        logged = [entry.where for entry in log if entry.t == question.t and isinstance(entry.action, Play)]
        plays = [action for action in done if isinstance(action, Play)]
        back = len(logged) - logged.index(question.where) if question.where in logged else 0
        return plays[-back] if 0 < back <= len(plays) else None


@dataclass
class Table:
    """The log as the players were shown it."""

    setup: Setup
    log: list[Entry] = field(default_factory=list)
    states: list[State] = field(default_factory=list)
    charges: list[tuple[str, str] | None] = field(default_factory=list)
    false: Charges = field(default_factory=Charges)  # the calls that were ever shown before the bots had earned them

    @property
    def state(self) -> State:
        return self.states[-1] if self.states else begin(self.setup)

    @property
    def called(self) -> Charges:
        return Counter(filter(None, self.charges))

    def write(self, change: Logged) -> None:
        del self.log[change.start :], self.states[change.start :], self.charges[change.start :]
        for entry in change.entries:
            state, foul = step(self.state, entry.action)
            self.log.append(entry)
            self.states.append(state)
            self.charges.append((foul.player, foul.kind) if foul and not entry.excused else None)


def referee_game(game: GameKind, seed: int, rounds: int = 1, *, pixels: bool = False) -> Counter[str]:
    setup = table_for(game, seed)
    truth, table, referee = Truth(setup, script_for(setup, seed, rounds)), Table(setup), referee_for(setup)
    tally: Counter[str] = Counter(games=1)

    def follow(events: list[Event]) -> None:
        for event in events:
            if isinstance(event, Logged):
                table.write(event)
                table.false |= table.called - truth.charges
            elif isinstance(event, Question):
                tally["questions"] += 1
                follow(referee.hear(Answer(event.id, truth.answer(event, table.log, table.state))))

    for view in (filmed if pixels else views)(game, truth.gestures(), seed):
        truth.note(view)
        started = time.process_time_ns()
        events = referee.see(view)
        tally.update(views=1, nanoseconds=time.process_time_ns() - started)
        follow(events)
    follow(referee.finish())
    return tally + marks(truth, table)


def marks(truth: Truth, table: Table) -> Counter[str]:
    """A call counts as false if it was ever shown, and as caught only if it stayed."""
    planted, false = truth.charges, table.false.copy()
    if table.setup.game == "dare":
        for player in {player for player, kind in planted if kind in UNCOUNTABLE}:
            for kind in UNCOUNTABLE:
                del planted[player, kind], false[player, kind]
    visible = planted - truth.unseen_card_fouls if table.setup.game == "dare" else planted
    played, followed = truth.states[-1].rounds, table.state.rounds
    return Counter(
        rounds=len(played),
        exact=sum(ours == theirs for ours, theirs in zip(played, followed, strict=False)),
        stuck=int(len(followed) < len(played)),
        plays=truth.plays,
        planted=planted.total(),
        caught=(planted & table.called).total(),
        visible=visible.total(),
        visible_caught=(visible & table.called).total(),
        false=false.total(),
    )


def summary(tally: Counter[str]) -> str:
    plays = tally["plays"]
    visible = f"  with cards in view   {tally['visible_caught'] / max(1, tally['visible']):.1%} of {tally['visible']}"
    rows = (
        f"{tally['games']} games, {tally['rounds']} rounds, {plays} plays, {tally['views']} views",
        f"rounds scored exactly  {tally['exact'] / tally['rounds']:.1%}",
        f"planted fouls called   {tally['caught'] / max(1, tally['planted']):.1%} of {tally['planted']}",
        *([visible] if tally["visible"] < tally["planted"] else []),
        f"false calls            {1000 * tally['false'] / plays:.2f} in 1,000 plays ({tally['false']})",
        f"questions              {25 * tally['questions'] / plays:.2f} in 25 plays ({tally['questions']})",
        f"stuck games            {tally['stuck']}",
        f"referee's time         {tally['nanoseconds'] / tally['views'] / 1e6:.1f} ms a view",
    )
    return "\n".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--game", choices=("dice", "dare"), default="dice")
    parser.add_argument("--games", type=int, help="1,000, or 30 from pixels")
    parser.add_argument("--rounds", type=int, default=1, help="in each game")
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument(
        "--pixels", action="store_true", help="film each game, and read it with the gate and the models"
    )
    parser.add_argument("--misses", action="store_true", help="list each game with a mistake")
    args = parser.parse_args()
    total: Counter[str] = Counter()
    for seed in range(args.seed, args.seed + (args.games or (30 if args.pixels else 1000))):
        tally = referee_game(args.game, seed, args.rounds, pixels=args.pixels)
        total += tally
        misses = {"inexact": tally["rounds"] - tally["exact"], "uncalled": tally["planted"] - tally["caught"]}
        misses |= {"false": tally["false"], "stuck": tally["stuck"]}
        if args.misses and any(misses.values()):
            print(f"seed {seed}:", *(f"{count} {name}" for name, count in misses.items() if count))
    print(summary(total))


if __name__ == "__main__":
    main()

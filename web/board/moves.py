"""The taps that make sense now, each as a line of a record. With a camera, only those that it can't see."""

from collections.abc import Iterator
from dataclasses import dataclass

from scorekeeper import actions as a
from scorekeeper.records import write_action
from scorekeeper.records.words import quote
from scorekeeper.rules import State, cards, dice, spoken
from scorekeeper.sheet import Sheet
from web.board.prompt import needs_starter
from web.board.standing import next_to_act
from web.darebook import dared
from web.preset import Mode


@dataclass(frozen=True, slots=True)
class Move:
    label: str
    line: str
    asks_player: bool = False  # the page puts a name before the line
    asks_faces: int = 0  # and this many faces after it
    face: str | None = None  # stands for the label
    primary: bool = False  # the likeliest of them

    @classmethod
    def of(cls, label: str, action: a.Action, face: str | None = None, *, primary: bool = False) -> "Move":
        return cls(label, write_action(action), face=face, primary=primary)

    @classmethod
    def by(cls, player: str | None, label: str, deed: str, faces: int = 0, *, primary: bool = False) -> "Move":
        """For a `player` of None, the page asks who."""
        return cls(label, f"{quote(player)} {deed}" if player else deed, player is None, faces, primary=primary)


def moves(state: State, mode: Mode) -> list[Move]:
    found: list[Move] = []
    if mode == "pad" and not state.out:
        return [Move.of(player, a.AsItLies((), ((player, ()),))) for player in state.setup.players]
    if mode != "camera":
        found += _by_hand(state)
    return [*found, *_challenges(state), *_uno(state)]


def wild_awaiting_colour(sheet: Sheet) -> tuple[int, a.Play] | None:
    """The step that laid the wild face on top, while nobody has named its colour."""
    state, undone = sheet.state, sheet.undone()
    if state.out or state.top is None or state.colour_to_match:
        return None
    for step in reversed(range(len(sheet.log))):
        action = sheet.log[step].action
        if step in undone:
            continue
        if isinstance(action, a.Play):
            return step, action
        if isinstance(action, a.Starter | a.AsItLies) or (isinstance(action, a.Draw) and action.from_front):
            break
    return None


def _by_hand(state: State) -> Iterator[Move]:
    if state.owed:
        yield from _paying(state, state.owed.player)
    elif state.out:
        if state.scored:
            yield Move.of("Next round", a.NewRound(), primary=True)
    elif state.opened:
        yield from _turn(state, next_to_act(state))
    else:
        yield from _setting_up(state)


def _setting_up(state: State) -> Iterator[Move]:
    for player in state.setup.players:
        if player in state.unrolled:
            yield Move.by(player, f"{player} rolls", "rolls", dice.HAND)
    if state.setup.game == "dare" and not state.dealer:
        yield Move.by(None, "Dealer", "deals")
    if needs_starter(state):
        yield Move("Starter", "starter", asks_faces=1)
    elif state.setup.game == "dice" and state.turn is None:
        yield from (Move.of(f"{player} starts", a.Start(player), primary=True) for player in state.setup.players)
    else:
        yield from _turn(state, state.turn)


def _paying(state: State, player: str) -> Iterator[Move]:
    with_dice = state.setup.game == "dice"
    if dared(state):
        return  # the offer of a dare has buttons of its own
    if due := state.draws_due(player):
        yield Move.of(f"Draw {due}", a.Draw(player, due, with_dice and dice.draws_from_front(state, player)))
        if not with_dice and cards.may_stack(state, player, None):
            yield Move.by(player, "Stack", "plays", 1)
    elif dice.take_due(state, player):
        giver = state.after(player)
        for face in dict.fromkeys(state.hand(giver)):
            yield Move.of(f"Take {spoken(face)}", a.Take(player, face, giver), face and str(face))
    else:
        yield Move.by(player, "Re-roll", "rolls", state.size(player))


def _turn(state: State, player: str | None) -> Iterator[Move]:
    with_dice = state.setup.game == "dice"
    hand = state.hand(player) if player else (None,)
    for face in dict.fromkeys(hand):
        if player and face:
            yield Move.of(f"Play {spoken(face)}", a.Play(player, face), str(face))
    if None in hand:
        yield Move.by(player, "Play", "plays", 1, primary=True)
    if player and not state.may_begin(player):
        house = state.setup.house
        if house.draw_until_playable:
            yield Move.of("Draw", a.Draw(player))
        if not house.draw_until_playable or house.rules == "boxed":
            yield Move.of("Pass", a.Pass(player))
    elif with_dice and len(state.line) == 1:
        yield Move.by(player, "Re-roll", "rolls", len(hand) if player else dice.HAND)
    else:
        from_front = with_dice and state.setup.house.draw_end != "back"
        yield Move.by(player, "Draw", "draws 1 from front" if from_front else "draws 1")


def _challenges(state: State) -> Iterator[Move]:
    if state.owed and cards.may_challenge(state, state.owed.player):
        yield Move.of("Challenge won", a.Challenge(state.owed.player, upheld=True))
        yield Move.of("Challenge lost", a.Challenge(state.owed.player, upheld=False))


def _uno(state: State) -> Iterator[Move]:
    players = state.setup.players
    for player in players:
        about_to = player == next_to_act(state) and state.size(player) == 2 and not state.owed
        if player in state.exposed or (about_to and player not in state.called):
            yield Move.of(f"UNO! {player}", a.CallUno(player), primary=True)
        if player in state.exposed:
            catcher = state.after(player) if len(players) == 2 else None
            yield Move.by(catcher, f"Catch {player}", f"catches {quote(player)}")

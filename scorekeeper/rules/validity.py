"""Whether an action can belong to a game at all. One that can't is a mistake in the input, and no foul."""

from scorekeeper import actions as a
from scorekeeper.errors import UnorefError
from scorekeeper.house_rules import LARGEST_NUMBER
from scorekeeper.rules.fouls import spoken
from scorekeeper.setup import Setup

LONGEST_NOTE = 200

# The actions that only some games have, and what a refusal calls them.
_OPTIONAL: dict[type, str] = {
    a.Deal: "dealing",
    a.DoDare: "dares",
    a.FailDare: "dares",
    a.Challenge: "challenges",
    a.Swap: "swapping of hands",
    a.Gets: "smaller hands",
    a.Leave: "coming and going",
    a.Join: "coming and going",
    a.Start: "roll-off",
    a.Roll: "rolls",
    a.Take: "taking from a hand",
    a.Turn: "dice to turn",
}


def faces_in(action: a.Action) -> a.Faces:
    """Every face that `action` names, in the order in which a record writes them."""
    match action:
        case a.Starter(face) | a.Play(_, face) | a.Take(_, face):
            return (face,)
        case a.Roll(_, faces) | a.Show(_, faces):
            return faces
        case a.Turn(_, before, after):
            return (before, after)
        case a.AsItLies(line, hands):
            return (*line, *(face for _, hand in hands for face in hand))
        case a.OwnAction() if hasattr(action, "face"):
            return (action.face,)
    return ()


def check_action(setup: Setup, action: a.Action) -> None:
    """Raise an `UnorefError` that says why `action` is impossible in this game, if it is."""
    spec, kind = setup.spec, type(action)
    lacked = f"'{action.verbs[0]}'" if isinstance(action, a.OwnAction) else _OPTIONAL.get(kind)
    if lacked and kind not in spec.actions:
        raise UnorefError(f"{spec.title} has no {lacked}. Check which game this is.")
    named = _players_in(action)
    for player in named:
        if player not in setup.players:
            raise UnorefError(f"'{player}' is not in this game. The players are {', '.join(setup.players)}.")
    if isinstance(action, a.Catch | a.Take | a.Swap | a.Join) and len(set(named)) == 1:
        raise UnorefError(f"{action.player} is named twice. Name another player.")
    faces = faces_in(action)
    for face in faces:
        if face and face not in spec.faces:
            raise UnorefError(f"{spec.title} has no {spoken(face)}. Check the face, and which game this is.")
    if not isinstance(action, a.AsItLies):
        _check_range("The number of faces", len(faces), isinstance(action, a.Roll), spec.most_pieces)
    _check_details(setup, action)


def _players_in(action: a.Action) -> tuple[str, ...]:
    match action:
        case a.Catch(player, other) | a.Take(player, _, other) | a.Swap(player, other) | a.Join(player, other):
            return (player, other)
        case a.AsItLies(_, hands, turn):
            return (*(player for player, _ in hands), *([turn] if turn else []))
    return (action.player,) if hasattr(action, "player") else ()


def _check_details(setup: Setup, action: a.Action) -> None:
    most = setup.spec.most_pieces
    match action:
        case a.Play(_, face, colour) | a.Starter(face, colour) if colour and not (
            colour in setup.spec.colour_names and face and face.is_wild
        ):
            raise UnorefError(f"{spoken(face)} cannot name the colour {colour}. Only a wild face names a colour.")
        case a.Play(at_back=True) | a.Draw(from_front=True) if setup.spec.piece == "card":
            raise UnorefError("A pile of cards has no front or back. Leave that out.")
        case a.Draw(_, count):
            _check_range("A draw", count, 1, most)
        case a.OwnAction() if hasattr(action, "count"):
            _check_range("The number", action.count, 0, most)
        case a.Gets(_, count):
            _check_range("A hand", count, 1, most)
        case a.DoDare(_, number) | a.FailDare(_, number) if number is not None:
            _check_range("A dare's number", number, 0, LARGEST_NUMBER)
        case a.Count(_, points):
            _check_range("A hand's points", points, 0, LARGEST_NUMBER)
        case a.Adjust(_, points, note):
            _check_range("An adjustment", points, -LARGEST_NUMBER, LARGEST_NUMBER)
            _check_range("The length of a note", len(note), 0, LONGEST_NOTE)
        case a.AsItLies(line, hands):
            _check_range("The number of faces", max(map(len, (line, *dict(hands).values()))), 0, most)


def _check_range(what: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise UnorefError(f"{what} cannot be {number}. Use {least:d} to {most}.")

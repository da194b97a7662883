"""An action in words for people."""

from scorekeeper import actions as a
from scorekeeper.rules import spoken
from scorekeeper.rules.validity import faces_in
from scorekeeper.spec import known_symbol


def described(action: a.Action) -> str:
    """Such as "Ann plays Red 5"."""
    return f"{lead_in(action)} {', '.join(map(spoken, faces_in(action)))}".strip()


def lead_in(action: a.Action) -> str:
    """The words that come before the faces."""
    match action:
        case a.NewRound():
            return "A new round"
        case a.Finish():
            return "The game is finished"
        case a.Starter():
            return "The starter is"
        case a.AsItLies((), ((player, ()),)):
            return f"{player} goes out"
        case a.AsItLies():
            return "The table is taken as it lies"
        case a.OwnAction():
            return f"{getattr(action, 'player', '')} {action.words} {getattr(action, 'count', '')}".strip()
    return f"{action.player} {_deed(action)}"


def _deed(action: a.Action) -> str:
    match action:
        case a.Play(_, face, colour) if colour and face and known_symbol(face.symbol).next_names_colour:
            return f"plays for {colour}"
        case a.Play(_, _, colour, at_back):
            return (f"names {colour} and plays" if colour else "plays") + " at the back" * at_back
        case a.Draw(_, count, from_front):
            return f"draws {count}" + " from the front" * from_front
        case a.Catch(_, caught):
            return f"catches {caught}"
        case a.Take(_, _, giver):
            return f"takes from {giver}"
        case a.Swap(_, other):
            return f"swaps hands with {other}"
        case a.Gets(_, count):
            return f"is dealt {count}"
        case a.Join(_, neighbour):
            return f"joins after {neighbour}"
        case a.Challenge(_, upheld):
            return "wins a challenge" if upheld else "loses a challenge"
        case a.Count(_, points):
            return f"is left with {points} point{'s' * (points != 1)}"
        case a.Adjust(_, points, note):
            return f"gets {points:+}" + (f": {note}" if note else "")
    return _VERBS[type(action)]


_VERBS: dict[type, str] = {
    a.Start: "starts",
    a.Deal: "deals",
    a.Roll: "rolls",
    a.Pass: "passes",
    a.CallUno: "calls UNO",
    a.Turn: "turns a die",
    a.DoDare: "takes the dare",
    a.FailDare: "fails the dare",
    a.Leave: "leaves",
    a.Show: "shows",
    a.TakeBack: "takes it back",
}

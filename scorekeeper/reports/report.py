"""A game as the JSON object that `score`, `check` and `/api/game` give, and the same for people."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from scorekeeper.actions import CallUno, Entry, Play
from scorekeeper.calls import UNO
from scorekeeper.events import Question
from scorekeeper.reports import story
from scorekeeper.rules import Foul
from scorekeeper.rules.score_sheet import ScoreSheet

Json = dict[str, Any]


def report(sheet: ScoreSheet, source: str, questions: Iterable[Question] = ()) -> Json:
    state, undone = sheet.state, sheet.undone()
    return {
        "source": source,
        "game": sheet.setup.game,
        "players": list(sheet.setup.players),
        "plays": [
            _play(entry.action, entry)
            for index, entry in enumerate(sheet.log)
            if isinstance(entry.action, Play) and index not in undone
        ],
        "fouls": [_foul(sheet, foul, index, index in undone) for index, foul in counted_fouls(sheet)],
        "rounds": [{"winner": result.winner, "points": result.points} for result in state.rounds],
        "totals": state.totals,
        "winner": state.winner,
        "questions": [_question(question) for question in questions],
        "calls": list(_calls(sheet)),
        "title": sheet.title,
        "seat_changes": story.seat_changes(sheet),
    }


def counted_fouls(sheet: ScoreSheet) -> list[tuple[int, Foul]]:
    """The table shows a gentle player's slips as an "Oops", and they are reported nowhere."""
    return [(index, foul) for index, foul in sheet.fouls if not sheet.setup.is_gentle(foul.player)]


def result(sheet: ScoreSheet, winner: str | None) -> Json:
    """What the history shows of a game. Each round has the totals as they stood after it."""
    players, state = sheet.setup.players, sheet.state
    fouls = Counter(foul.player for _, foul in counted_fouls(sheet))
    return {
        "rounds": [
            {"winner": last.winner, "points": last.points, "totals": dict(zip(players, totals, strict=True))}
            for last, totals in state.standing.history()
        ],
        "totals": state.totals,
        "fouls": {player: fouls[player] for player in players},
        "winner": winner,
        "finished": winner is not None or state.ledger.stopped,
        **story.outline(sheet),
    }


def for_people(game: Json) -> str:
    """A report as lines of text."""
    lines = [f"{game['source']}: {game['title']}, {_some(game['plays'], 'play')}, {_some(game['fouls'], 'foul')}"]
    for foul in game["fouls"]:
        lines.append(f"  {_when(foul)}{foul['kind']} by {foul['player']}. {foul['message']}")
        lines.append("    It was taken back." if foul["taken_back"] else f"    {foul['rule']} {foul['remedy']}")
    lines += [f"  {_when(question)}{question['text']}" for question in game["questions"]]
    for number, played in enumerate(game["rounds"], start=1):
        lines.append(f"  Round {number}: {played['winner']} went out, for {played['points']}.")
    lines += [f"  {story.seat_change_in_words(change)}." for change in game["seat_changes"]]
    lines.append(f"  Totals: {', '.join(f'{player} {total}' for player, total in game['totals'].items()) or 'none'}.")
    lines.append(f"  {game['winner']} wins." if game["winner"] else "  Nobody has won yet.")
    return "\n".join(lines)


def _play(play: Play, entry: Entry) -> Json:
    return {"player": play.player, "face": str(play.face) if play.face else "?", **_place(entry)}


def _calls(sheet: ScoreSheet) -> Iterator[Json]:
    """Each "UNO" however it came, and each colour that was heard."""
    undone = sheet.undone()
    for index, entry in enumerate(sheet.log):
        action, heard = entry.action, entry.heard
        word = UNO if isinstance(action, CallUno) else heard and getattr(action, "colour", None)
        if word and index not in undone:
            player = getattr(action, "player", None) or sheet.state_at(index + 1).turn
            yield {"player": player, "word": word, **({"t": heard.t} if heard else _place(entry))}


def _foul(sheet: ScoreSheet, foul: Foul, index: int, taken_back: bool) -> Json:
    return {**foul._asdict(), "rule": foul.rule(sheet.setup.spec), "taken_back": taken_back, **_place(sheet.log[index])}


def _question(question: Question) -> Json:
    choices = [choice.value for choice in question.choices]
    return {"text": question.text, "player": question.player, "choices": choices, "t": round(question.t, 2)}


def _place(entry: Entry) -> Json:
    if entry.line is not None:
        return {"line": entry.line}
    return {} if entry.t is None else {"t": round(entry.t, 2)}


def _when(item: Json) -> str:
    if "line" in item:
        return f"Line {item['line']}: "
    return f"{item['t'] // 60:.0f}:{int(item['t'] % 60):02}: " if "t" in item else ""


def _some(items: list[Json], noun: str) -> str:
    return f"{len(items) or 'no'} {noun}{'s' * (len(items) != 1)}"

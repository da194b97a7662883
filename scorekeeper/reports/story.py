"""What explains a game's totals beside its rounds: who came and went, what was corrected, and the scoring."""

from dataclasses import asdict
from typing import Any

from scorekeeper.notes import Notes
from scorekeeper.reports.wording import described
from scorekeeper.rules.score_sheet import ScoreSheet
from scorekeeper.setup import Setup

Json = dict[str, Any]


def outline(sheet: ScoreSheet) -> Json:
    """What is stored beside a game's scores, so that a list of games can explain them without reading any log."""
    return {"title": sheet.title, "finished_early": sheet.state.ledger.stopped, "seat_changes": seat_changes(sheet)}


def told(notes: Notes) -> Json:
    amendments = [{**asdict(amendment), "totals": dict(amendment.totals)} for amendment in notes.amendments]
    return {**asdict(notes), "amendments": amendments, "corrected": notes.is_corrected}


def seat_changes(sheet: ScoreSheet) -> list[Json]:
    """In order, each `player` who `joined` or left, `after` how many rounds, and whether in `mid_round`."""
    return [
        {"player": change.player, "joined": change.joined, "after": change.after, "mid_round": change.mid_round}
        for change in sheet.state.ledger.seat_changes
    ]


def seat_change_in_words(change: Json) -> str:
    """Such as "Ann left after round 2"."""
    after = change["after"]
    when = f"during round {after + 1}" if change["mid_round"] else f"after round {after}" if after else "before round 1"
    return f"{change['player']} {'joined' if change['joined'] else 'left'} {when}"


def at_table(setup: Setup, changes: list[Json], round_number: int, *, at_start: bool = False) -> set[str]:
    """Who was there when that round, from 1, ended or began."""
    present = set(setup.players) - set(setup.late)
    for change in changes:
        if change["after"] + (at_start and change["mid_round"]) < round_number:
            (present.add if change["joined"] else present.discard)(change["player"])
    return present


def corrections(sheet: ScoreSheet) -> list[Json]:
    """Each `step` that a person corrected, with its `round`, and the words for what it `was` and is `now`."""
    return [
        {
            "step": step,
            "round": sheet.state_at(step + 1).ledger.played + 1,
            "was": described(entry.was),
            "now": described(entry.action),
        }
        for step, entry in enumerate(sheet.log)
        if entry.was
    ]


def scoring_in_words(setup: Setup) -> str:
    teams = dict.fromkeys(" and ".join(setup.team(player)) for player in setup.players)
    return _goal(setup) + (f", in pairs: {'; '.join(teams)}" if setup.house.partners else "")


def _goal(setup: Setup) -> str:
    rounds, target = setup.rounds, setup.target
    length = f"after {rounds} round{'s' * (rounds != 1)}" if rounds else ""
    if setup.scoring == "places":
        return f"Playing on for places, {f'best total {length}' if rounds else f'first to {target}'}"
    if setup.scoring == "lowest":
        return f"Lowest total {length or f'when somebody reaches {target}'}"
    if setup.scoring == "wins" and rounds == 1:
        return "One round is the game"
    if setup.scoring == "wins":
        return f"Most wins {length}" if rounds else f"First to {target} win{'s' * (target != 1)}"
    return f"Highest total {length}" if rounds else f"First to {target}"

"""A short text that two games share only if they have the same players, rules and actions."""

import hashlib
import json
from collections.abc import Iterable

from scorekeeper.actions import Entry
from scorekeeper.records import write_action
from scorekeeper.setup import Setup

UNREADABLE = ""  # the digest of a damaged game, which matches no other


def digest(setup: Setup, log: Iterable[Entry]) -> str:
    """Made from the notation of records, which stays the same from release to release."""
    game = (setup.game, setup.players, setup.written_rules, [write_action(entry.action) for entry in log])
    return hashlib.sha256(json.dumps(game, sort_keys=True).encode()).hexdigest()

"""Games name their deck, so they follow it when it is renamed."""

from dataclasses import replace

from scorekeeper.session import Game
from scorekeeper.store import Store
from web.preset import Preset


def follow_rename(store: Store, game: Game, old: str, new: str, *, in_use: bool) -> None:
    """For `game`, which is in play, for those that History can resume, and for the start page."""
    if in_use:
        game.rename_deck(new)
    for listed in store.games():
        if listed.setup.deck == old and not listed.result.get("finished"):
            Game.load(store, listed.id, live=True).rename_deck(new)
    if (preset := Preset.last(store)).deck == old:
        replace(preset, deck=new).save(store)

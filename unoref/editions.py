"""A recording whose game nobody has named is watched as plain UNO, and again if its cards prove to be another's."""

from collections.abc import Iterator

from calibration.which_edition import EditionDetector
from scorekeeper.faces import GameKind
from scorekeeper.setup import Setup
from vision.watch import Snapshot


class OtherEditionError(Exception):
    def __init__(self, game: GameKind) -> None:
        super().__init__(game)
        self.game = game


def of_one_edition(snapshots: Iterator[Snapshot], setup: Setup) -> Iterator[Snapshot]:
    """Raises `OtherEditionError` as soon as they show that the game is not that of `setup`."""
    if setup.spec.piece != "card":
        yield from snapshots
        return
    detector = EditionDetector(setup.game)
    for snapshot in snapshots:
        detector.see(snapshot.image, snapshot.view)
        if detector.game is not setup.spec:
            raise OtherEditionError(detector.game.name)
        yield snapshot
    if detector.likeliest is not setup.spec:
        raise OtherEditionError(detector.likeliest.name)

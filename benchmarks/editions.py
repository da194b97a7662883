"""Whether the edition of each filmed game is known with no game named, and after how many of its plays.

python -m benchmarks.editions [--split held-out]

It watches the corpus's videos as `unoref score` does, up to where that starts again with the edition that it has found.
`benchmarks.referee` gives the figures from there on. A video that is not in `runs/videos` is filmed first.
"""

import argparse
from collections.abc import Iterator

from benchmarks import corpus
from benchmarks.filming import video_of
from calibration.camera.which_game import game_in_video
from calibration.eye import TableEye
from models.specs import OTHER_EDITIONS
from scorekeeper.actions import Play
from scorekeeper.setup import Setup
from unoref.editions import OtherEditionError, of_one_edition
from vision.sources.video import Video
from vision.watch import Snapshot, Watcher


def found_in(recording: corpus.Recording) -> tuple[str, int]:
    """The game, and the plays that had been made by then."""
    seed = int(recording.name.rpartition("-")[2])
    path = video_of(*corpus.bot_game(recording.setup.game, seed), seed)
    game, t = game_in_video(path) or "dice", 0.0

    def snapshots() -> Iterator[Snapshot]:
        nonlocal t
        watcher = Watcher(TableEye(game))
        for snapshot in watcher.follow(Video(path).frames(watcher.wants)):
            t = snapshot.view.t
            yield snapshot

    try:
        for _ in of_one_edition(snapshots(), Setup(game)):
            pass
    except OtherEditionError as found:
        game = found.game
    return game, sum(isinstance(entry.action, Play) and (entry.t or 0) <= t for entry in recording.truth)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--split", choices=corpus.SPLITS, default="look")
    split = parser.parse_args().split
    for edition in OTHER_EDITIONS:
        results = [found_in(recording) for recording in corpus.recordings(edition.name, split)]
        plays = sorted(plays for game, plays in results if game == edition.name)
        print(f"{edition.title}: known in {len(plays)} of {len(results)} games, after {plays} plays")


if __name__ == "__main__":
    main()

"""One recording, in one video file or in several that follow each other."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from vision.photos import UnreadableError
from vision.sources.time_lapse import TimeLapseDetector
from vision.sources.video import Video
from vision.types import Frame


class Recording:
    def __init__(self, paths: Sequence[Path]) -> None:
        self.paths = paths
        self.duration = sum(Video(path).duration for path in paths)  # which refuses a file that cannot be played
        self.starts: list[float] = []  # of each file that `frames` has come to, on the recording's clock
        self.damage: UnreadableError | None = None  # known once the frames have run out
        self._speed = TimeLapseDetector()

    @property
    def is_time_lapse(self) -> bool:
        """Known once the frames have run out."""
        return self._speed.is_time_lapse

    def frames(self, wanted: Callable[[float], bool] = lambda t: True) -> Iterator[Frame]:
        def is_needed(t: float) -> bool:
            return wanted(start + t) or self._speed.wants(start + t)

        start = 0.0
        for path in self.paths:
            video = Video(path)
            self.starts.append(start)
            for pixels, t in video.frames(is_needed):
                frame = Frame(pixels, round(start + t, 3))
                self._speed.see(frame)
                if wanted(start + t):
                    yield frame
            start += video.played
            self.damage = self.damage or video.damage

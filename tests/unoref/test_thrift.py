"""The running table does not do again, or hold on to, what it no longer needs."""

import gc
import weakref
from contextlib import closing

from calibration.live import Calibration
from tests.vision.sources.stand_ins import until, write_video
from tests.vision.tabletop import SquareEye, picture
from unoref.live.pictures import Pictures
from unoref.live.sources import Choice
from unoref.live.table import LiveTable
from vision.motion.grid import WHOLE_PICTURE
from vision.photos import decode_photo
from vision.types import Frame
from vision.watch import Watcher


def test_the_preview_of_a_still_table_is_made_once_and_again_as_soon_as_it_changes(tmp_path):
    with closing(Calibration(tmp_path, "dice")) as calibration:
        pictures, watcher = Pictures(calibration, lambda: None, is_demo=False), Watcher(SquareEye())

        def preview_at(t, places):
            watcher.see(frame := Frame(picture(places), t))
            pictures.take_frame(frame, watcher.latest, WHOLE_PICTURE)
            return pictures.preview(None)[0]

        *_, before, last = (preview_at(n / 2, [(100, 100)]) for n in range(9))
        assert last is before
        assert pictures.latest(64)[0] == 4  # a kept video goes on through the lull
        changed = preview_at(4.2, [(100, 100), (300, 200)])
        assert abs(int(decode_photo(changed)[200, 300, 0]) - int(decode_photo(last)[200, 300, 0])) > 50


def test_a_new_game_frees_the_last_ones_pictures_without_waiting_for_the_garbage_collector(tmp_path):
    video = write_video(tmp_path / "table.avi", [picture([])] * 50)
    gc.disable()
    try:
        with closing(LiveTable(tmp_path, Choice("video", str(video)), "dice")) as table:
            until(table.preview)
            old = [weakref.ref(it) for it in (table._loop, table._loop.source)]
            with table.hold() as game:
                table.start(game.setup, watched=True)
            until(lambda: not any(it() for it in old), 10)
    finally:
        gc.enable()

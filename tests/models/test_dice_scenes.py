import math

import cv2
import numpy as np

from models.training.dice_scenes import scene
from simulator.render.stock import Stock, photos_and_cutouts
from vision.eye import Eye


def test_a_folder_gives_its_photos_and_cut_outs_and_passes_over_the_rest(tmp_path):
    cv2.imwrite(str(tmp_path / "photo.jpg"), np.full((1500, 2400, 3), 90, np.uint8))
    toy = cv2.circle(np.zeros((400, 400, 4), np.uint8), (200, 200), 180, (0, 0, 255, 255), -1)
    cv2.imwrite(str(tmp_path / "toy.png"), toy)
    (tmp_path / "broken.png").write_text("no picture")
    (photo,), ((sprite, mask),) = photos_and_cutouts([tmp_path])
    assert (photo.shape, sprite.shape, mask[0, 0], mask[110, 110]) == ((750, 1200, 3), (220, 220, 3), 0, 1)


def test_labels_lie_on_their_dice_even_in_stretched_scenes():
    rng, eye = np.random.default_rng(10**6), Eye("dice")
    stretched = [drawn for drawn in (scene(rng, Stock()) for _ in range(50)) if drawn.image.shape[:2] != (256, 256)]
    found = []
    for image, labels in stretched:
        pieces = eye.read(cv2.copyMakeBorder(image, 0, 300, 0, 600, cv2.BORDER_CONSTANT))
        marks = [label.mark for label in labels if label.symbol]
        found += [any(math.dist(piece.center, mark.center) < 0.3 * mark.size for piece in pieces) for mark in marks]
    assert len(found) > 20
    assert np.mean(found) > 0.8

"""Lessons for the finder: patches of scenes, and the maps that it should answer with."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.codec import Array
from models.specs import CHANNELS, STRIDE, Spec
from models.training.corpus import Stored
from models.training.fit import Lesson, as_batch
from models.training.networks import Finder
from models.training.practice import Practice
from models.training.scenes import Label, Scene
from simulator.render.paint import log_uniform, pick

PATCH = 112
BATCH = 32
HARD = 0.5
SAMPLES = 300
TOO_LARGE = 1.45  # a piece this far past a level's sizes is the next level's, and must not be found here
CELLS = (np.arange(PATCH // STRIDE, dtype=np.float32) + 0.5) * STRIDE - 0.5


def lesson(finder: Finder, scenes: Sequence[Stored], spec: Spec) -> Lesson:
    practice = Practice(len(scenes), HARD)

    def teach(rng: Generator) -> tuple[Tensor, dict[str, float]]:
        drawn = practice.draw(rng, BATCH)
        patches = [patch(rng, scenes[index].open(), spec) for index in drawn]
        wanted = torch.from_numpy(np.stack([maps(labels, spec) for _, labels in patches]))
        given = finder(as_batch(rng, [image for image, _ in patches])).float().unflatten(1, (-1, CHANNELS))
        practice.note(drawn, _worst_mistakes(given, wanted))
        return _loss(given, wanted)

    return teach


def samples(rng: Generator, scenes: Sequence[Stored], spec: Spec) -> Iterator[Array]:
    """Inputs like those that the shipped finder will get."""
    return (patch(rng, pick(rng, scenes).open(), spec).image[None] for _ in range(SAMPLES))


def choose_zoom(rng: Generator, scene: Scene, spec: Spec) -> float:
    """A scale at which the scene's pieces are mostly of the sizes that one level finds."""
    size = pick(rng, scene.labels).mark.size if scene.labels else 2 * spec.typical_size
    if rng.random() < 0.07:
        return min(spec.sizes[1] * log_uniform(rng, TOO_LARGE, 5) / size, 2.5)
    fill = PATCH / min(scene.image.shape[:2])
    zoom = min(max(log_uniform(rng, *spec.sizes) / size, fill), rng.uniform(0.6, 1))
    return float(np.clip(zoom, spec.sizes[0] / size, spec.sizes[1] / size))


def patch(rng: Generator, scene: Scene, spec: Spec) -> Scene:
    zoom = choose_zoom(rng, scene, spec)
    image = scene.image
    while zoom * scene.image.shape[1] < 0.55 * image.shape[1]:
        image = cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    extent = np.array(scene.image.shape[1::-1]) * zoom
    shift = (PATCH - extent) * rng.random(2)
    if scene.labels and rng.random() < 0.6:
        onto_mark = rng.uniform(0.15, 0.85, 2) * PATCH - np.array(pick(rng, scene.labels).mark.center) * zoom
        shift = np.clip(onto_mark, np.minimum(PATCH - extent, 0), np.maximum(PATCH - extent, 0))
    flip = pick(rng, [1, -1])
    handed = any(kind.symmetry == 1 for kind in spec.kinds)  # a mirror would move a card's index, so turn it instead
    mirror = np.array([flip, flip if handed else 1])
    shift = np.where(mirror < 0, PATCH - shift, shift)
    scale = extent / image.shape[1::-1] * mirror
    matrix = np.c_[np.diag(scale), shift + scale / 2 - 0.5]
    image = cv2.warpAffine(image, matrix, (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE)
    if rng.random() < 0.4:
        image = image[..., rng.permutation(3)]
    labels = []
    for label in scene.labels:
        x, y = (np.array(label.mark.center) + 0.5) * zoom * mirror + shift - 0.5
        angle = label.mark.angle + 90 * (1 - flip) if handed else label.mark.angle * flip
        mark = label.mark._replace(center=(x, y), size=label.mark.size * zoom, angle=angle)
        labels.append(label._replace(mark=mark))
    return Scene(image, labels)


def maps(labels: Sequence[Label], spec: Spec) -> Array:
    """For each kind: the CHANNELS that the finder should give, and then where its score counts."""
    planes = np.zeros((len(spec.kinds), CHANNELS + 1, len(CELLS), len(CELLS)), np.float32)
    planes[:, -1] = 1
    for mark, symbol, _ in labels:
        kind, plane = spec.kinds[mark.kind], planes[mark.kind]
        (x, y), reach = mark.center, mark.size * kind.span
        if mark.size > spec.sizes[1] * TOO_LARGE or not (-reach < x < PATCH + reach and -reach < y < PATCH + reach):
            continue
        dx, dy = np.float32(x) - CELLS, np.float32(y) - CELLS[:, None]
        distance = np.hypot(dx, dy)
        in_range = 0.9 * spec.sizes[0] <= mark.size <= 1.1 * spec.sizes[1]
        if symbol is None or not in_range or not (1 < x < PATCH - 2 and 1 < y < PATCH - 2):
            plane[-1][distance < 0.4 * reach + STRIDE / 2] = 0
            continue
        # Flat on top, so that the nearest cell scores 1 wherever in it the centre falls.
        heat = np.exp(-0.5 * (np.maximum(distance - 0.55 * STRIDE, 0) / (0.075 * reach)) ** 2)
        nearest, turn = heat > np.maximum(plane[0], 0.01), math.radians(mark.angle * kind.symmetry)
        values: tuple[Array | float, ...] = (
            heat,
            dx / STRIDE,
            dy / STRIDE,
            math.log(mark.size / spec.typical_size),
            math.cos(turn),
            math.sin(turn),
        )
        for channel, value in zip(plane, values, strict=False):
            np.copyto(channel, value, where=nearest)
    return planes


def _worst_mistakes(given: Tensor, wanted: Tensor) -> Array:
    """For each patch, the square of the most by which a mark was missed or made up."""
    scores, heat = given[:, :, 0].detach().sigmoid(), wanted[:, :, 0]
    made_up = scores * (heat < 0.02) * wanted[:, :, -1]
    missed = (1 - functional.max_pool2d(scores, 3, 1, 1)) * (heat > 0.99)
    return torch.maximum(made_up, missed).amax((1, 2, 3)).square().numpy()


def _loss(given: Tensor, wanted: Tensor) -> tuple[Tensor, dict[str, float]]:
    logits, heat = given[:, :, 0], wanted[:, :, 0]
    counts = torch.maximum(wanted[:, :, -1], heat)
    surprise = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    hardness = (logits.sigmoid() - heat).abs()  # the many easy cells would drown the few that matter
    score = (surprise * hardness * counts).sum() / (heat.sum() + 20)
    near = heat > 0.3
    errors = (given.movedim(2, -1)[near][:, 1:] - wanted.movedim(2, -1)[near][:, 1:CHANNELS]).abs()
    dx, dy, size, cos, sin = (errors * heat[near][:, None]).sum(0) / (heat[near].sum() + 1)
    loss = 2 * score + 0.4 * (dx + dy) + size + 0.25 * (cos + sin)
    return loss, {"score": score.item(), "offset": dx.item(), "size": size.item(), "angle": cos.item()}

"""Lessons for the reader: crops cut as sloppily as the finder would, and the finder's own false alarms."""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from models.codec import cut, peaks
from models.specs import COLOUR_CLASSES, NOTHING, Mark, Spec
from models.training.corpus import Stored
from models.training.finding import choose_zoom
from models.training.fit import Lesson, as_batch
from models.training.networks import Finder, Reader
from models.training.scenes import Label, Scene
from simulator.render.paint import pick

BATCH = 96
STRANGERS = 100  # classes for symbols that the game doesn't know
NO_ANSWER = -100  # what cross_entropy skips
MOST_ALARMS = 2


def class_count(spec: Spec) -> int:
    return len(spec.symbol_classes) + STRANGERS


def lesson(reader: Reader, finder: Finder, scenes: Sequence[Stored], spec: Spec) -> Lesson:
    known = spec.symbol_classes
    strange = sorted({label.symbol for scene in scenes for label in scene.labels if label.symbol} - set(known))
    classes = {symbol: len(known) + index % STRANGERS for index, symbol in enumerate(strange)}
    classes |= {symbol: index for index, symbol in enumerate(known)}
    alarms: dict[int, list[Label]] = {}
    finder.eval()

    def examples(rng: Generator) -> Iterator[tuple[np.ndarray, int, int]]:
        while True:
            index = int(rng.integers(len(scenes)))
            scene = scenes[index].open()
            if index not in alarms:
                alarms[index] = _false_alarms(rng, finder, scene, spec)
            labels = [label for label in scene.labels if label.symbol] + alarms[index]
            crops = cut(scene.image, [_sloppy(rng, label.mark, spec) for label in labels], spec)
            for crop, (_, symbol, colour) in zip(crops, labels, strict=True):
                if rng.random() < 0.12:  # a symbol is the same in any ink
                    crop, colour = crop[..., rng.permutation(3)], None
                yield crop, classes[symbol or NOTHING], COLOUR_CLASSES.index(colour) if colour else NO_ANSWER

    def teach(rng: Generator) -> tuple[Tensor, dict[str, float]]:
        crops, *answers = zip(*(example for _, example in zip(range(BATCH), examples(rng), strict=False)), strict=True)
        symbols, colours = (torch.tensor(answer) for answer in answers)
        symbol_logits, colour_logits, _ = reader(as_batch(rng, list(crops)))
        loss = functional.cross_entropy(symbol_logits, symbols)
        loss = loss + functional.cross_entropy(colour_logits, colours, reduction="sum") * 0.6 / BATCH
        right = (symbol_logits.argmax(1) == symbols).float()
        return loss, {
            "loss": loss.item(),
            "symbols": right[symbols < len(spec.symbols)].mean().item(),
            "colours": (colour_logits.argmax(1) == colours)[colours >= 0].float().mean().item(),
            "alarms refused": right[symbols == classes[NOTHING]].mean().item(),
            "alarms": (symbols == classes[NOTHING]).float().mean().item(),
        }

    return teach


def _sloppy(rng: Generator, mark: Mark, spec: Spec) -> Mark:
    kind, care = spec.kinds[mark.kind], pick(rng, [0.6, 1.0, 1.7], [4, 4, 1])
    x, y = mark.center + rng.normal(0, 0.04 * care * kind.span * mark.size, 2)
    angle = mark.angle + 360 / kind.symmetry * int(rng.integers(kind.symmetry)) + rng.normal(0, 7 * care)
    if kind.symmetry > 2 and rng.random() < 0.15:  # a well-rounded die hardly shows its angle
        angle = rng.uniform(0, 360)
    return mark._replace(center=(x, y), size=mark.size * math.exp(rng.normal(0, 0.09 * care)), angle=angle)


def _false_alarms(rng: Generator, finder: Finder, scene: Scene, spec: Spec) -> list[Label]:
    height, width = scene.image.shape[:2]
    zoom = min(choose_zoom(rng, scene, spec), 0.8)
    size = [max(round(side * zoom / 16), 2) * 16 for side in (width, height)]
    small = cv2.resize(scene.image, size, interpolation=cv2.INTER_AREA)
    with torch.no_grad():
        maps = finder(torch.from_numpy(small)[None].permute(0, 3, 1, 2).float())[0].contiguous().numpy()

    def is_false(mark: Mark) -> bool:
        truths = [label.mark for label in scene.labels if label.mark.kind == mark.kind]
        span = spec.kinds[mark.kind].span
        return all(
            math.dist(mark.center, truth.center) > 0.58 * span * truth.size or not 0.4 < mark.size / truth.size < 2.2
            for truth in truths
        )

    marks = sorted(
        filter(is_false, peaks(maps, spec, 0.14, (size[0] / width, size[1] / height))), key=lambda mark: -mark.score
    )
    return [Label(mark, NOTHING) for mark in marks[:MOST_ALARMS]]

"""The small network that turns a speech encoder's frames into a score for each keyword, and its lesson."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.codec import Array
from models.training.fit import Lesson, Outcome
from models.training.speech.windows import WINDOW_S, Keyword
from scorekeeper.calls import WORDS

WIDTH = 128
BATCH = 64
HARD = 0.5
MARGIN_S = 0.2  # the synthesisers' times are no better than this
AFTERWARDS_S = 0.18  # must be heard after a word, to know that it has ended
SMOOTHING = 0.01  # keeps the odds from saturating, so that they still rank doubtful words


class Head(nn.Module):
    """Frames × features, to words × half as many frames of logits."""

    def __init__(self, features: int) -> None:
        super().__init__()
        self.narrow = nn.Sequential(
            nn.Dropout1d(0.15), nn.Conv1d(features, WIDTH, 1, bias=False), nn.BatchNorm1d(WIDTH)
        )
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.Conv1d(WIDTH, WIDTH, 3, 1, gap, gap, bias=False), nn.BatchNorm1d(WIDTH), nn.ReLU())
            for gap in (1, 2, 3)
        )
        self.head = nn.Conv1d(WIDTH, len(WORDS), 1)
        nn.init.constant_(self.head.bias, -4)  # nearly every moment has no keyword

    def forward(self, frames: Tensor) -> Tensor:
        hidden = functional.avg_pool1d(functional.relu(self.narrow(frames.transpose(1, 2))), 2)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        return self.head(hidden)


def lesson(head: Head, frames: Array, keywords: Sequence[list[Keyword]]) -> Lesson:
    """A whole word must score highly at some moment of it, and no word may score at any other moment."""
    steps = frames.shape[1] // 2
    t = (np.arange(steps) + 0.5) * WINDOW_S / steps
    whole, near = np.zeros((2, len(frames), len(WORDS), steps), bool)
    for index, said in enumerate(keywords):
        for word, start, end, is_call in said:
            near[index, word] |= (t > start - MARGIN_S) & (t < end + MARGIN_S)
            if is_call and start > 0 and end < WINDOW_S - AFTERWARDS_S:
                whole[index, word] |= (t > start) & (t < end)

    def arrays(rng: Generator, drawn: Array) -> list[Array]:
        return [frames[drawn], whole[drawn], near[drawn]]

    def outcome(batch: Tensor, whole: Tensor, near: Tensor) -> Outcome:
        batch = batch.float()
        logits = head(batch + 0.4 * batch.std((0, 1)) * torch.randn_like(batch[:8]).repeat(len(batch) // 8, 1, 1))
        said = whole.any(2)
        best, worst = logits.masked_fill(~whole, -30).amax(2), logits.masked_fill(near, -30).amax(2)
        missed = functional.binary_cross_entropy_with_logits(
            best, torch.full_like(best, 1 - SMOOTHING), reduction="none"
        )
        losses = (missed * said + functional.softplus(worst)).sum(1)
        figures = {"heard": (best[said] > 0).float().mean(), "false": (worst > 0).any(1).float().mean()}
        return Outcome(losses.mean(), losses.detach(), figures)

    return Lesson(len(frames), BATCH, HARD, arrays, outcome)

"""The small network that turns a speech encoder's frames into speech sounds, and its lesson."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from models.codec import Array
from models.phones import PHONES
from models.training.fit import Lesson, Outcome
from models.words import FEATURES

INPUTS = 2 * FEATURES  # from the end of the encoder, and from half way
WIDTH = 160
BATCH = 4000  # frames
ALIKE = 400  # a batch is drawn from this many scenes either side of one, in order of length, so little is padding
NOISE = 0.25  # on each feature, in units of its spread


class PhoneHead(nn.Module):
    """Frames × features, to the log-probability of each phone at each frame. Within, it takes two frames a step."""

    def __init__(self) -> None:
        super().__init__()
        self.mean, self.spread = nn.Buffer(torch.zeros(INPUTS)), nn.Buffer(torch.ones(INPUTS))
        self.narrow = nn.Linear(2 * INPUTS, WIDTH)
        self.norms = nn.ModuleList(nn.LayerNorm(WIDTH) for _ in range(4))
        self.blocks = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in range(3))
        self.head = nn.Linear(WIDTH, 2 * len(PHONES))

    def standardise(self, scenes: Sequence[tuple[Array, list[int]]]) -> None:
        frames = torch.from_numpy(np.concatenate([frames for frames, _ in scenes[:: len(scenes) // 1000 + 1]])).float()
        self.mean, self.spread = frames.mean(0), frames.std(0)

    def forward(self, frames: Tensor) -> Tensor:
        standard = (frames[:, : frames.shape[1] // 2 * 2] - self.mean) / self.spread
        hidden = self.narrow(standard.reshape(frames.shape[0], -1, 2 * INPUTS))
        for gap, norm, block in zip((1, 1, 2), self.norms, self.blocks, strict=False):
            padded = functional.pad(norm(hidden), (0, 0, gap, gap))
            beside = torch.cat([padded[:, : -2 * gap], padded[:, gap:-gap], padded[:, 2 * gap :]], 2)
            hidden = hidden + functional.relu(block(beside))
        return self.head(self.norms[-1](hidden)).reshape(frames.shape[0], -1, len(PHONES)).log_softmax(2)


def lesson(head: PhoneHead, scenes: Sequence[tuple[Array, list[int]]]) -> Lesson:
    """Connectionist temporal classification, which needs a scene's phones but not their times."""
    ordered = sorted(scenes, key=lambda scene: len(scene[0]))
    ends = np.cumsum([len(frames) for frames, _ in ordered])
    noise = NOISE * head.spread * torch.randn(4 * BATCH, INPUTS)  # drawing it afresh would cost as much as a step

    def arrays(rng: Generator, _: Array) -> list[Array]:
        middle = int(np.searchsorted(ends, rng.integers(ends[-1])))
        near = rng.integers(max(middle - ALIKE, 0), min(middle + ALIKE, len(ordered)), BATCH // len(ordered[middle][0]))
        drawn = [ordered[index] for index in near]
        lengths = np.array([len(frames) // 2 * 2 for frames, _ in drawn])
        batch = np.zeros((len(drawn), lengths.max(), INPUTS), np.float16)
        for row, (frames, _), length in zip(batch, drawn, lengths, strict=True):
            row[:length] = frames[:length]
        return [batch, lengths, np.concatenate([it for _, it in drawn]), np.array([len(it) for _, it in drawn])]

    def outcome(batch: Tensor, lengths: Tensor, phones: Tensor, counts: Tensor) -> Outcome:
        start = int(torch.randint(BATCH, ()))
        noisy = batch.float() + noise.to(batch.device)[start:][: batch[..., 0].numel()].reshape(batch.shape)
        scores = head(noisy).float().transpose(0, 1)
        losses = functional.ctc_loss(scores, phones, lengths, counts, reduction="none", zero_infinity=True)
        loss = losses.sum() / counts.sum()
        return Outcome(loss, torch.zeros(1), {"loss": loss})

    return Lesson(1, 1, 1, arrays, outcome)

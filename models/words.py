"""What the keyword spotter takes and gives. Training and listening both follow this."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

PATH = Path(__file__).with_name("keyword-spotter.onnx")
RATE = 16_000  # samples a second
FEATURES = 288  # that describe each moment of sound


def levelled(window: NDArray[np.float32]) -> NDArray[np.float32]:
    """The spotter's input: a voice across the room is made as loud as one at the microphone."""
    return (0.5 * window / max(float(np.abs(window).max()), 1e-4))[None]


def resampled(samples: NDArray[np.float32], ratio: float) -> NDArray[np.float32]:
    """About `ratio` times as many samples. Played at the old rate, they are that much slower and deeper."""
    block = 1024  # Fourier transforms are quick at multiples of this
    before = (len(samples) // block + 1) * block
    after = round(before * ratio / 64) * 64
    stretched = np.fft.irfft(np.fft.rfft(samples, before), after) * ratio
    return stretched[: round(len(samples) * after / before)].astype(np.float32)

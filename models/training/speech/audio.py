"""Small operations on mono sound at the spotter's rate."""

from pathlib import Path
from typing import BinaryIO

import av
import numpy as np

from models.codec import Array
from models.words import RATE

FRAME = RATE // 100


def load(path: Path | BinaryIO) -> Array:
    resampler = av.AudioResampler("flt", "mono", RATE)
    with av.open(path, "r", metadata_errors="ignore") as container:
        frames = [part for frame in container.decode(audio=0) for part in resampler.resample(frame)]
    return np.concatenate(
        [np.zeros(1, np.float32), *(it.to_ndarray()[0] for it in [*frames, *resampler.resample(None)])]
    )


def trimmed(samples: Array, below_peak: float = 0.03) -> Array:
    """Without the silence at either end."""
    peaks = np.maximum.reduceat(np.abs(samples), np.arange(0, len(samples), FRAME))
    loud = np.flatnonzero(peaks >= below_peak * peaks.max())
    return samples[loud[0] * FRAME : (loud[-1] + 1) * FRAME]

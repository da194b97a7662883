"""Distances from crops to examples, in which whatever varies from one sight of a face to the next counts for little."""

from typing import Protocol

import numpy as np

from vision.types import Array

SHRINKAGE = 0.5  # few examples say little about what varies, so every direction is taken to vary somewhat


class Likeness(Protocol):
    def distances(self, features: Array) -> Array:
        """Squared, with a row for each crop and a column for each example."""
        ...


class Plain:
    """For features that are vectors. `variants` is example × variant × feature, and `classes` has one per example."""

    def __init__(self, variants: Array, classes: Array) -> None:
        centres = variants.mean(axis=1)
        class_centres = np.stack([centres[classes == one].mean(axis=0) for one in classes])
        strays = (variants - class_centres[:, None]).reshape(-1, variants.shape[-1])
        spread = strays.T @ strays / len(strays)
        self._whitener = _whitener(spread, np.trace(spread) / len(spread))
        self._centres = centres @ self._whitener

    def distances(self, features: Array) -> Array:
        points = features @ self._whitener
        return _squared(points, self._centres, points @ self._centres.T)


class Turning:
    """For features laid out on spokes, compared at the turn that fits best. The finder's angle is not needed.

    Along the spokes all is done by frequency, where a turn is a phase and the frequencies vary independently.
    """

    def __init__(self, variants: Array) -> None:
        self._spokes = variants.shape[2]
        spectra = np.fft.rfft(variants, axis=2, norm="ortho")
        centres = spectra.mean(axis=1)
        strays = (spectra - centres[:, None]).reshape(-1, *centres.shape[1:]).transpose(1, 0, 2)
        spread = strays.conj().transpose(0, 2, 1) @ strays / strays.shape[1]
        self._whitener = _whitener(spread, np.einsum("kff->", spread).real / spread[..., 0].size)
        self._centres = centres.transpose(1, 0, 2) @ self._whitener

    def distances(self, features: Array) -> Array:
        points = np.fft.rfft(features, axis=1, norm="ortho").transpose(1, 0, 2) @ self._whitener
        by_frequency = points @ self._centres.conj().transpose(0, 2, 1)
        by_turn = np.fft.irfft(by_frequency, self._spokes, axis=0, norm="forward")
        return _squared(self._unfolded(points), self._unfolded(self._centres), by_turn.max(axis=0))

    def _unfolded(self, spectra: Array) -> Array:
        return np.hstack(list(np.fft.irfft(spectra, self._spokes, axis=0, norm="ortho")))


def _whitener(spread: Array, typical: float) -> Array:
    variances, axes = np.linalg.eigh(spread)
    return axes / np.sqrt(np.maximum(variances, 0) + SHRINKAGE * typical + 1e-9)[..., None, :]


def _squared(points: Array, centres: Array, products: Array) -> Array:
    lengths = np.square(points).sum(axis=1)[:, None] + np.square(centres).sum(axis=1)
    return np.maximum(lengths - 2 * products, 1e-6)

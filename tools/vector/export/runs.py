"""Pixels kept small, as runs of colour."""

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.scene.thorvg import Pixels

_BAND = 65_535  # pixels in each piece, so that a run's length fits 16 bits


class Runs:
    """A run takes six bytes."""

    def __init__(self, pixels: Pixels) -> None:
        self._shape, self._bands = pixels.shape, [_runs(band) for band in _bands(pixels)]
        self.count = sum(len(shades) for shades, _ in self._bands)

    def pixels(self, onto: Pixels | None = None) -> Pixels:
        pixels = np.empty(self._shape, np.uint8) if onto is None else onto
        for band, (shades, lengths) in zip(_bands(pixels), self._bands, strict=True):
            band[:] = shades.repeat(lengths) if len(shades) > 1 else shades[0]
        return pixels


def _bands(pixels: Pixels) -> list[NDArray[np.uint32]]:
    flat = pixels.view(np.uint32).ravel()
    return [flat[start : start + _BAND] for start in range(0, len(flat), _BAND)]


def _runs(band: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.uint16]]:
    """Colours, and how many pixels in a row have each."""
    ends = np.append(np.flatnonzero(band[1:] != band[:-1]), len(band) - 1)
    return band[ends], np.diff(ends, prepend=-1).astype(np.uint16)

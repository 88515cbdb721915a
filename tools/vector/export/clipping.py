"""Cutting an outline to a box, for slides, whose shapes cannot be clipped."""

from itertools import pairwise

import numpy as np

from showtable.tools.vector.scene import Box
from showtable.tools.vector.scene.geometry import CLOSE, CURVE, LINE, MOVE, Layer, Outline, path

_STEPS = np.linspace(0, 1, 21)[1:, None]
_CUBIC_WEIGHTS = np.array([1, 3, 3, 1]) * _STEPS ** np.arange(4) * (1 - _STEPS) ** np.arange(3, -1, -1)


def clip_layer(layer: Layer, box: Box) -> Layer:
    """A filled layer's area, or a stroked one's lines, inside the box. Curves become short lines."""
    filled = layer.stroke is None
    if not filled:
        box = box.inset(layer.stroke_width / 2, layer.stroke_width / 2)  # room for the round caps
    chains = _chains(layer.outline, filled)
    for inward, limit in ((1, box.x), (-1, -box.right), (1j, box.y), (-1j, -box.bottom)):
        chains = [piece for chain in chains for piece in _cut(chain, inward, limit, filled) if len(piece) > 1]
    verbs = b"".join(MOVE + LINE * (len(chain) - 1) + CLOSE * filled for chain in chains)
    return layer._replace(outline=path(verbs, [point for chain in chains for point in chain]))


def _chains(outline: Outline, filled: bool) -> list[list[complex]]:
    chains: list[list[complex]] = []
    for verb, points in outline.segments():
        if verb == MOVE[0]:
            chains.append(points)
        elif verb == CURVE[0]:
            chains[-1] += (_CUBIC_WEIGHTS @ [chains[-1][-1], *points]).tolist()
        else:
            chains[-1] += points or chains[-1][:1]
    return [chain + chain[:1] for chain in chains] if filled else chains


def _cut(chain: list[complex], inward: complex, limit: float, filled: bool) -> list[list[complex]]:
    """What lies on the inner side of one edge. An area is closed along the edge; a line falls apart."""

    def depth(point: complex) -> float:
        return (point / inward).real - limit

    pieces = [chain[:1] if depth(chain[0]) >= 0 else []]
    for start, end in pairwise(chain):
        before, after = depth(start), depth(end)
        if (before >= 0) != (after >= 0):
            if after >= 0 and not filled:
                pieces.append([])
            pieces[-1].append(start + (end - start) * before / (before - after))
        if after >= 0:
            pieces[-1].append(end)
    return [pieces[0] + pieces[0][:1]] if filled else pieces

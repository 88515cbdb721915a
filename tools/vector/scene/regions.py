"""The ground that outlines cover: its area, and what is left of it inside a clip."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyclipper

from showtable.tools.vector.scene import Shape
from showtable.tools.vector.scene.geometry import CLOSE, LINE, MOVE, Layer, Outline, layer_of, path

_UNITS = 2**16  # to a pixel, as Clipper takes whole numbers
_AREA_STEPS, _DRAWING_STEPS = 128, 16  # lines to a curve
_Rings = list[Any]


def area(shape: Shape | Outline, clip: Shape | None = None) -> float:
    """The area that is filled, to within 0.01%: holes are left out, and overlaps count once."""
    layer = Layer(shape) if isinstance(shape, Outline) else layer_of(shape)
    rings = _cut(
        _rings(layer.outline, _AREA_STEPS), layer.even_odd, [layer_of(clip)] if clip else [], _AREA_STEPS
    )
    return float(sum(map(pyclipper.Area, rings)) / _UNITS**2)


def fills_alike(drawn: Outline) -> bool:
    """Whether both fill rules give the same picture."""
    rings = _rings(drawn, 4)
    first, second = (sum(map(pyclipper.Area, _cut(rings, even_odd, []))) for even_odd in (False, True))
    return bool(first - second <= 1e-4 * first)


def clipped(layer: Layer, clips: Sequence[Layer]) -> list[Layer]:
    """A layer's fill and stroke as plain areas inside every clip, which look alike under any fill rule."""
    areas = []
    if layer.fill:
        areas.append((_cut(_rings(layer.outline), layer.even_odd, clips), layer.fill))
    if layer.stroke:
        areas.append((_cut(_stroked(layer), False, clips), layer.stroke))
    return [Layer(_outline(rings), fill) for rings, fill in areas if rings]


def _whole(chain: Any) -> Any:
    return (np.array(chain, complex).view(float).reshape(-1, 2) * _UNITS).round().astype(np.int64).tolist()


def _rings(drawn: Outline, steps: int = _DRAWING_STEPS) -> _Rings:
    return [_whole(chain) for chain in drawn.chains(steps)]


def _cut(rings: _Rings, even_odd: bool, clips: Sequence[Layer], steps: int = _DRAWING_STEPS) -> _Rings:
    rings = pyclipper.SimplifyPolygons(rings, _rule(even_odd))
    for clip in clips:
        window = pyclipper.SimplifyPolygons(_rings(clip.outline, steps), _rule(clip.even_odd))
        if not rings or not window:
            return []
        clipper = pyclipper.Pyclipper()
        clipper.AddPaths(rings, pyclipper.PT_SUBJECT)
        clipper.AddPaths(window, pyclipper.PT_CLIP)
        rings = clipper.Execute(pyclipper.CT_INTERSECTION)
    return rings


def _rule(even_odd: bool) -> int:
    return int(pyclipper.PFT_EVENODD if even_odd else pyclipper.PFT_NONZERO)


def _stroked(layer: Layer) -> _Rings:
    pen = pyclipper.PyclipperOffset(arc_tolerance=0.05 * _UNITS)
    ends = pyclipper.ET_OPENROUND if layer.round_ends else pyclipper.ET_OPENBUTT
    for chain in layer.outline.chains(_DRAWING_STEPS):
        for piece in _dashes(chain, layer.dash) if layer.dash else [chain]:
            closed = len(piece) > 2 and piece[0] == piece[-1]
            pen.AddPath(_whole(piece), pyclipper.JT_ROUND, pyclipper.ET_CLOSEDLINE if closed else ends)
    return list(pen.Execute(layer.stroke_width / 2 * _UNITS))


def _dashes(chain: list[complex], dash: float) -> list[Any]:
    along = np.append(0, np.abs(np.diff(chain)).cumsum())
    spans = ((start, start + dash) for start in np.arange(0, along[-1], 2 * dash))
    return [np.interp([a, *along[(along > a) & (along < b)], b], along, chain) for a, b in spans]


def _outline(rings: _Rings) -> Outline:
    verbs = b"".join(MOVE + LINE * (len(ring) - 1) + CLOSE for ring in rings)
    return path(verbs, [complex(x, y) / _UNITS for ring in rings for x, y in ring])

"""Places fitted to a box, as outlines in pixels."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from showtable.tools.vector.atlas import Place, View
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene import Box, Point, Scale
from showtable.tools.vector.scene.geometry import CLOSE, LINE, MOVE, Outline


class Geography(NamedTuple):
    view: View
    box: Box
    across: Scale
    down: Scale

    @property
    def zoom(self) -> float:
        return self.across(1) - self.across(0)

    def heart(self, code: str) -> Point:
        heart = self.view.places[code].heart
        return self.across(heart.real), self.down(heart.imag)

    def outline(self, places: Iterable[Place]) -> Outline:
        """Cut off at the box, and with no more points than pixels."""
        box, origin, zoom = self.box, complex(self.across(0), self.down(0)), self.zoom
        verbs, kept = b"", []
        for ring in (ring for place in places for ring in place.rings):
            ring = ring * zoom + origin
            ring = ring.real.clip(box.x, box.right) + 1j * ring.imag.clip(box.y, box.bottom)
            coarse = ring.round()
            ring = ring[coarse != np.concatenate((coarse[-1:], coarse[:-1]))]
            if len(ring) > 2 and ring.real.min() < ring.real.max() and ring.imag.min() < ring.imag.max():
                verbs += MOVE + LINE * (len(ring) - 1) + CLOSE
                kept.append(ring)
        return Outline(verbs, np.concatenate(kept or [np.empty(0)]).astype(np.complex64))


def fitted(view: View, box: Box, pen: Pen) -> Geography:
    bounds = view.bounds
    zoom = min(box.w / bounds.w, box.h / bounds.h)
    across = pen.keep(Scale("", "x", (bounds.cx, bounds.cx + 1), (box.cx, box.cx + zoom)))
    down = pen.keep(Scale("", "y", (bounds.cy, bounds.cy + 1), (box.cy, box.cy + zoom)))
    return Geography(view, box, across, down)

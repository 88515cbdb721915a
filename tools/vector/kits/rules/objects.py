"""The object that is stretched: where its foot, shaft and tip lie along it."""

from typing import NamedTuple

from showtable.tools.vector.kits.format.kit import Layout
from showtable.tools.vector.kits.format.part import Part
from showtable.tools.vector.scene import Box
from showtable.tools.vector.scene.geometry import union


class Object(NamedTuple):
    """The parts as the artist put them together. Places along it grow from the foot to the tip."""

    foot: Part | None
    shaft: Part
    tip: Part | None
    upward: bool
    across: Box

    @property
    def thickness(self) -> float:
        return self.across.w if self.upward else self.across.h

    @property
    def stations(self) -> tuple[float, float, float, float]:
        """Where the foot starts, the shaft starts and ends, and the tip ends."""
        start, end = self.span(self.shaft)
        first = min(self.span(self.foot)[0], start) if self.foot else start
        return first, start, end, max(self.span(self.tip)[1], end) if self.tip else end

    @property
    def ends(self) -> float:
        first, start, end, last = self.stations
        return start - first + last - end

    @property
    def is_headed(self) -> bool:
        """Its tip is a thing in itself, such as a plug or a hand, which squashing would spoil."""
        *_, end, last = self.stations
        return last - end >= 0.7 * self.thickness

    def span(self, part: Part) -> tuple[float, float]:
        box = part.box
        low, high = part.span or ((box.y, box.bottom) if self.upward else (box.x, box.right))
        return (-high, -low) if self.upward else (low, high)


def object_of(layout: Layout, variant: int) -> Object:
    foot, tip = (layout.part(name, variant) if name in layout.parts else None for name in ("foot", "tip"))
    across = union([part.box for name in ("foot", "shaft", "tip") for part in layout.parts.get(name, ())])
    return Object(foot, layout.part("shaft", variant), tip, layout.settings.upward, across)

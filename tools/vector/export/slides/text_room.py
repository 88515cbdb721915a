"""How far a slide's text box can widen before it meets something else."""

import numpy as np

from showtable.tools.vector.scene import Box, Mark, Scene, Text
from showtable.tools.vector.scene.transform import box_of
from showtable.tools.vector.text.glyphs import ANCHORS
from showtable.tools.vector.text.measure import line_boxes


class ElbowRoom:
    def __init__(self, scene: Scene) -> None:
        page = Box(0, 0, scene.width, scene.height)
        boxes = [page, *(box for mark in scene.marks for box in _boxes(mark))]
        # The left and right side of everything: x, top and bottom.
        self._walls = np.array([(x, box.y, box.bottom) for box in boxes for x in (box.x, box.right)]).T

    def widest(self, text: Text) -> float:
        """The text's width once it has taken just under half of each gap that it would grow into."""
        lines = line_boxes(text)
        left, right = min(line.x for line in lines), max(line.right for line in lines)
        xs, tops, bottoms = self._walls
        beside = xs[(tops < lines[-1].bottom) & (bottoms > lines[0].y)]
        gaps = left - beside[beside < left - 0.01], beside[beside > right + 0.01] - right
        shares = ANCHORS[text.align], 1 - ANCHORS[text.align]
        growth = (
            0.45 * float(gap.min()) / share if len(gap) else 0
            for gap, share in zip(gaps, shares, strict=True)
            if share
        )
        return right - left + min(growth)


def _boxes(mark: Mark) -> list[Box]:
    return line_boxes(mark) if isinstance(mark, Text) else [box_of(mark)]

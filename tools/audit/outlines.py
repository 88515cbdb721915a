"""Where a short figure might be printed, judged from outlines alone.

The detector overlooks lone digits, and figures in heavy or high-contrast type.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from showtable.tools.errors import require

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in pixels."""

EDGE = 48
"""The least step in any colour channel that outlines a character."""
SHORTEST, TALLEST = 8, 170
LONGEST = 7
"""In heights."""
MOST_OUTLINES = 3000
SOLID = 0.92
"""The share of its convex hull that a plain shape fills."""


def figure_boxes(pixels: NDArray[Any], read: Sequence[Bounds], scale: float) -> list[Bounds]:
    """Short rows of outlines of about one height, outside the boxes that are already `read`.

    `scale` brings the picture to about 1600 px across, where the sizes above hold.
    """
    cv2 = require("cv2", "ocr")
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    pixels = cv2.resize(
        pixels, [max(1, round(side * scale)) for side in pixels.shape[1::-1]], None, 0, 0, method
    )
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    edges = cv2.max(cv2.max(steps[:, :, 0], steps[:, :, 1]), steps[:, :, 2]) > EDGE
    x, y, w, h, _ = cv2.connectedComponentsWithStats(edges.view(np.uint8))[2][1:].T
    unread = (h >= 3) & (h <= TALLEST) & (w <= LONGEST * h) & (w >= 0.15 * h)
    for left, top, right, bottom in np.array(read) * scale:
        unread &= ~((left < x + w / 2) & (x + w / 2 < right) & (top < y + h / 4) & (y + h * 0.75 < bottom))
    outlines = np.column_stack([x, y, x + w, y + h])[unread]
    outlines = outlines[np.argsort(-h[unread], kind="stable")[:MOST_OUTLINES]]
    return [
        (left / scale, top / scale, right / scale, bottom / scale)
        for left, top, right, bottom in _rows(outlines)
        if 0.2 <= (right - left) / (bottom - top) <= LONGEST
    ]


def is_stroke(pixels: NDArray[Any], box: Bounds) -> bool:
    """Whether the ink here is one plain bar, such as a tick. That reads as a 1, which has a flag."""
    cv2 = require("cv2", "ocr")
    left, top, right, bottom = map(round, box)
    crop = cv2.cvtColor(pixels[top : bottom + 1, left : right + 1], cv2.COLOR_BGR2GRAY)
    crop = cv2.resize(crop, None, None, 64 / len(crop), 64 / len(crop), cv2.INTER_CUBIC)
    ink = cv2.threshold(cv2.absdiff(crop, int(crop[-1, 0])), 0, 1, cv2.THRESH_OTSU)[1]
    points = cv2.findNonZero(ink)
    return points is None or bool(len(points) > SOLID * cv2.contourArea(cv2.convexHull(points)))


def _rows(outlines: NDArray[Any]) -> list[Bounds]:
    """Each of these, tallest first, gathers the characters and marks that carry on its line."""
    left, top, right, bottom = outlines.T
    spent, rows = np.zeros(len(outlines), bool), []
    for first, (start, high, end, low) in enumerate(outlines.tolist()):
        height = low - high
        if spent[first] or height < SHORTEST:
            continue
        spent[first] = True
        free = ~spent & (top > high - 0.2 * height) & (bottom < low + 0.3 * height)
        while True:
            # What lies wholly inside may be a figure on a badge, which is a row of its own.
            inside = (left > start) & (right < end)
            near = free & ~inside & (left < end + 0.3 * height) & (right > start - 0.3 * height)
            if not near.any():
                break
            free &= ~near
            spent |= near & (bottom - top > 0.75 * height)  # the rest may be text beside an icon
            start, end = min(start, int(left[near].min())), max(end, int(right[near].max()))
        rows.append((start, high, end, low))
    return rows

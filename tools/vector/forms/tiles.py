"""Lays out a grid of small figures, one a category, each over its caption."""

from showtable.tools.vector.forms.blurbs import caption, height_of, write
from showtable.tools.vector.forms.parts import even_rows
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box
from showtable.tools.vector.text.fitting import TooShort, Unfit, size_for_words

SMALLEST = 140


def lay_tiles(frame: Frame, box: Box, pen: Pen, aspect: float, smallest: float = SMALLEST) -> list[Box]:
    """Write the captions. Returns the largest box for each figure, `aspect` times as tall as wide."""
    items, best = frame.items, None
    for most in range(len(items), 0, -1):
        rows = even_rows(len(items), most)
        width = min(box.w / rows[0], 620)
        if width * 0.86 < smallest + 6 or most != rows[0]:
            continue
        largest = int(min(12 + width / 24, 24 if frame.extras else 28))
        size = size_for_words([item.text for item in items], pen.font(600), width - 28, largest)
        captions = [caption(frame, item, width - 28, size, pen) for item in items]
        text = max(map(height_of, captions)) + 20
        side = min(width * 0.86, ((box.h - 30 * (len(rows) - 1)) / len(rows) - text) / aspect, 520)
        if side < smallest:  # rank these by the height that they lack
            side = smallest - (smallest - side) * len(rows)
        if best is None or side > best[0] + abs(best[0]) * 0.1:
            best = side, rows, width, captions, text
    if best is None:
        raise Unfit
    side, rows, width, captions, text = best
    if side < smallest - 0.1:
        raise TooShort((smallest - side) * aspect)
    pitch = side * aspect + text + 30
    top = box.cy - (pitch * len(rows) - 30) / 2
    tiles = [
        Box(box.cx + (column - (count - 1) / 2) * width - side / 2, top + row * pitch, side, side * aspect)
        for row, count in enumerate(rows)
        for column in range(count)
    ]
    for tile, lines in zip(tiles, captions, strict=True):
        write(lines, tile.cx, tile.bottom + 20, pen.on.ink, pen, "center")
    return tiles

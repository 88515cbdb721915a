"""The key beside a divided shape: each part's value and name."""

from collections.abc import Sequence

from showtable.tools.vector.forms.parts import spread
from showtable.tools.vector.frame import Frame
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Point, Rect
from showtable.tools.vector.text.fitting import TooShort, Unfit, block
from showtable.tools.vector.text.measure import min_width


def figure_and_key(frame: Frame, box: Box, pen: Pen, aspect: float = 1) -> tuple[Box, Box]:
    """Room for the shape and for its key: side by side, or one above the other in a tall box."""
    if box.h > box.w * 1.1:
        height = min(box.w / aspect, box.h * 0.56)
        return box._replace(h=height), box.below(height + 36).inset(box.w * 0.08, 0)
    natural = max(block(item.text, pen.font(600), 22).w for item in frame.items) + 90
    names = min(max(natural, 240), box.w * (0.42 if natural > 520 or box.w < 800 else 0.33), 470)
    width = min(box.w - names - 44, max(box.h, 230) * aspect)
    names = min(natural + 60, box.w - width - 44, 560) if box.w - width - 44 > names else names
    x = box.cx - (width + 44 + names) / 2
    return Box(x, box.y, width, box.h), Box(x + width + 44, box.y, names, box.h)


def key(frame: Frame, colors: Sequence[str], box: Box, pen: Pen, levels: Sequence[float] = ()) -> list[Point]:
    """Each part's value and name down a column, as near to `levels` as they fit. Returns their starts."""
    items, font, icons = frame.items, pen.font(600), any(item.icon for item in frame.items)
    shortfall = None
    for big, small, inline in (
        (60, 23, False),
        (48, 21, False),
        (38, 19, False),
        (30, 18, False),
        (28, 19, True),
        (20, 16, True),
    ):
        lead = (min(big + 12, 62) if icons else 10) + 16
        figures = [pen.figure(item.values[0].shown, big) for item in items]
        indent = max(figure.w for figure in figures) + 12 if inline else 0
        width = box.w - lead - indent
        if width < max(
            max(min(min_width(i.text, font, small), 170) for i in items),
            max(f.w for f in figures) * (not inline),
        ):
            continue
        names = [block(item.text, font, small, width, 1.2) for item in items]
        heights = [
            max(f.h, n.h, (lead - 16) * icons) if inline else f.h + n.h
            for f, n in zip(figures, names, strict=True)
        ]
        shortfall = sum(heights) + big * 0.36 * len(items) - box.h
        if shortfall <= 0.01:
            break
    else:
        raise Unfit if shortfall is None else TooShort(shortfall)
    gap = big * 0.36 + min(-shortfall / len(items), 14)
    wanted = levels or [box.cy + position * 1e-3 for position in range(len(items))]
    tops, starts = spread(wanted, [height + gap for height in heights], box.y, box.bottom), []
    for item, color, figure, name, height, top in zip(
        items, colors, figures, names, heights, tops, strict=True
    ):
        top, middle = top + gap / 2, top + (gap + height) / 2
        if icons:
            pen.badge(item.icon, box.x + (lead - 16) / 2, middle, lead - 16, color)
        if not icons or (item.icon or "").startswith("emoji:"):
            x = box.x + lead - 11 if item.icon else box.x + (lead - 26) / 2
            pen.marks.append(
                Rect(
                    x,
                    top + 2,
                    5 if item.icon else 10,
                    height - 4,
                    (min(pen.theme.radius, 5),) * 4,
                    fill=color,
                )
            )
        pen.value(item.values[0], figure, box.x + lead, middle - figure.h / 2 if inline else top)
        pen.put(
            name, box.x + lead + indent, middle - name.h / 2 if inline else top + figure.h, cells=item.cells
        )
        starts.append((box.x - 6, middle))
    return starts

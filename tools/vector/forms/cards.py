"""Forms for facts that share no scale: each row is a card."""

from showtable.tools.vector.forms.blurbs import Line, blurb, height_of, write
from showtable.tools.vector.forms.parts import even_rows
from showtable.tools.vector.forms.rounds import arc, is_share
from showtable.tools.vector.frame import Frame, Head
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Rect, Wedge
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.text.fitting import SMALLEST_TEXT, TooShort, Unfit, need

GAP = 18


def _grid(frame: Frame, box: Box, pen: Pen) -> tuple[int, list[int], list[list[Line]], list[float]]:
    """The largest type, and then the grid nearest to landscape cards, that fits."""
    items, shortfall = frame.items, None
    grids = {tuple(even_rows(len(items), most)) for most in range(1, min(int(box.w // 250), len(items)) + 1)}
    order = sorted(grids, key=lambda rows: abs(box.w / rows[0] / max(box.h / len(rows), 90) / 1.9 - 1))
    for size in (28, 24, 21, 18, SMALLEST_TEXT):
        for rows in order if size == SMALLEST_TEXT else order[:2]:
            if size > SMALLEST_TEXT and (len(rows) * size * 4 > box.h or box.w / rows[0] < size * 14):
                continue
            cards, heights, remaining = [], [], iter(items)
            for count in rows:
                width, row = (box.w + GAP) / count - GAP - size * 2, [next(remaining) for _ in range(count)]
                cards += [blurb(frame, i, width - _lead(i, size, width), size, pen) for i in row]
                heights.append(max(max(map(height_of, cards[-count:])), size * 3.6) + size * 1.6)
            over = sum(heights) + GAP * (len(rows) - 1) - box.h
            if over <= 0.01:
                return size, list(rows), cards, heights
            shortfall = over if shortfall is None else min(over, shortfall)
    raise Unfit if shortfall is None else TooShort(shortfall)


def _lead(item: Head, size: int, width: float) -> float:
    """The room at a card's left for its ring or icon."""
    return min(size * 4.4, width * 0.3) if item.icon or is_share(item) else 0


def cards(frame: Frame, box: Box, pen: Pen) -> None:
    size, rows, texts, heights = _grid(frame, box, pen)
    spare = box.h - sum(heights) - GAP * (len(rows) - 1)
    more = min(spare / len(rows), 110)
    y, cells = box.y + (spare - more * len(rows)) / 2, iter(enumerate(zip(frame.items, texts, strict=True)))
    theme, groups = pen.theme, list(dict.fromkeys(item.group for item in frame.items))
    plain = mix(pen.on.ground, "#ffffff", 0.08 if theme.dark else 0.72)
    for count, height in zip(rows, heights, strict=True):
        width = (box.w + GAP) / count - GAP
        for column in range(count):
            index, (item, lines) = next(cells)
            card = Box(box.x + column * (width + GAP), y, width, height + more)
            color = theme.palette[
                (groups.index(item.group) if len(groups) > 1 else index + 1) % (3 if theme.dark else 2)
            ]
            named = any(value.ref in pen.focus for value in item.values) and len(frame.items) > 2
            on_card = pen.over((theme.ink if theme.dark else theme.band) if named else plain)
            color = on_card.tint(theme.palette[0], 40) if named else color
            outline = pen.on.ink if theme.finish == "outline" else None
            pen.marks.append(
                Rect(*card, (theme.radius,) * 4, fill=on_card.on.ground, stroke=outline, stroke_width=2.5)
            )
            lead = _lead(item, size, width - size * 2)
            side = lead - size * 0.8
            if is_share(item):
                ring = Wedge(card.x + size + side / 2, card.cy, side * 0.33, side / 2, 0, 360)
                arc(item.values[0], ring, color, f"{frame.index}.{index}", on_card)
            elif item.icon:
                on_card.badge(item.icon, card.x + size + side / 2, card.cy, side, color)
            write(lines, card.x + size + lead, card.cy - height_of(lines) / 2, color, on_card)
        y += height + more + GAP


def timeline(frame: Frame, box: Box, pen: Pen) -> None:
    """Events in order, hung above and below a line in turn."""
    items = frame.items
    pitch = box.w / (len(items) + 0.9)
    width = min(pitch * 2 - 44, 460)
    if width < 170:
        raise Unfit
    for size in (26, 22, 19, SMALLEST_TEXT):
        texts = [blurb(frame, item, width - 20, size, pen) for item in items]
        above, below = (max(map(height_of, texts[side::2]), default=0) + 52 for side in (0, 1))
        if above + below <= box.h and size * 11 < width:
            break
    need(box, above + below)
    y = box.cy + (above - below) / 2
    pen.marks.append(Rect(box.x, y - 5, box.w, 10, (5,) * 4, fill=pen.paint(pen.theme.ramp[0], True)))
    for index, lines in enumerate(texts):
        x, color = box.x + 18 + index * pitch, pen.theme.palette[index % 2]
        top = y + 52 if index % 2 else y - 52 - height_of(lines)
        pen.line([(x, y), (x, top + height_of(lines) if index % 2 else top)], color, 3)
        pen.marks.append(Circle(x, y, 16, fill=color, stroke=pen.on.ground, stroke_width=6))
        write(lines, x + 16, top, color, pen)

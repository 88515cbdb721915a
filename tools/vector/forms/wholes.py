"""Forms that divide one shape among the parts of a whole."""

from collections.abc import Sequence
from contextlib import suppress

from showtable.tools.vector.forms.key import figure_and_key, key
from showtable.tools.vector.forms.polygons import centroid, chord, cut, divide
from showtable.tools.vector.forms.silhouettes import SILHOUETTES
from showtable.tools.vector.frame import Frame, Head
from showtable.tools.vector.palette import item_colors
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene import Box, Circle, Datum, Icon, Point, Poly, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.scene.geometry import extent
from showtable.tools.vector.text.fitting import Unfit, block, need
from showtable.tools.vector.text.measure import min_width


def _sizes(frame: Frame) -> list[float]:
    return [item.values[0].number or 0 for item in frame.items]


def _datum(frame: Frame, item: Head, mark: str) -> Datum:
    return Datum(item.values[0].ref, mark, "area", f"{frame.index}", sum(_sizes(frame)))


def squares(
    parts: Sequence[tuple[float, str, Datum | None]], box: Box, across: int, pen: Pen, track: str | None
) -> None:
    """A hundred squares, or people, coloured in turn by each part's share. The last is cut to size."""
    pitch, down = box.w / across, 100 // across
    people = pen.subject.people and pitch > 36
    r = pitch * 0.26 if people else min(pen.theme.radius, pitch * 0.22)
    side, height, low_r = (pitch * 0.68, pitch * 0.46, 2.0) if people else (pitch * 0.86, pitch * 0.86, r)
    cells, ghost = [], fade(pen.on.ink, 0.12)
    for n in range(100):
        column, row = (n % across, n // across) if across == down else (n // down, n % down)
        x, y = box.x + (column + 0.5) * pitch - side / 2, box.y + (row + 0.93) * pitch - height
        cells.append(Rect(x, y, side, height, (r, r, low_r, low_r), fill=ghost, track=track))
    heads = [
        Circle(cell.x + side / 2, cell.y - pitch * 0.21, pitch * 0.18, fill=ghost) for cell in cells if people
    ]
    pen.marks += [*cells, *heads]
    start = 0.0
    for share, color, datum in parts:
        end = min(start + share, 100)
        for n in range(int(start), min(int(end) + 1, 100)):
            cell, low, high = cells[n], max(start - n, 0), min(end - n, 1)
            if people and high - low >= 0.5:
                heads[n].fill = color
            if high - low > 0.9999:
                cell.fill, cell.datum = color, datum
            elif high > low or not share:
                left, right = r * (low == 0), r * (high == 1)
                piece = Box(cell.x + side * low, cell.y, side * (high - low), height)
                pen.marks.append(
                    Rect(*piece, (left, right, min(right, low_r), min(left, low_r)), fill=color, datum=datum)
                )
        start = end


def waffle(frame: Frame, box: Box, pen: Pen) -> None:
    colors, sizes = item_colors(pen, frame, varied=True), _sizes(frame)
    figure, beside = figure_and_key(frame, box, pen)
    key(frame, colors, beside, pen)
    need(figure, 200)
    side = min(figure.w, figure.h)
    parts = [
        (s / sum(sizes) * 100, c, _datum(frame, i, "waffle"))
        for s, c, i in zip(sizes, colors, frame.items, strict=True)
    ]
    squares(parts, Box(figure.cx - side / 2, figure.cy - side / 2, side, side), 10, pen, f"{frame.index}")


def _pieces(frame: Frame, pieces: Sequence[list[Point]], colors: Sequence[str], mark: str, pen: Pen) -> None:
    for item, piece, color in zip(frame.items, pieces, colors, strict=True):
        shape = Poly(piece or [(0, 0)], fill=color, datum=_datum(frame, item, mark))
        if piece and min(extent(piece)[2:]) > 6:
            shape.stroke, shape.stroke_width = (
                pen.on.ink if pen.theme.finish == "outline" else pen.on.ground,
                3.5,
            )
        pen.marks.append(shape)


def _label_inside(item: Head, piece: list[Point], color: str, pen: Pen) -> None:
    if not piece:
        raise Unfit
    bounds, (cx, cy), value = extent(piece), centroid(piece), item.values[0]
    roomy = (bounds.w * bounds.h) ** 0.5
    for big, small, icon in (
        (84, 26, 64),
        (64, 23, 52),
        (48, 20, 40),
        (36, 18, 32),
        (28, 16, 26),
        (28, 16, 0),
        (18, 16, 0),
    ):
        if big > roomy / 3.6 and big > 28:
            continue
        icon = icon + 6 if item.icon and icon else 0
        figure = pen.figure(value.shown, big)
        name = block(
            item.text,
            pen.font(600),
            small,
            max(bounds.w * 0.8, min_width(item.text, pen.font(600), small) + 1),
            1.15,
        )
        height = icon + figure.h + name.h
        top = cy - height / 2
        spans = [chord(piece, y) for y in (top - 4, top + icon, top + height + 4)]
        left, right = max(span[0] for span in spans[1:]), min(span[1] for span in spans[1:])
        cx, ink = (left + right) / 2, pen.ink_on(color, small)
        headroom = min(cx - spans[0][0], spans[0][1] - cx) - icon / 2
        if right - left < max(figure.w, name.w) + 12 or headroom < 6:
            continue
        if item.icon and icon:
            pen.marks.append(Icon(item.icon, cx - icon / 2 + 3, top, icon - 6, ink, 1.8))
        pen.value(value, figure, cx, top + icon, "center", ink)
        pen.put(name, cx, top + icon + figure.h, ink, "center", cells=item.cells)
        return
    raise Unfit


def _rooms(frame: Frame, outline: list[Point], slant: float, mark: str, pen: Pen) -> None:
    """Divide an outline into pieces that hold their own labels."""
    colors, drawn = item_colors(pen, frame, varied=True), len(pen.marks)
    for stretch in (1, 1.5, 2.2):  # wider pieces hold longer words
        squeezed = divide([(x / stretch, y) for x, y in outline], _sizes(frame), slant)
        pieces = [[(x * stretch, y) for x, y in piece] for piece in squeezed]
        _pieces(frame, pieces, colors, mark, pen)
        with suppress(Unfit):
            for item, piece, color in zip(frame.items, pieces, colors, strict=True):
                _label_inside(item, piece, color, pen)
            return
        del pen.marks[drawn:]
    raise Unfit


def treemap(frame: Frame, box: Box, pen: Pen) -> None:
    need(box, min(box.w / 3, 380))
    _rooms(
        frame,
        [(box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom)],
        0,
        "tile",
        pen,
    )


def silhouette(frame: Frame, box: Box, pen: Pen) -> None:
    shape = SILHOUETTES[pen.subject.silhouette or "coin"]
    need(box, 340)
    if shape.roomy:
        bounds, outline = shape.place(box)
        with suppress(Unfit):
            _rooms(frame, outline, 0.14 if pen.subject.silhouette != "screen" else 0, "silhouette piece", pen)
            shape.trim(bounds, outline, pen)
            return
    figure, beside = figure_and_key(frame, box, pen, shape.aspect * 1.1)
    bounds, outline = shape.place(figure)
    colors, layers, rest, left = item_colors(pen, frame, varied=True), [], outline, sum(_sizes(frame))
    for size in _sizes(frame):
        layer, rest = cut(rest, (0, 1), size / left) if rest and left > 1e-9 else ([], [])
        layers.append(layer)
        left -= size
    _pieces(frame, layers, colors, "silhouette piece", pen)
    shape.trim(bounds, outline, pen)
    if beside.x < figure.right or not all(layers):
        key(frame, colors, beside, pen)
        return
    levels = [extent(layer).cy for layer in layers]
    for layer, level, (x, y), color in zip(
        layers, levels, key(frame, colors, beside, pen, levels), colors, strict=True
    ):
        edge = chord(layer, level)[1] - 14
        pen.line([(edge, level), (figure.right, level), (x - 8, y), (x, y)], pen.on.muted)
        pen.marks.append(Circle(edge, level, 4, fill=pen.ink_on(color)))

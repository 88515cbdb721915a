"""A grid of verdicts: ticks and crosses, or red, amber and green."""

from dataclasses import replace

from showtable.tools.vector.chart import bands
from showtable.tools.vector.chart.form import Fit, Form, Rule
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.words import verdict
from showtable.tools.vector.scene import Box, Rect
from showtable.tools.vector.scene.colors import legible, mix
from showtable.tools.vector.text.fitting import Unfit

_COLORS = {"good": "#1f7a62", "middling": "#e9a820", "bad": "#c2402a"}


def _judged(frame: Frame) -> list[int]:
    """The columns in which most cells are verdicts."""
    found = []
    for n, head in enumerate(frame.extras):
        texts = (
            [text for row in frame.items[:40] if (text := row.extras[n].text) not in ("", "–")]
            if head.kind == "text"
            else []
        )
        if texts and sum(bool(verdict(text)) for text in texts) >= 0.6 * len(texts):
            found.append(n)
    return found


def draw_matrix(frame: Frame, box: Box, pen: Pen) -> None:
    judged = _judged(frame)
    rest = [n for n in range(len(frame.extras)) if n not in judged]
    rows = frame.rows
    items = [replace(row, values=(), extras=[*row.values, *(row.extras[n] for n in rest)]) for row in rows]
    heads = [frame.extras[n] for n in judged]
    printed = replace(frame, items=items, series=[], extras=[*frame.series, *(frame.extras[n] for n in rest)])
    laid = bands.rows(printed, box, pen, 1.4, heads, min(0.14 * len(heads) + 0.1, 0.72))
    width = laid.room.w / len(heads)
    for row, (top, bottom) in zip(rows, laid.slots, strict=True):
        for place, n in enumerate(judged):
            cell, tile = row.extras[n], Box(laid.room.x + width * place, top, width, bottom - top).inset(4, 4)
            symbol, found = len(cell.text) <= 2 and not cell.text.isalpha(), verdict(cell.text)
            text = pen.words(
                cell.text,
                min(laid.size * 1.6, tile.h * 0.7) if symbol else min(laid.size, 24),
                700 if found else 400,
                tile.w - 8,
            )
            if text.h > tile.h + 8:
                raise Unfit
            ink = pen.on.muted
            if found:
                fill = mix(pen.on.ground, _COLORS[found], 0.35 if found == "middling" else 0.2)
                pen.marks.append(Rect(*tile, (4, 4, 4, 4), fill=fill))
                ink = legible(_COLORS[found], fill, 5)
            pen.value(cell, text, tile.cx, tile.cy, "center", "middle", color=ink)


def _is_mostly_verdicts(frame: Frame) -> bool:
    return 2 * len(_judged(frame)) >= len(frame.extras) + len(frame.series) - 1


MATRIX = Form(
    "matrix",
    "a matrix of verdicts",
    (
        Rule(
            "columns of ticks and crosses, yes and no, or red, amber and green",
            lambda frame: bool(_judged(frame)),
        ),
    ),
    lambda frame, _: Fit(
        (76 if not frame.series else 40) * _is_mostly_verdicts(frame), "its cells are verdicts"
    ),
    draw_matrix,
    flows=True,
    scaled=False,
    prints_asides=True,
    undivided=True,
)

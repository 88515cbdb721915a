"""Colour has a job: the accent for the subject, a second for its comparison, and a quiet one for context."""

from collections.abc import Sequence

from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.scene.colors import legible, mix

LEAST_CONTRAST = 1.5
"""Of any mark against its ground."""


def item_colors(pen: Pen, frame: Frame) -> list[str]:
    """For the marks of one series."""
    theme, items = pen.theme, frame.items
    if frame.order == "rating" or (items and all(item.name in pen.fixed_series for item in items)):
        return series_colors(pen, items, frame.order, frame.chosen_emphasis)
    signed = frame.low < 0 < frame.high and not frame.chosen_emphasis
    accented = any(item.emphasis == "subject" for item in items)

    def color(item: Head) -> str:
        if signed:
            return theme.accent if (item.values[0].number or 0) < 0 else theme.second
        if item.emphasis:
            return theme.accent if item.emphasis == "subject" else theme.second
        if item.kind == "average":
            return mix(theme.grey, pen.on.ink, 0.45)
        if item.kind == "other":
            return mix(theme.grey, pen.on.ground, 0.2) if theme.sober and accented else theme.grey
        return theme.context if accented or frame.chosen_emphasis else theme.second

    return [item.color or _visible(pen, color(item)) for item in items]


def series_colors(pen: Pen, heads: Sequence[Head], order: str = "none", chosen: bool = False) -> list[str]:
    """A colour for each series or part. Ordered ones get steps that show the order."""
    theme = pen.theme
    plain = [head for head in heads if head.kind != "other"]
    lit = [head for head in plain if head.emphasis == "subject"]
    if chosen and lit:
        strong, quiet = (_nth(pen, n) for n in range(len(lit))), iter(_greys(pen, len(plain) - len(lit)))
        colors = [next(strong if head.emphasis == "subject" else quiet) for head in plain]
    elif plain and all(head.name in pen.fixed_series for head in plain) and len(plain) <= len(theme.palette):
        colors = [_nth(pen, pen.fixed_series.index(head.name)) for head in plain]
    elif order == "rating" and len(plain) > 1:
        colors = _diverging(pen, plain)
    elif order == "time" and len(plain) == 2:
        colors = [mix(theme.second, pen.on.ground, 0.6), theme.second]
    elif order in ("ordinal", "time") and len(plain) > 2:
        colors = shades(pen, len(plain))
    else:  # the accent is kept for the subject
        others = (_nth(pen, n) for n in range(1, len(plain) + 1))
        star = lit[0] if lit else plain[min(len(plain), len(theme.palette), 2) - 1] if plain else None
        colors = [theme.accent if head is star else next(others) for head in plain]
    supply, greys = iter(colors), iter(_greys(pen, len(heads) - len(plain)))
    found = [next(greys if head.kind == "other" else supply) for head in heads]
    return [head.color or _visible(pen, color) for head, color in zip(heads, found, strict=True)]


def shades(pen: Pen, count: int, color: str | None = None) -> list[str]:
    """From faint to strong."""
    color = color or pen.theme.second
    stops = (_visible(pen, mix(color, pen.on.ground, 0.72)), color, mix(color, pen.on.ink, 0.75))
    places = ((1 if count < 4 else 1.7) * n / max(count - 1, 1) for n in range(count))
    return [mix(stops[int(place)], stops[int(place) + 1], place % 1) for place in places]


def _visible(pen: Pen, color: str) -> str:
    return legible(color, pen.on.ground, LEAST_CONTRAST)


def _greys(pen: Pen, count: int) -> list[str]:
    return [mix(pen.theme.grey, pen.on.ink, 0.6 * n / max(count, 2)) for n in range(count)]


def _nth(pen: Pen, position: int) -> str:
    lap, place = divmod(position, len(pen.theme.palette))
    return mix(pen.theme.palette[place], pen.on.ground if lap % 2 else pen.on.ink, 0.45 if lap else 0)


def _diverging(pen: Pen, heads: Sequence[Head]) -> list[str]:
    """Against in the accent and for in the second colour, each stronger towards its end of the scale."""
    count = len(heads)
    tones = [head.tone for head in heads]
    if None in tones:
        tones = [(2 * n > count - 1) - (2 * n < count - 1) for n in range(count)]
    colors = []
    for n, tone in enumerate(tones):
        side = [i for i, other in enumerate(tones) if other == tone]
        inward = side.index(n) if side[0] == 0 else side[::-1].index(n)
        strong = (pen.theme.grey, pen.theme.second, pen.theme.accent)[tone or 0]
        colors.append(mix(strong, pen.on.ground, min(0.45, 0.7 / len(side) * 1.3) * inward * bool(tone)))
    return colors

"""Colour has a job: the accent for the subject, a second for its comparison, and a quiet one for context."""

from collections.abc import Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from functools import lru_cache

from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.words import verdict
from showtable.tools.vector.scene.colors import contrast, legible, mix

LEAST_CONTRAST = 1.5
"""Of any mark against its ground."""


def _has_sides(frame: Frame) -> bool:
    answers = 1 < len(frame.items) <= 3 and {"good", "bad"} <= {verdict(item.name) for item in frame.items}
    return answers or frame.order == "rating"


def is_accented(frame: Frame) -> bool:
    """Whether the subject's mark has the accent, and colour is not showing a sign, a side or a group."""
    return not (frame.groups_by_color or _has_sides(frame) or frame.low < 0 < frame.high)


def item_colors(pen: Pen, frame: Frame) -> list[str]:
    """For the marks of one series."""
    theme, items = pen.theme, frame.items
    if _has_sides(frame) or (items and all(item.name in pen.fixed_series for item in items)):
        return series_colors(pen, items, frame.order, frame.chosen_emphasis)
    signed = frame.low < 0 < frame.high and not frame.chosen_emphasis
    lower = frame.table.columns[frame.binding.columns[0]].better == "lower"
    accented = frame.has_subject or any(item.emphasis == "subject" for item in items)

    def color(item: Head) -> str:
        if signed:
            return theme.accent if ((item.values[0].number or 0) < 0) != lower else theme.second
        if item.emphasis:
            return theme.accent if item.emphasis == "subject" else theme.second
        if item.kind == "average":
            return mix(theme.grey, pen.on.ink, 0.45)
        if item.kind == "other":
            return mix(theme.grey, pen.on.ground, 0.2) if theme.sober and accented else theme.grey
        if not (accented or frame.chosen_emphasis):
            return theme.second
        return context_color(pen, frame)

    return [item.color or _visible(pen, color(item)) for item in items]


def context_color(pen: Pen, frame: Frame) -> str:
    """For the marks round an accented one."""
    theme = pen.theme
    return theme.grey if theme.sober else toned(pen, theme.second, 0.45 if frame.chosen_emphasis else 0.66)


def series_colors(pen: Pen, heads: Sequence[Head], order: str = "none", chosen: bool = False) -> list[str]:
    """A colour for each series or part. Ordered ones get steps that show the order."""
    theme = pen.theme
    verdicts = [verdict(head.name) for head in heads] if len(heads) <= 3 else []
    if {"good", "bad"} <= set(verdicts) and not chosen:
        sides = {"good": theme.second, "bad": theme.accent}
        return [h.color or sides.get(v or "", theme.grey) for h, v in zip(heads, verdicts, strict=True)]
    plain = [head for head in heads if head.kind != "other"]
    lit = [head for head in plain if head.emphasis == "subject"]
    if chosen and lit:
        ranks = sorted(range(len(lit)), key=lambda n: lit[n].precedence)
        strong, quiet = (
            (_nth(pen, ranks.index(n)) for n in range(len(lit))),
            iter(_greys(pen, len(plain) - len(lit))),
        )
        colors = [next(strong if head.emphasis == "subject" else quiet) for head in plain]
    elif plain and all(head.name in pen.fixed_series for head in plain) and len(plain) <= len(theme.palette):
        colors = [_nth(pen, pen.fixed_series.index(head.name)) for head in plain]
    elif order == "rating" and len(plain) > 1:
        colors = _diverging(pen, plain)
    elif order == "time" and len(plain) == 2:
        colors = [toned(pen, theme.second, 0.42), theme.second]
    elif order in ("ordinal", "time") and len(plain) > 2:
        colors = shades(pen, len(plain))
    elif (len(lit) == 1 and 3 <= len(plain) <= 5) or (pen.reserved and not lit and len(plain) <= 4):
        quiet = iter(shades(pen, len(plain) - len(lit))[::-1])
        colors = [theme.accent if head.emphasis == "subject" else next(quiet) for head in plain]
    else:  # the accent is kept for the subject
        others = (_nth(pen, n) for n in range(1, len(plain) + 1))
        star = lit[0] if lit else plain[min(len(plain), len(theme.palette), 2) - 1] if plain else None
        colors = [theme.accent if head is star else next(others) for head in plain]
    supply, greys = iter(colors), iter(_greys(pen, len(heads) - len(plain)))
    found = [next(greys if head.kind == "other" else supply) for head in heads]
    return [head.color or _visible(pen, color) for head, color in zip(heads, found, strict=True)]


def shades(pen: Pen, count: int) -> list[str]:
    """From faint to strong."""
    color, faintest = pen.theme.second, 0.42 if count < 4 else 0.26
    end = 1 if count < 5 or contrast(color, pen.on.ink) < 1.8 else 1.2  # past the colour, towards the ink
    places = (faintest + (end - faintest) * n / max(count - 1, 1) for n in range(count))
    return [toned(pen, color, at) if at <= 1 else mix(color, pen.on.ink, (at - 1) * 3) for at in places]


def toned(pen: Pen, color: str, strength: float) -> str:
    """From the ground at 0 to the colour at 1, by way of a brighter hue: a straight mix is grey halfway."""
    ground = pen.on.ground if pen.theme.dark else mix(pen.on.ground, "#ffffff", 0.7)
    middle = mix(ground, color, 0.5) if pen.theme.dark else mix(ground, _vivid(color), 0.55)
    return mix(ground, middle, strength * 2) if strength < 0.5 else mix(middle, color, strength * 2 - 1)


@lru_cache(64)
def _vivid(color: str) -> str:
    hue, light, saturation = rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(color[1:7])))
    channels = hls_to_rgb(
        hue, max(light, 0.4), max(saturation, min(saturation * 1.7, 0.85 if saturation > 0.6 else 0.62))
    )
    return "#" + bytes(round(channel * 255) for channel in channels).hex()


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
        colors.append(toned(pen, strong, 1 - min(0.52, 0.95 / len(side)) * inward) if tone else strong)
    return colors

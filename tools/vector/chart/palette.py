"""Colour has a job: the accent for the subject, a second for its comparison, and a quiet one for context."""

from collections.abc import Sequence
from colorsys import hls_to_rgb, rgb_to_hls
from dataclasses import replace
from functools import lru_cache

from showtable.tools.vector.chart.frame import Frame, Head
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.words import verdict
from showtable.tools.vector.scene.colors import contrast, legible, mix

_GRIDS = ("multiples", "heat", "table")
LEAST_CONTRAST = 1.5
"""Of any mark against its ground."""


def _are_sides(heads: Sequence[Head]) -> bool:
    return len(heads) <= 3 and {"good", "bad"} <= {verdict(head.name) for head in heads}


def _has_sides(frame: Frame) -> bool:
    return _are_sides(frame.items) or frame.order == "rating"


def is_accented(frame: Frame) -> bool:
    """Whether the subject's mark has the accent, and colour is not showing a sign, a side or a group."""
    if len(frame.series) > 1 and frame.form not in _GRIDS:
        if frame.form.startswith("stacked"):
            sided = frame.series_order == "rating" or _are_sides(frame.series)
            return not sided and _is_singled(frame.series)
        return frame.form in ("grouped_bars", "grouped_columns", "dumbbell") and _by_depth(frame)
    return not (frame.groups_by_color or _has_sides(frame) or _is_signed(frame))


def _is_singled(heads: Sequence[Head]) -> bool:
    """Whether the words are about one of these, or about a few at one end of their order."""
    lit = [n for n, head in enumerate(heads) if head.emphasis == "subject"]
    ends = list(range(len(lit))), list(range(len(heads) - len(lit), len(heads)))
    return len(lit) == 1 or (1 < len(lit) < min(len(heads), 4) and lit in ends)


def _by_depth(frame: Frame) -> bool:
    """Whether pale and dark can tell the series apart, which leaves hue free."""
    return not _are_sides(frame.series) and (
        len(frame.series) == 2 or frame.series_order in ("time", "ordinal")
    )


def _is_signed(frame: Frame) -> bool:
    """Colour shows the sign, unless the words are about one mark: its side of the baseline shows that too."""
    lit = frame.has_subject or any(item.emphasis == "subject" for item in frame.items)
    return frame.low < 0 < frame.high and not (lit or frame.chosen_emphasis)


def colored_together(pen: Pen, frames: Sequence[Frame], told: bool) -> Sequence[Frame]:
    """The subject has the accent in every panel that has it as a series. On a page with no subject, each
    set of series has the tints of one hue, which is not the accent if the headline is `told` in that."""
    if len(frames) < 2 or pen.fixed_series or any(frame.chosen_emphasis for frame in frames):
        return frames
    lit = {head.text for frame in frames for head in frame.items if head.emphasis == "subject"}
    keyed = (f for f in frames if len(f.series) > 1 and f.series_order == "none" and not _are_sides(f.series))
    sets = list(dict.fromkeys(tuple(h.name for h in f.series) for f in keyed if f.form not in _GRIDS))
    tints: dict[str, str] = {}
    if not pen.reserved and len(sets) > 1 and max(map(len, sets)) <= 3:
        for n, names in enumerate(sets):
            hue, steps = (
                _nth(pen, n + 1 + (n > 0) if told else n ^ (n < 2)),
                _steps(len(names), 0.5 - 0.06 * len(names), 1)[::-1],
            )
            tints |= {name: _visible(pen, toned(pen, hue, at)) for name, at in zip(names, steps, strict=True)}

    def colored(head: Head) -> Head:
        emphasis = "subject" if head.text in lit else head.emphasis
        return replace(head, emphasis=emphasis, color=head.color or tints.get(head.name))

    return [replace(f, series=list(map(colored, f.series))) if f.series[1:] else f for f in frames]


def item_colors(pen: Pen, frame: Frame) -> list[str]:
    """For the marks of one series."""
    theme, items = pen.theme, frame.items
    if _has_sides(frame) or (items and all(item.name in pen.fixed_series for item in items)):
        return series_colors(pen, items, frame.order, frame.chosen_emphasis)
    signed = _is_signed(frame) and not pen.reserved
    lower = frame.table.columns[frame.binding.columns[0]].better == "lower"
    accented = frame.has_subject or frame.chosen_emphasis or any(item.emphasis == "subject" for item in items)
    ranged = any(item.values[0].span for item in items)  # a whisker would be lost on a dark bar

    def color(item: Head) -> str:
        if signed and item.kind != "average":
            return theme.accent if ((item.values[0].number or 0) < 0) != lower else theme.second
        if emphasis := item.emphasis or (not accented and frame.series[0].emphasis):
            return theme.accent if emphasis == "subject" else theme.second
        return quiet_color(pen, item, accented or ranged)

    return [item.color or _visible(pen, color(item)) for item in items]


def quiet_color(pen: Pen, item: Head, accented: bool) -> str:
    """For a mark that the words are not about. It recedes if the accent is anywhere on the page."""
    theme, recedes = pen.theme, accented or pen.reserved
    if item.kind == "average":
        return mix(theme.grey, pen.on.ink, 0.55 if recedes else 0.3)
    if item.kind == "other":
        return mix(theme.grey, pen.on.ground, 0.3 * recedes)
    return theme.context if recedes else theme.second


def cluster_colors(pen: Pen, frame: Frame) -> tuple[list[str], list[str] | None]:
    """For series that stand together in each category, and for those of the category that is the subject.
    There hue picks out the subject, so depth alone tells the series apart."""
    heads, count = frame.series, len(frame.series)
    chosen = frame.chosen_emphasis and any(head.emphasis for head in heads)
    asked = chosen or any(head.color or head.name in pen.fixed_series for head in heads)
    lit = frame.has_subject or any(item.emphasis == "subject" for item in frame.items)
    plain = [item for item in frame.items if item.emphasis != "subject"]  # the key shows their colours
    lit = lit and all(any(item.values[s].number is not None for item in plain) for s in range(count))
    if asked or not (lit and _by_depth(frame)):
        return series_colors(pen, heads, frame.series_order, frame.chosen_emphasis, parts=count > 2), None
    way = 1 if frame.series_order == "time" or count > 2 or heads[1].emphasis == "subject" else -1
    return _slates(pen, count)[::way], _accents(pen, count)[::way]


def series_colors(
    pen: Pen, heads: Sequence[Head], order: str = "none", chosen: bool = False, *, parts: bool = False
) -> list[str]:
    """A colour for each series. Ordered ones get steps that show the order, and so do a few `parts` of
    one shape, as their places tell them apart."""
    theme = pen.theme
    plain = [head for head in heads if head.kind != "other"]
    lit = [head for head in plain if head.emphasis == "subject"]
    if _are_sides(heads) and not chosen:
        tones = [{"good": 1, "bad": -1}.get(verdict(head.name) or "", 0) for head in heads]
        return [h.color or color for h, color in zip(heads, _diverging(pen, heads, tones), strict=True)]
    ordered = order in ("ordinal", "time")
    singled = _is_singled(plain) and (len(lit) == 1 or ordered or parts) if lit else pen.reserved
    if chosen and lit:
        ranks = sorted(range(len(lit)), key=lambda n: lit[n].precedence)
        strong = iter([_nth(pen, ranks.index(n)) for n in range(len(lit))])
        quiet = iter(_greys(pen, len(plain) - len(lit)))
        colors = [next(strong if head.emphasis == "subject" else quiet) for head in plain]
    elif plain and all(head.name in pen.fixed_series for head in plain) and len(plain) <= len(theme.palette):
        colors = [_nth(pen, pen.fixed_series.index(head.name)) for head in plain]
    elif order == "rating" and len(plain) > 1:
        colors = _diverging(pen, plain, [head.tone for head in plain])
    elif singled and len(plain) - len(lit) <= (7 if ordered else 4 + parts):
        way = 1 if ordered and (order == "time" or not plain[0].emphasis) else -1
        # Beside the accent, the palest part sets it off best.
        fades = 1 if parts and lit and not theme.branded and (len(lit) > 1 or not ordered) else way
        strong = iter(_accents(pen, len(lit))[::way])
        quiet = iter(_slates(pen, len(plain) - len(lit), 0.42 if parts else 0.95)[::fades])
        colors = [next(strong if head.emphasis == "subject" else quiet) for head in plain]
    elif len(plain) > 1 and (ordered or (parts and not (lit or theme.branded) and len(heads) <= 4)):
        colors = shades(pen, len(plain))[:: 1 if ordered else -1]
    else:  # the accent is kept for the subject
        others = (_nth(pen, n) for n in range(1, len(plain) + 1))
        star = lit[0] if lit else plain[min(len(plain), len(theme.palette), 2) - 1] if plain else None
        colors = [theme.accent if head is star else next(others) for head in plain]
    supply, greys = iter(colors), iter(_greys(pen, len(heads) - len(plain)))
    found = [next(greys if head.kind == "other" else supply) for head in heads]
    return [head.color or _visible(pen, color) for head, color in zip(heads, found, strict=True)]


def _steps(count: int, faintest: float, strongest: float) -> list[float]:
    return [strongest - (strongest - faintest) * n / max(count - 1, 1) for n in range(count)][::-1]


def _slates(pen: Pen, count: int, alone: float = 0.8) -> list[str]:
    """From faint to strong, all quieter than the accent."""
    strongest = 1 if pen.theme.branded else min(0.68 + 0.06 * count, 1) if count > 1 else alone
    steps = _steps(count, 0.34 if count < 4 else 0.26, strongest)
    return [_visible(pen, mix(pen.on.ground, pen.theme.slate, at)) for at in steps]


def _accents(pen: Pen, count: int) -> list[str]:
    return [_visible(pen, toned(pen, pen.theme.accent, at)) for at in _steps(count, 0.48 - 0.04 * count, 1)]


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


def _diverging(pen: Pen, heads: Sequence[Head], tones: Sequence[int | None]) -> list[str]:
    """Against in the accent and for in the second colour, each stronger towards its end of the scale.
    The side that the words are not about is paler."""
    count = len(heads)
    if None in tones:
        tones = [(2 * n > count - 1) - (2 * n < count - 1) for n in range(count)]
    lit = {tone for tone, head in zip(tones, heads, strict=True) if head.emphasis == "subject" and tone}
    colors = []
    for n, tone in enumerate(tones):
        side = [i for i, other in enumerate(tones) if other == tone]
        inward = side.index(n) if side[0] == 0 else side[::-1].index(n)
        strength = (1 - min(0.52, 0.95 / len(side)) * inward) * (0.55 if lit and tone not in lit else 1)
        strong = (
            pen.theme.second if tone == 1 else _nth(pen, 2) if pen.reserved and not lit else pen.theme.accent
        )
        colors.append(_visible(pen, toned(pen, strong, strength)) if tone else pen.theme.grey)
    return colors

"""Which of a theme's colours each series and mark takes."""

from collections.abc import Sequence

from showtable.tools.vector.frame import Frame, Head
from showtable.tools.vector.pen import Pen
from showtable.tools.vector.scene.colors import is_dark, mix


def series_colors(pen: Pen, heads: Sequence[Head], order: str = "none") -> list[str]:
    """A colour for each series or part. Ordered ones get steps that show the order."""
    theme, palette = pen.theme, pen.theme.palette
    plain = [head for head in heads if head.kind != "other"]
    names = pen.fixed_series
    if names and len(plain) <= len(palette) and all(head.text in names for head in plain):
        colors = [_nth(pen, names.index(head.text)) for head in plain]
    elif order == "rating" and len(plain) > 1:
        colors = _diverging(pen, len(plain))[:: -1 if plain[0].tone == 1 else 1]
    elif order == "ordinal" and len(plain) > 3:
        colors = _sequential(pen, len(plain))
    elif order == "time" and len(plain) == 2:
        colors = [palette[1], palette[0]]
    else:
        colors = [_nth(pen, position) for position in range(len(plain))]
        star = next((i for i, head in enumerate(plain) if _accents(pen, head.text)), 0)
        colors[: star + 1] = colors[1 : star + 1] + colors[:1]
    supply = iter(colors)
    greys = iter(mix(pen.on.neutral, theme.ground, 0.35 * (i % 2)) for i in range(len(heads)))
    return [next(greys) if head.kind == "other" else next(supply) for head in heads]


def _accents(pen: Pen, name: str) -> bool:
    name, words = name.partition("(")[0].strip().casefold(), pen.accented.strip("“”").casefold()
    return bool(name and words) and (name.startswith(words) or words.endswith(" " + name))


def _sequential(pen: Pen, count: int) -> list[str]:
    theme = pen.theme
    stops = (
        (theme.ramp[1], theme.ramp[0], theme.ink)
        if theme.dark
        else (mix(theme.ramp[1], "#ffffff", 0.45), theme.ramp[0], theme.band)
    )
    places = (1.75 * i / (count - 1) for i in range(count))
    return [mix(stops[int(place)], stops[int(place) + 1], place % 1) for place in places]


def _nth(pen: Pen, position: int) -> str:
    lap, place = divmod(position, len(pen.theme.palette))
    return mix(pen.theme.palette[place], pen.on.ink if lap % 2 == 0 else pen.on.ground, 0.45 if lap else 0)


def _diverging(pen: Pen, count: int) -> list[str]:
    half, pale = count // 2, "#ffffff" if not is_dark(pen.on.ground) else pen.on.ground
    steps = [0.55 * i / max(half - 1, 1) for i in range(half)]
    first = [mix(pen.theme.palette[0], pale, step) for step in steps]
    last = [mix(pen.theme.ramp[0], pale, step) for step in reversed(steps)]
    return [*first, *[pen.on.neutral] * (count % 2), *last]


def item_colors(pen: Pen, frame: Frame, varied: bool = False) -> list[str]:
    """A colour for each mark of one series: the accent for what the story names, quiet ones elsewhere."""
    theme, items = pen.theme, frame.items
    named = [i for ref in pen.focus for i, item in enumerate(items) if item.values[0].ref == ref]
    if len(items) <= len(theme.palette) and all(item.text in pen.fixed_series for item in items):
        return series_colors(pen, items)
    varied &= len(items) <= len(theme.palette) and all(item.kind != "average" for item in items)
    if frame.order == "rating" or varied:
        colors = series_colors(pen, items, frame.order if frame.order == "rating" else "none")
        if named and theme.palette[0] in colors and frame.order != "rating" and not pen.fixed_series:
            accent = colors.index(theme.palette[0])
            colors[accent], colors[named[0]] = colors[named[0]], colors[accent]
        return colors
    if frame.low < 0 < frame.high:  # the side that the story names takes the accent
        rising = [(item.values[0].number or 0) >= 0 for item in items]
        return [theme.palette[up != (rising[named[0]] if named else False)] for up in rising]
    groups = list(dict.fromkeys(item.group for item in items))
    # A hue of its own tells each panel of a dashboard from the next.
    own = theme.palette[1 + (frame.index - 1) % (3 if theme.dark else 2)]
    ramp = (own, mix(own, pen.on.ground, 0.4)) if frame.index else theme.ramp
    colors = []
    for position, item in enumerate(items):
        if item.kind == "other":
            colors.append(pen.on.neutral)
        elif item.kind == "average":
            colors.append(mix(pen.on.neutral, pen.on.ink, 0.3))
        elif position in named[:4]:
            colors.append(theme.palette[0])
        elif 1 < len(groups) < len(theme.palette):
            colors.append(theme.palette[1 + groups.index(item.group)])
        else:
            along = round(position / max(len(items) - 1, 1), 2)
            colors.append(mix(*ramp, 1 - along if frame.order == "time" else along))
    return colors

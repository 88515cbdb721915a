"""The ground of a page: a wash of colour and the theme's texture, quiet enough to put text on."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, hypot, pi, sin

from showtable.tools.vector.design.themes import Theme
from showtable.tools.vector.page.transform import transform
from showtable.tools.vector.scene import Circle, Gradient, Mark, Point, Poly, Rect, Scene, Wedge
from showtable.tools.vector.scene.colors import fade, mix


@lru_cache(64)  # the rasteriser and the check keep their work for the same tuple
def backdrop(
    theme: Theme, width: int, height: int, beside: bool, pixels: int, mirror: bool
) -> tuple[Mark, ...]:
    """For a page laid out `width` wide and drawn `pixels` wide. Its texture centres clear of the story."""
    centre = (width * 0.68, height * 0.46) if beside else (width * 0.86, 214)
    light = mix(theme.ground, theme.tint, 0.14) if theme.dark else mix(theme.ground, "#ffffff", 0.4)
    wash = Rect(0, 0, width, height + 1, fill=Gradient(light, theme.ground))
    marks = [wash, *_texture(theme, width, height, *centre), *_land(theme, width, height + 1, beside)]
    return tuple(transform(Scene(width, height, theme.ground, marks=marks), pixels, 0, mirror).marks)


def _swell(width: float, height: float, level: float, rise: float, waves: float, phase: float) -> list[Point]:
    crest = [(width * i / 80, level + rise * sin(phase + 2 * pi * waves * i / 80)) for i in range(81)]
    return [*crest, (width, height), (0, height)]


def _scatter(n: int) -> float:
    """From 0 to 1, in steps of the golden ratio, so that no pattern shows."""
    return n * 0.618034 % 1


def _hills(theme: Theme, w: float, h: float, tint: str) -> Iterator[Mark]:
    sea = theme.texture == "waves"
    for n in range(4 if sea else 3):
        crest = (
            (h - 290 + 62 * n, 13, w / 300, 2.0 * n)
            if sea
            else (h - 330 + 95 * n, 56, 0.7 + 0.2 * n, 1.2 + 2.3 * n)
        )
        yield Poly(
            _swell(w, h, *crest), fill=Gradient(fade(tint, 0.15 if theme.dark else 0.17), fade(tint, 0.05))
        )


def _mountains(theme: Theme, w: float, h: float, tint: str) -> Iterator[Mark]:
    for layer, (depth, rise) in enumerate(((0.13, 470), (0.21, 320), (0.29, 190))):
        xs = range(-60 * layer, int(w) + 170, 170 - 25 * layer)
        ridge = [
            (x, h - rise * (0.48 + 0.2 * (n % 2) + 0.32 * _scatter(n + 5 * layer))) for n, x in enumerate(xs)
        ]
        fill = Gradient(mix(theme.ground, tint, depth), mix(theme.ground, tint, depth * 0.4))
        yield Poly([*ridge, (w + 170, h), (-120, h)], fill=fill)
    for n in range(int(w / 55) if theme.texture in ("halo", "hills") else 0):
        x, tall, foot = w * _scatter(n), 46 + 50 * _scatter(n * n), h - 56
        steps = [(0, 1), (0.15, 0.62), (0.07, 0.62), (0.22, 0.3), (0.12, 0.3), (0.28, 0)]
        pine = [(x + side * dx * tall, foot - dy * tall) for side in (1, -1) for dx, dy in steps[::side]]
        yield Poly(pine, fill=mix(theme.ground, tint, 0.36))


def _city(theme: Theme, w: float, h: float, tint: str) -> Iterator[Mark]:
    for layer, (depth, rise) in enumerate(((0.13, 330), (0.24, 200))):
        roofs: list[Point] = []
        x = n = 0
        while x < w:
            n += 1
            width, top = 44 + int(44 * _scatter(n * 3)), h - rise * (0.45 + 0.55 * _scatter(n + 4 * layer))
            step = width * 0.22 * (n % 3 == 0)
            roofs += [
                (x, top + step),
                (x + step, top + step),
                (x + step, top),
                (x + width, top + 14 * (n % 4 == 1)),
            ]
            x += width
        fill = Gradient(mix(theme.ground, tint, depth), mix(theme.ground, tint, depth * 0.6))
        yield Poly([*roofs, (x, h), (0, h)], fill=fill)


def _land(theme: Theme, w: float, h: float, open_sky: bool) -> Iterator[Mark]:
    """A far landscape, tone on tone. Peaks and towers could pass for data behind a standing chart."""
    rugged = theme.texture in ("halo", "hills", "rings", "rays")
    land = (
        _hills if not open_sky else _city if theme.scenery == "skyline" else _mountains if rugged else _hills
    )
    yield from land(theme, w, h, theme.tint)
    if theme.dark:
        for n in range(46):  # scattered by two irrational steps, so that no pattern shows
            x, y = n * 0.7549 % 1 * w, (n * 0.5698 % 1) ** 1.5 * min(h * 0.6, 700)
            yield Circle(x, y, 1 + n % 3 * 0.5, fill=fade(theme.ink, 0.1 + n % 4 * 0.03))


def _texture(theme: Theme, w: float, h: float, cx: float, cy: float) -> Iterator[Mark]:
    tint, accent, reach = theme.tint, theme.palette[0], min(w, h, 1000)
    match theme.texture:
        case "halo":
            for r in (0.74, 0.56):
                yield Circle(cx, cy, reach * r, fill=fade(tint, 0.1))
        case "rings":
            for n in range(1, 8):
                yield Circle(
                    cx, cy, reach * 0.13 * n, stroke=fade(accent, 0.17 - n * 0.018), stroke_width=1.5
                )
            for n in range(4):
                yield Circle(cx, cy, reach * (0.26 + 0.13 * n), fill=fade(tint, 0.045))
        case "grid":
            for x in range(0, int(w), 50):
                yield Rect(x, 0, 1, h, fill=fade(theme.ink, 0.05 if x % 200 else 0.1))
            for y in range(0, int(h), 50):
                yield Rect(0, y, w, 1, fill=fade(theme.ink, 0.05 if y % 200 else 0.1))
            yield Circle(
                cx,
                cy,
                reach * 0.5,
                fill=fade(tint, 0.1),
                stroke=fade(theme.ink, 0.16),
                stroke_width=1.5,
                dash=9,
            )
        case "rays":
            color = fade(tint, 0.09) if theme.dark else fade("#ffffff", 0.3)
            for n in range(18):
                yield Wedge(cx, cy, 0, hypot(w, h), n * 20, 10, fill=color)
        case "hills":
            yield Circle(cx, cy, reach * 0.4, fill=fade(theme.palette[2], 0.14))
        case "waves":
            yield Circle(cx, cy, reach * 0.4, fill="#ffffff80")
        case "orbs":
            yield Circle(cx, cy, reach * 0.52, fill=Gradient(fade(tint, 0.17), fade(tint, 0.02)))
            yield Circle(w * 0.99, h * 0.04, reach * 0.24, fill=Gradient(fade(tint, 0.03), fade(tint, 0.15)))
        case "arches":
            for n in range(3):
                r = reach * (0.62 - 0.15 * n)
                yield Rect(cx - r, max(cy, reach * 0.6) - r, 2 * r, h + r, (r, r, 0, 0), fill=fade(tint, 0.1))
        case "dots":
            yield Circle(cx, cy, reach * 0.5, fill="#ffffff70")
            for n in range(240):  # a sunflower's spiral, fading outwards like a halftone
                far, turn = reach * 0.5 + 26 * n**0.5, n * 2.39996
                yield Circle(
                    cx + far * cos(turn), cy + far * sin(turn), 6.5 - n / 55, fill=fade(accent, 0.12)
                )
        case "beams":
            for n, (start, breadth) in enumerate(((0.0, 0.3), (0.36, 0.08), (-0.14, 0.06))):
                left, right, lean = cx + reach * start, cx + reach * (start + breadth), h * 0.45
                beam = [(left, 0.0), (right, 0.0), (right - lean, h), (left - lean, h)]
                yield Poly(beam, fill=fade(theme.palette[2] if n == 0 else tint, 0.13))

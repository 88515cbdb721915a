"""Where each run and glyph of a text lies on the page, and the glyphs' outlines."""

from array import array
from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import accumulate, groupby
from math import inf
from operator import add, itemgetter
from typing import NamedTuple, TypeVar

import numpy as np
import uharfbuzz as hb

from showtable.tools.vector.scene import Text
from showtable.tools.vector.scene.geometry import CLOSE, CURVE, LINE, MOVE, Layer, Outline, turn
from showtable.tools.vector.text.fonts import Face
from showtable.tools.vector.text.shaping import Run, is_rtl, shape

_FEWEST_GLYPHS = 7
ANCHORS = {"left": 0.0, "center": 0.5, "right": 1.0}

Edges = tuple[float, float, float, float]
"""Left, top, right and bottom."""
T = TypeVar("T")


class PlacedRun(NamedTuple):
    run: Run
    line: int
    x: float
    y: float


def placed_runs(text: Text) -> Iterator[PlacedRun]:
    """Every run with its left end and baseline, line by line and from left to right, before any turn."""
    rtl = is_rtl("".join(text.lines))
    for number, words in enumerate(text.lines):
        line = shape(words, text.font, rtl)
        x = text.x - ANCHORS[text.align] * (line.width + line.gaps * text.tracking) * text.size
        y = text.y + number * text.leading * text.size
        for run in line.runs:
            yield PlacedRun(run, number, x, y)
            x += (run.width + run.gaps * text.tracking) * text.size


def reading_order(text: Text) -> list[list[PlacedRun]]:
    """Each line's runs in the order they were typed."""
    lines: list[list[PlacedRun]] = [[] for _ in text.lines]
    for placed in sorted(placed_runs(text), key=lambda placed: placed.run.start):
        lines[placed.line].append(placed)
    return lines


def _colors(placed: PlacedRun, text: Text) -> list[str]:
    """The colour of each character of a run."""
    run = placed.run
    found = [text.color] * len(run.text)
    for line, start, end, color in text.spans:
        if line == placed.line:
            for index in range(max(start - run.start, 0), min(end - run.start, len(found))):
                found[index] = color
    return found


def colored_pieces(placed: PlacedRun, text: Text) -> list[tuple[str, str]]:
    """A run's characters, parted where their colour changes."""
    if not text.spans:
        return [(placed.run.text, text.color)]
    pairs = groupby(zip(placed.run.text, _colors(placed, text), strict=True), itemgetter(1))
    return [("".join(character for character, _ in group), color) for color, group in pairs]


def _origins(run: Run, tracking: float) -> tuple[list[float], list[float] | None]:
    """Each glyph's x, and its y if any is off the baseline: from the run's origin, in font units, y down."""
    extra = tracking * run.face.em if run.gaps else 0
    steps = [advance and advance + extra for advance in run.advances] if extra else run.advances
    xs: list[float] = [0, *accumulate(steps[:-1])]
    if not run.offsets:
        return xs, None
    ys = [0.0] * len(xs)
    for index, x, y in run.offsets:
        # A mark takes no room, and sits on the letter before the gap.
        xs[index] += x if steps[index] or run.rtl else x - extra
        ys[index] = y
    return xs, ys


def run_edges(run: Run, tracking: float) -> Edges | None:
    """The edges of a run's ink in font units, or None if it is blank."""
    xs, ys = _origins(run, tracking)
    lefts, tops, rights, bottoms = zip(*map(_kept(_glyph_edges, run.face), run.glyphs), strict=True)
    if ys:
        tops, bottoms = tuple(map(add, ys, tops)), tuple(map(add, ys, bottoms))
    left = min(map(add, xs, lefts))
    return None if left == inf else (left, min(tops), max(map(add, xs, rights)), max(bottoms))


def run_layers(placed: PlacedRun, text: Text) -> list[Layer]:
    """A run as outlines on the page, each of one colour."""
    layers = _level_layers(placed, text)
    return [layer.transformed(turn(text.angle, text.x, text.y)) for layer in layers] if text.angle else layers


def _level_layers(placed: PlacedRun, text: Text) -> list[Layer]:
    run, _, x, y = placed
    face = run.face
    stretches = [(text.color, len(run.glyphs))]
    if text.spans:
        by_color = groupby(map(_colors(placed, text).__getitem__, run.clusters))
        stretches = [(color, len(list(group))) for color, group in by_color]
    layers, start = [], 0
    for color, count in stretches:
        for ink in _outlines(run, text.tracking, start, start + count, x, y, text.size / face.em):
            layers.append(Layer(ink, color, color if face.thicken else None, face.thicken * text.size))
        start += count
    return layers


def _outlines(
    run: Run, tracking: float, start: int, end: int, x: float, y: float, scale: float
) -> Iterator[Outline]:
    """The run's glyphs from `start` to `end`, a word or two at a time, which ThorVG paints twice as fast."""
    # Last glyph first: ThorVG finds each cell by walking its row from the left, so this halves its time.
    backward = slice(end - 1, start - 1 if start else None, -1)
    verbs, points, counts = zip(*map(_kept(_glyph_outline, run.face), run.glyphs[backward]), strict=True)
    xs, ys = _origins(run, tracking)
    places = np.array((list(map(complex, xs, ys)) if ys else xs)[backward], np.complex64)
    whole = Outline(b"", np.frombuffer(b"".join(points), np.complex64) + places.repeat(counts))
    placed = whole.placed(x, y, scale).points
    first = done = 0
    for at, total in enumerate(accumulate(counts), 1):
        if at == len(counts) or (not verbs[at] and at - first >= _FEWEST_GLYPHS):
            yield Outline(b"".join(verbs[first:at]), placed[done:total])
            first, done = at, total


@lru_cache(maxsize=256)
def _kept(read: Callable[[Face, int], T], face: Face) -> Callable[[int], T]:
    """A cache for each face. Numbers and plain tuples are quick to find, and no work for the collector."""
    return lru_cache(maxsize=4096)(partial(read, face))


def _glyph_edges(face: Face, glyph: int) -> Edges:
    extents = face.font.get_glyph_extents(glyph)
    if not extents or not extents.width:
        return inf, inf, -inf, -inf
    left, top, width, height = extents
    return left, -top, left + width, -top - height


def _glyph_outline(face: Face, glyph: int) -> tuple[bytes, bytes, int]:
    """The verbs, the points as complex64 in font units with y down, and how many points there are."""
    verbs, numbers = bytearray(), array("f")

    def draw(verb: bytes, *arguments: float) -> None:
        verbs.extend(verb)
        numbers.extend(arguments[:-1])  # the last is the caller's own data

    # With no function for quadratics, HarfBuzz raises them to cubics.
    pen = hb.DrawFuncs()
    pen.set_move_to_func(partial(draw, MOVE))
    pen.set_line_to_func(partial(draw, LINE))
    pen.set_cubic_to_func(partial(draw, CURVE))
    pen.set_close_path_func(partial(draw, CLOSE))
    face.font.draw_glyph(glyph, pen, None)
    return bytes(verbs), np.frombuffer(numbers, np.complex64).conj().tobytes(), len(numbers) // 2

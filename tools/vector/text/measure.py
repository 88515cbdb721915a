"""Measuring and wrapping text for the layouts. Lengths are pixels."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from showtable.tools.vector.scene import Align, Box, Font, Rect, Text
from showtable.tools.vector.scene.geometry import outline, turn
from showtable.tools.vector.text.caches import for_one_picture
from showtable.tools.vector.text.fonts import Face, face_of
from showtable.tools.vector.text.glyphs import Edges, placed_runs, run_edges
from showtable.tools.vector.text.shaping import JOINED, clusters, is_rtl, shape

__all__ = ["cap_height", "is_rtl", "line_boxes", "measure", "min_width", "missing_glyphs", "wrap"]

# A line may end after a space, or after a dash or slash between words: never inside "-5" or "3-4".
_BREAK = re.compile(r"(?<=[ \t\u200b\u3000])(?![ \t])|(?<=[^\W\d]{2}[-–—/])(?=[^\W\d]{2})")
_UNSPACED = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U0001f000-\U0003ffff]"  # slow to compile
_NEVER_FIRST = frozenset("、。，．：；？！％）］｝〉》」』】〕ー々ゃゅょっャュョッ・…”’,.:;?!%)]} ")
_NEVER_LAST = frozenset("（［｛〈《「『【〔“‘([{$¥￥£€")
# A width that came from `measure` must still fit after the caller's arithmetic.
_SLACK = 1e-6
_DOUBT = 0.25  # ems by which a line on its own can differ from the same words inside its paragraph


def measure(text: str, font: Font, size: float, tracking: float = 0.0) -> float:
    """The advance of a line, or of the widest if there are several."""
    if "\n" in text:
        return max(measure(line, font, size, tracking) for line in text.split("\n"))
    line = shape(text, font, is_rtl(text))
    return (line.width + line.gaps * tracking) * size


def wrap(text: str, font: Font, size: float, width: float, tracking: float = 0.0) -> tuple[str, ...]:
    """All of the text, in lines no wider than `width` unless a single character is."""
    lines: list[str] = []
    for paragraph in text.split("\n"):
        paragraph = paragraph.strip()
        if not paragraph or measure(paragraph, font, size, tracking) <= width + _SLACK:
            lines.append(paragraph)
        else:
            lines += _break(paragraph, font, (width + _SLACK) / size, tracking)
    return tuple(lines)


def min_width(text: str, font: Font, size: float) -> float:
    """The narrowest width at which `wrap` breaks no word."""
    return _widest_word(text, face_of(font), font) * size


@for_one_picture
def _widest_word(text: str, _face: Face, font: Font) -> float:
    words = {piece.strip() for paragraph in text.split("\n") for piece in _pieces(paragraph)}
    return max((measure(word, font, 1) for word in words), default=0.0)


def cap_height(font: Font) -> float:
    """The height of a capital, in ems."""
    return face_of(font).cap_height


def missing_glyphs(lines: Sequence[str], font: Font) -> str:
    """The characters that no face can draw, each once."""
    rtl, lost = is_rtl("".join(lines)), ""
    for line in lines:
        for run in shape(line, font, rtl).runs:
            if not all(run.glyphs):
                lost += "".join(
                    run.text[at] for at, glyph in zip(run.clusters, run.glyphs, strict=True) if not glyph
                )
    return lost and "".join(dict.fromkeys(lost))


def line_boxes(text: Text) -> list[Box]:
    """The box around each line's ink. A blank line's has no size."""
    setting = text.font, text.size, text.align, text.leading, text.tracking
    boxes = _level_boxes(text.lines, text.x, text.y, *setting)
    if text.angle:
        return [outline(Rect(*box)).transformed(turn(text.angle, text.x, text.y)).bounds() for box in boxes]
    return list(boxes)


@for_one_picture  # a kit's proof, the check and the figure's points each ask
def _level_boxes(
    lines: tuple[str, ...],
    x: float,
    y: float,
    font: Font,
    size: float,
    align: Align,
    leading: float,
    tracking: float,
) -> tuple[Box, ...]:
    text = Text(lines, x, y, font, size, "", align, leading, tracking)
    inks: list[list[Edges]] = [[] for _ in text.lines]
    for placed in placed_runs(text):
        run, line, x, y = placed
        if edges := run_edges(run, text.tracking):
            scale = text.size / run.face.em
            left, top, right, bottom = edges
            inks[line].append((x + left * scale, y + top * scale, x + right * scale, y + bottom * scale))
    boxes = []
    for line, ink_edges in enumerate(inks):
        baseline = text.y + line * text.leading * text.size
        left, top, right, bottom = _union(ink_edges or [(text.x, baseline, text.x, baseline)])
        boxes.append(Box(left, top, right - left, bottom - top))
    return tuple(boxes)


def _union(edges: list[Edges]) -> Edges:
    if len(edges) == 1:
        return edges[0]
    lefts, tops, rights, bottoms = zip(*edges, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def _pieces(paragraph: str) -> list[str]:
    """The stretches that no line end may split, each with the spaces after it."""
    words = [word for word in _BREAK.split(paragraph) if word]
    if paragraph.isascii() or not (unspaced := re.compile(_UNSPACED)).search(paragraph):
        return words
    pieces = []
    for word in words:
        previous, *rest = clusters(word)
        pieces.append(previous)
        for cluster in rest:
            may_break = unspaced.match(previous) or unspaced.match(cluster)
            if may_break and previous not in _NEVER_LAST and cluster not in _NEVER_FIRST:
                pieces.append(cluster)
            else:
                pieces[-1] += cluster
            previous = cluster
    return pieces


def _break(paragraph: str, font: Font, room: float, tracking: float) -> Iterator[str]:
    """Lines of at most `room` ems."""
    reach = _reach(paragraph, face_of(font), font, tracking)
    sure = 0 if JOINED.search(paragraph) else room - _DOUBT

    def fits(start: int, end: int) -> bool:
        # The whole paragraph's advances settle most ends. Alone, a line may kern or join differently.
        words = paragraph[start:end].rstrip()
        guess = reach[start + len(words)] - reach[start]
        return guess < sure or (guess <= room + _DOUBT and measure(words, font, 1, tracking) <= room)

    def last_fitting(start: int, ends: Sequence[int]) -> int | None:
        first, last = bisect_right(ends, start), bisect_right(reach, reach[start] + room + _DOUBT)
        # One end more, since spaces may hang past the edge.
        candidates = ends[first : bisect_right(ends, last) + 1]
        return next((end for end in reversed(candidates) if fits(start, end)), None)

    word_ends = _ends(paragraph, _pieces)
    start = 0
    while start < len(paragraph):
        end = last_fitting(start, word_ends)
        if end is None:
            letter_ends = _ends(paragraph, clusters)
            end = last_fitting(start, letter_ends) or letter_ends[bisect_right(letter_ends, start)]
        if line := paragraph[start:end].strip():
            yield line
        start = end


@for_one_picture
def _ends(paragraph: str, split: Callable[[str], list[str]]) -> Sequence[int]:
    return array("I", accumulate(map(len, split(paragraph))))


@for_one_picture  # a layout tries a paragraph at many widths and sizes
def _reach(paragraph: str, _face: Face, font: Font, tracking: float) -> Sequence[float]:
    """The ems taken up by the first 0, 1, 2... characters."""
    widths = [0.0] * len(paragraph)
    for run in shape(paragraph, font, is_rtl(paragraph)).runs:
        em, extra = run.face.em, tracking if run.gaps else 0
        for at, advance in zip(run.clusters, run.advances, strict=True):
            widths[run.start + at] += advance and advance / em + extra
    return array("d", accumulate(widths, initial=0.0))

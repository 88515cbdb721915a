"""One line of text as runs of glyphs, each run in one face and one direction. Lengths are ems."""

import re
import unicodedata
from array import array
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from operator import itemgetter
from typing import NamedTuple

import uharfbuzz as hb

from showtable.tools.vector.scene import Font
from showtable.tools.vector.text.caches import for_one_picture
from showtable.tools.vector.text.fonts import EMOJI, Face, emoji_face, face_of, fallbacks

# Figures line up with capitals, and no ligature redraws what was typed: "->" stays two characters.
FEATURES = {"lnum": True, "liga": False, "clig": False, "calt": False}
# Left-to-right letters and punctuation that are one cluster each: nearly all text.
_PLAIN = re.compile("[ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff‐-‧‰-⁈₠-₿−]*")
# Such wide ranges are slow to compile, so these two wait until they are needed.
_IDEOGRAPHS = "[\u3001\u3002\u3041-\u3096\u30a1-\u30fc\u4e00-\u9fff\uac00-\ud7a3\uff01-\uff5e]+"
_HAN = "[\u2e80-\u9fff\uff00-\uffef]"
# Scripts whose letters join or stack. Tracking would tear them, and they need their fonts' own features.
JOINED = re.compile("[\u0600-\u109f\u1780-\u18af\ufb50-\ufdff\ufe70-\ufefc]")
_KANA = re.compile("[\u3040-\u30ff]")
_BLANK = re.compile("[\t-\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_INVISIBLE = re.compile("[\xad\u034f\u061c\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff]")


class Run(NamedTuple):
    text: str
    start: int
    """Where `text` begins in its line."""
    face: Face
    rtl: bool
    width: float
    gaps: int
    """How many times tracking is added."""
    glyphs: Sequence[int]
    """From left to right, as are the fields below. Zero is a missing glyph."""
    clusters: Sequence[int]
    """Where in `text` each glyph's character is."""
    advances: Sequence[int]
    """In font units."""
    offsets: tuple[tuple[int, int, int], ...]
    """The index, x and y of each glyph that is moved off the pen, with y down."""


class Line(NamedTuple):
    runs: tuple[Run, ...]
    """From left to right."""
    width: float
    gaps: int


def printable(text: str) -> str:
    """The same length, with control characters made blank: XML cannot hold them and fonts lack them."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\u200b", _BLANK.sub(" ", text))


def is_rtl(text: str) -> bool:
    """Whether the first letter with a direction reads right to left."""
    if text.isascii():
        return False
    kinds = map(unicodedata.bidirectional, text)
    return next((kind != "L" for kind in kinds if kind in ("L", "R", "AL")), False)


def language(text: str) -> str:
    """Chooses between regional letter forms, which the process's locale otherwise would."""
    if text.isascii() or not re.search(_HAN, text):
        return "en"
    return "ja" if _KANA.search(text) else "zh-CN"


def clusters(text: str) -> list[str]:
    """What a reader sees as single characters."""
    if _PLAIN.fullmatch(text) or _PLAIN.fullmatch(re.sub(_IDEOGRAPHS, "", text)):
        return list(text)
    import regex

    return list(regex.findall(r"\X", text))


def shape(text: str, font: Font, rtl: bool) -> Line:
    """Shape one line of a paragraph that reads in the given direction."""
    return _shape(text, face_of(font), font.weight, rtl)


@for_one_picture
def _shape(text: str, face: Face, weight: int, rtl: bool) -> Line:
    if text and not rtl and _PLAIN.fullmatch(text):
        run = _run(text, 0, face, False)
        if all(run.glyphs):
            return Line((run,), run.width, run.gaps)
    runs = _mixed_runs(printable(text), face, weight, rtl)
    return Line(runs, sum(run.width for run in runs), sum(run.gaps for run in runs))


def _run(text: str, start: int, face: Face, rtl: bool) -> Run:
    joined = JOINED.search(text)
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.direction = "rtl" if rtl else "ltr"
    buffer.language = language(text)
    buffer.guess_segment_properties()
    hb.shape(face.font, buffer, None if joined else FEATURES)
    infos, positions = buffer.glyph_infos, buffer.glyph_positions
    advances = [position.x_advance for position in positions]
    return Run(
        text,
        start,
        face,
        rtl,
        sum(advances) / face.em,
        0 if joined else len(advances) - advances.count(0),
        array("H", [info.codepoint for info in infos]),
        array("I", [info.cluster for info in infos]),
        array("i", advances),
        tuple(
            [(n, at.x_offset, -at.y_offset) for n, at in enumerate(positions) if at.x_offset or at.y_offset]
        ),
    )


def _mixed_runs(text: str, face: Face, weight: int, rtl: bool) -> tuple[Run, ...]:
    pieces = clusters(text)
    starts = [0, *accumulate(map(len, pieces))]
    levels = _levels(text, rtl)
    faces: list[Face] = []
    for piece in pieces:
        # A space stays in the face before it, so that a phrase is one run.
        previous = faces[-1] if faces and piece == " " and faces[-1].family != EMOJI else None
        faces.append(previous or _face_for(piece, face, weight))
    ranked, last = [], 0
    for (level, chosen), group in groupby(zip(map(levels.__getitem__, starts[:-1]), faces, strict=True)):
        first, last = last, last + len(list(group))
        start, end = starts[first], starts[last]
        ranked.append((level, _run(text[start:end], start, chosen, level % 2 == 1)))
    for depth in range(max(levels, default=0), 0, -1):
        stretches = groupby([(item[0] >= depth, item) for item in ranked], itemgetter(0))
        ranked = [item for deep, pairs in stretches for _, item in list(pairs)[:: -1 if deep else 1]]
    return tuple(run for _, run in ranked)


def _levels(text: str, rtl: bool) -> list[int]:
    """Each character's depth under the Unicode bidirectional algorithm: odd reads right to left."""
    if not rtl and not {"R", "AL", "AN", "RLE", "RLO", "RLI"} & set(map(unicodedata.bidirectional, text)):
        return [0] * len(text)
    from bidi import get_display

    # Only the debug form gives the levels, one for each byte of UTF-8.
    report = get_display(text, base_dir="R" if rtl else "L", debug=True)
    by_byte = re.findall(r"Level\(\n\s*(\d+)", report)
    offsets = accumulate((len(character.encode()) for character in text[:-1]), initial=0)
    return [int(by_byte[offset]) for offset in offsets] if text else []


@lru_cache(maxsize=16_384)
def _face_for(cluster: str, face: Face, weight: int) -> Face:
    import regex

    needed = _INVISIBLE.sub("", cluster)
    if regex.search(r"\p{EPres}(?!\ufe0e)|\p{Emoji}\ufe0f", cluster) and emoji_face(weight).covers(needed[0]):
        return emoji_face(weight)
    if face.covers(unicodedata.normalize("NFC", needed)):
        return face
    for wanted in (needed, needed[0]):
        for other in fallbacks(needed[0], weight):
            if other.covers(wanted):
                return other
    return face

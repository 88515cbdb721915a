"""Reading the text in a picture, with the PaddleOCR models that rapidocr ships.

The two networks are run directly. rapidocr's own pipeline pads every crop to 320 px, which costs
several times the work on a chart's short numbers, and it keeps no place or confidence for a character.
"""

import math
import os
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from showtable.tools.audit.images import Source, open_image
from showtable.tools.audit.outlines import Bounds, figure_boxes, is_stroke
from showtable.tools.errors import require

Pixels = NDArray[Any]

LINE_HEIGHT = 48
"""The recogniser's input height. It emits one frame for every 8 px across."""
BAND, BAND_OVERLAP = 1024, 128
"""A tall page goes through the detector in bands, so that memory does not grow with it."""
MOST_FIGURES = 250
_ROUND_SHAPES = "Oo〇○"
"""What the recogniser makes of a zero that stands alone."""


class Word(NamedTuple):
    """A run of text on one line: a word, a number or a whole phrase."""

    text: str
    box: Bounds
    score: float = 1
    places: tuple[float, ...] = ()
    """The middle of each character, from 0 to 1 along the run. Empty if evenly spread or not known."""
    scores: tuple[float, ...] = ()
    """The confidence in each character."""
    level: bool = True
    """False for text that is turned or slanted."""


class _Region(NamedTuple):
    x: float
    y: float
    length: float
    height: float
    angle: float = 0
    """About (x, y), its middle; in radians, clockwise."""

    @property
    def box(self) -> Bounds:
        cos, sin = abs(math.cos(self.angle)), abs(math.sin(self.angle))
        dx, dy = (self.length * cos + self.height * sin) / 2, (self.length * sin + self.height * cos) / 2
        return self.x - dx, self.y - dy, self.x + dx, self.y + dy


def read_text(image: Source) -> list[Word]:
    """Every run of text in the picture, from top to bottom."""
    page = Page(image)
    return sorted(page.read_closely(page.read()), key=lambda word: (word.box[1], word.box[0]))


def readable(text: str) -> bool:
    """Whether the recogniser knows this text's script."""
    known = _known_characters()
    return all(character in known for character in text if character.isalnum())


class Page:
    """A picture that can be read quickly, and then more closely where that leaves doubt."""

    def __init__(self, image: Source) -> None:
        self._cv2 = require("cv2", "ocr")
        self._pixels = np.ascontiguousarray(np.asarray(open_image(image))[:, :, ::-1])
        height, width, _ = self._pixels.shape
        self._scale = min(max(1600 / width, 700 / height), 2, math.sqrt(16e6 / (width * height)))

    def read(self) -> list[Word]:
        return self._rejoined(self._words(self._detect(self._resized(0.75))))

    def read_closely(self, words: Sequence[Word]) -> list[Word]:
        """Add what `words` lack. The detector overlooks text beside large flat areas, so remove those."""
        cv2, pixels = self._cv2, self._resized(1)
        kernel = np.ones((15, 15), np.uint8)
        dark, light = (cv2.morphologyEx(pixels, op, kernel) for op in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT))
        # Letters differ from the median around them; the gaps between letters, which also respond, do not.
        ink = cv2.min(cv2.max(dark, light), cv2.absdiff(pixels, cv2.medianBlur(pixels, 31)))
        ink = cv2.max(cv2.max(ink[:, :, 0], ink[:, :, 1]), ink[:, :, 2])
        regions = self._detect(cv2.cvtColor(255 - cv2.add(ink, ink // 2), cv2.COLOR_GRAY2BGR))
        fresh = self._words(r for r in regions if not any(_agree(r.box, word.box) for word in words))
        kept = list(words)
        # Where the two passes cut the same text differently, believe the one that reads more of it.
        while fresh:
            rivals = [word for word in kept if clash(word, fresh[0])]
            team = [fresh[0], *(word for word in fresh[1:] if any(clash(word, r) for r in rivals))]
            fresh = [word for word in fresh if word not in team]
            # Overlapping pieces read a character twice, so the fewer pieces get the benefit of the doubt.
            handicap = 0.1 if len(rivals) <= len(team) else -0.35
            if sum(map(_evidence, team)) > sum(map(_evidence, rivals)) + handicap * bool(rivals):
                kept = [word for word in kept if word not in rivals] + team
        return self._rejoined(kept)

    def read_figures(self, words: Sequence[Word]) -> list[Word]:
        """Short figures outside the `words` that are sure, found without the detector. Many are icons."""
        sure = [w.box for w in words if min(w.scores, default=0) > 0.9 and (w.text[1:] or w.text.isdecimal())]
        figures, strokes = list[Word](), list[Word]()
        for box in figure_boxes(self._pixels, sure, self._scale)[:MOST_FIGURES]:
            x, y, length, height, _ = _upright(box)
            if any(covered(box, f.box) > 0.8 and _upright(f.box).height > 2.2 * height for f in figures):
                continue  # a piece of that figure, such as a ring of its %
            region = _Region(x, y, length + 0.4 * height, 1.4 * height)
            word = self._recognise(region, as_figure=True)
            if word.score > 0.85 and any(map(str.isdecimal, word.text)):
                (strokes if word.text == "1" and is_stroke(self._pixels, box) else figures).append(word)
        # A blurred 1 is a plain stroke too, but ticks come in crowds.
        return figures + strokes if len(strokes) < 6 else figures

    def reread(self, word: Word) -> list[Word]:
        """Other readings of the same place, cropped and stretched differently."""
        if not word.level:
            return []
        x, y, length, height, _ = _upright(word.box)
        crops = ((0.5, 1.1, 1.4), (0, 0.8, 1.0), (-0.3, 0.9, 1.5), (1.2, 1.3, 1.2))
        return [
            self._recognise(_Region(x, y, max(length + wider * height, 4), height * taller), stretch)
            for wider, taller, stretch in crops
        ]

    def _resized(self, factor: float) -> Pixels:
        height, width = (
            max(1, round(side * self._scale * factor / 32)) * 32 for side in self._pixels.shape[:2]
        )
        method = self._cv2.INTER_AREA if self._scale * factor < 0.9 else self._cv2.INTER_CUBIC
        resized: Pixels = self._cv2.resize(self._pixels, (width, height), interpolation=method)
        return resized

    def _detect(self, pixels: Pixels) -> Iterator[_Region]:
        cv2 = self._cv2
        heat = np.empty(pixels.shape[:2], np.float32)
        for top in range(0, max(len(pixels) - BAND_OVERLAP, 1), BAND - BAND_OVERLAP):
            skip = BAND_OVERLAP // 2 if top else 0
            heat[top + skip : top + BAND] = _run("det", pixels[top : top + BAND])[0, skip:]
        zoom = np.array(self._pixels.shape[1::-1], np.float32) / np.array(heat.shape[::-1], np.float32)
        contours, _ = cv2.findContours(
            (heat > 0.25).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
        )
        for contour in contours:
            x, y, w, h = cv2.boundingRect(contour)
            if min(w, h) < 3 or heat[y : y + h, x : x + w].max() < 0.5:
                continue
            middle, (length, height), degrees = cv2.minAreaRect((contour + 0.5).astype(np.float32) * zoom)
            if length < height:
                length, height, degrees = height, length, degrees + 90
            degrees = (degrees + 90) % 180 - 90
            if abs(degrees) < 3 or length < 2.5 * height:
                middle, (length, height), degrees = (x + w / 2, y + h / 2) * zoom, (w, h) * zoom, 0
            # The detector marks a shrunken core of each line.
            margin = 2 * 1.6 * length * height / (2 * (length + height)) + 2 * zoom[0]
            yield _Region(*map(float, (*middle, length + margin, height + margin, math.radians(degrees))))

    def _words(self, regions: Iterator[_Region]) -> list[Word]:
        words = []
        for region in regions:
            x, y, length, height, angle = region
            views = [region]
            if abs(angle) > 1.2:  # it may run up or down, or be one tall digit
                views += [region._replace(angle=angle + math.pi), _Region(x, y, height, length)]
            word = max(map(self._recognise, views), key=_evidence)
            if word.score > 0.5 or len(word.text) > 3:
                words.append(word)
        return words

    def _rejoined(self, words: list[Word]) -> list[Word]:
        """The detector cuts very large text into pieces, such as "1." and "4". Read those as one."""
        joined: list[Word] = []
        for word in sorted(words, key=lambda word: word.box[0]):
            for i, before in enumerate(joined):
                if _is_cut(before, word):
                    top, bottom = min(before.box[1], word.box[1]), max(before.box[3], word.box[3])
                    left, right = before.box[0], max(before.box[2], word.box[2])
                    whole = self._recognise(_upright((left, top, right, bottom)))
                    if whole.score > max(0.9, min(before.score, word.score) - 0.05):
                        joined[i] = whole
                        break
            else:
                joined.append(word)
        return joined

    def _recognise(self, region: _Region, stretch: float = 1.1, as_figure: bool = False) -> Word:
        cv2 = self._cv2
        x, y, length, height, angle = region
        width = min(max(round(length / height * LINE_HEIGHT * stretch / 8) * 8, 16), 4096)
        cos, sin = math.cos(angle), math.sin(angle)
        size = max(round(length), 1), max(round(height), 1)
        dx, dy = size[0] / 2, size[1] / 2
        view = np.array(
            [[cos, -sin, round(x - dx * cos + dy * sin)], [sin, cos, round(y - dx * sin - dy * cos)]]
        )
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crop = cv2.warpAffine(self._pixels, view, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        method = cv2.INTER_AREA if height > LINE_HEIGHT else cv2.INTER_CUBIC
        frames = _run("rec", cv2.resize(crop, (width, LINE_HEIGHT), interpolation=method))
        if as_figure:
            zero, *others = _zeros()
            frames[:, zero] += frames[:, others].sum(axis=1)
            frames[:, others] = 0
        best = frames.argmax(axis=1)
        kept = np.flatnonzero((best != 0) & (best != np.append(0, best[:-1])))  # no blanks, no repeats
        # A character held over two frames is as sure as the better of them.
        scores = np.maximum(frames[kept, best[kept]], frames[np.minimum(kept + 1, len(best) - 1), best[kept]])
        return Word(
            "".join(_alphabet()[i] for i in best[kept]),
            region.box,
            float(scores.mean()) if len(kept) else 0,
            tuple(((kept + 0.5) / len(best)).tolist()),
            tuple(scores.tolist()),
            level=not angle,
        )


def _upright(box: Bounds) -> _Region:
    left, top, right, bottom = box
    return _Region((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)


def _is_cut(left: Word, right: Word) -> bool:
    a, b = _upright(left.box), _upright(right.box)
    short, tall = sorted((a.height, b.height))
    in_line = left.level and right.level and short > 0.5 * tall and abs(a.y - b.y) < 0.3 * tall
    return in_line and right.box[0] < left.box[2] and min(left.score, right.score) > 0.5


def _evidence(word: Word) -> float:
    return sum(
        score - 0.7 for character, score in zip(word.text, word.scores, strict=True) if character != " "
    )


def _agree(a: Bounds, b: Bounds) -> bool:
    return min(covered(a, b), covered(b, a)) > 0.6 and abs(a[0] - b[0]) + abs(a[2] - b[2]) < (a[3] - a[1]) / 2


def clash(a: Word, b: Word) -> bool:
    return max(covered(a.box, b.box), covered(b.box, a.box)) > 0.4


def covered(box: Bounds, by: Bounds) -> float:
    across, down = (max(0, min(box[i + 2], by[i + 2]) - max(box[i], by[i])) for i in (0, 1))
    return across * down / ((box[2] - box[0]) * (box[3] - box[1]))


def _run(model: str, pixels: Pixels) -> Pixels:
    batch = pixels.transpose(2, 0, 1)[None].astype(np.float32, order="C") / 127.5 - 1
    output: Pixels = _session(model).run(None, {"x": batch})[0][0]
    return output


@cache
def _session(model: str) -> Any:
    runtime = require("onnxruntime", "ocr")
    options = runtime.SessionOptions()
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.enable_mem_pattern = False  # it would keep a plan for every shape of input
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = Path(require("rapidocr", "ocr").__path__[0], "models", f"PP-OCRv6_{model}_small.onnx")
    return runtime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


@cache
def _alphabet() -> list[str]:
    return ["", *_session("rec").get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


@cache
def _zeros() -> list[int]:
    return [_alphabet().index(shape) for shape in f"0{_ROUND_SHAPES}" if shape in _known_characters()]


@cache
def _known_characters() -> frozenset[str]:
    return frozenset(_alphabet())

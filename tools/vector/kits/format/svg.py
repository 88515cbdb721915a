"""The shapes of an SVG file. The file is data: nothing that it names is ever opened."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import Any

import numpy as np
from lxml import etree

from showtable.tools.errors import InputError
from showtable.tools.vector.scene import IDENTITY, Art, Blend, Circle, Group, Matrix, Paint, Path, Poly, Rect
from showtable.tools.vector.scene.geometry import Outline, compose, joined, outline, turn
from showtable.tools.vector.scene.thorvg import parse_path

MOST_BYTES, MOST_DEPTH, MOST_ELEMENTS, MOST_POINTS, FARTHEST = 100_000, 24, 6_000, 150_000, 20_000
CURRENT = "#?color"
"""Stands for `currentColor` until a row's colour is known. An alpha may follow, as in a hex colour."""

Element = Any
Style = dict[str, str]

_SVG = "{http://www.w3.org/2000/svg}"
_SHAPES = {"path", "rect", "circle", "ellipse", "line", "polygon", "polyline"}
DRAWN = {"g", "use", *_SHAPES}
_GRADIENTS = {"linearGradient", "radialGradient"}
_UNDRAWN = {"defs", "clipPath", "stop", "title", "desc", "metadata", *_GRADIENTS}
_INHERITED = {"fill", "fill-opacity", "fill-rule", "color", "stroke", "stroke-width", "stroke-opacity"}
_INHERITED |= {"stroke-dasharray", "stroke-linecap"}
_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_CIRCLE = outline(Circle(0, 0, 1))
_REFERENCE = re.compile(r"""url\(\s*['"]?#([^)'"\s]+)['"]?\s*\)""")


class BadKit(InputError):
    """Says in one line what is wrong with a kit."""


class Svg:
    def __init__(self, text: str) -> None:
        if len(text) > MOST_BYTES or len(data := text.encode(errors="replace")) > MOST_BYTES:
            raise BadKit(f"A kit may have at most {MOST_BYTES // 1000} kB.")
        if re.search("<!(DOCTYPE|ENTITY)", text):
            raise BadKit("A kit may not have a DOCTYPE or entities.")
        parser = etree.XMLParser(
            encoding="utf-8", resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
        )
        try:
            self.root: Element = etree.fromstring(data.strip(), parser)
        except etree.XMLSyntaxError as error:
            raise BadKit(f"The kit is not well-formed XML: {error.msg[:120]}.") from None
        if tag(self.root) != "svg":
            raise BadKit("A kit is an SVG file, which begins with <svg>.")
        self.named: dict[str, Element] = {}
        self._elements = self._points = 0
        self._outlines: dict[Element, Outline] = {}  # a <use> draws an element again
        for element in self.root.iterdescendants():
            self._admit(element)
        _admit_attributes(self.root)

    def _admit(self, element: Element) -> None:
        name = tag(element)
        if name not in DRAWN and name not in _UNDRAWN and not name.startswith("{"):
            raise BadKit(
                f"A kit may not hold <{name[:40]}>: only shapes, groups, gradients, clips and <use>."
            )
        _admit_attributes(element)
        if (key := element.get("id")) and self.named.setdefault(key, element) is not element:
            raise BadKit(f"The kit has two elements with the id {key[:40]!r}.")

    def art(self, elements: Iterable[Element], inherited: Style | None = None) -> Art:
        """The elements as shapes, with every transform and `use` worked out."""
        with np.errstate(all="ignore"):  # what overflows is refused as too far away
            return Art(mark for each in elements for mark in self._drawn(each, IDENTITY, inherited or {}, 0))

    def _drawn(
        self, element: Element, matrix: Matrix, inherited: Style, depth: int
    ) -> Iterator[Path | Group]:
        self._elements += 1
        if depth > MOST_DEPTH:
            raise BadKit(f"A kit may nest groups and <use> at most {MOST_DEPTH} deep, and never in a circle.")
        if self._elements > MOST_ELEMENTS:
            raise BadKit(f"A kit may draw at most {MOST_ELEMENTS:,} elements, counting each <use> in full.")
        name, own = tag(element), style_of(element)
        if name not in DRAWN or own.get("display") == "none":
            return
        style = inherited | {key: own[key] for key in _INHERITED & own.keys() if own[key] != "inherit"}
        if moves := element.get("transform"):
            matrix = compose(matrix, transform(moves))
        opacity, clip = _share(own.get("opacity", "1")), None
        if own.get("clip-path", "none") != "none":
            clip = self._clip(self._target(own["clip-path"], {"clipPath"}), matrix, depth)
        marks: list[Path | Group]
        if name in _SHAPES:
            marks, opacity = list(self._shape(element, matrix, style, opacity)), 1
        else:
            children = element
            if name == "use":
                matrix = compose(matrix, (1, 0, 0, 1, length(element, "x"), length(element, "y")))
                children = [self._target(f"url({_href(element)})", DRAWN)]
            marks = [mark for child in children for mark in self._drawn(child, matrix, style, depth + 1)]
        yield from [Group(tuple(marks), clip=clip, opacity=opacity)] if clip or opacity < 1 else marks

    def _target(self, reference: str, kinds: set[str]) -> Element:
        key = match[1] if (match := _REFERENCE.match(reference)) else reference
        if key not in self.named or tag(self.named[key]) not in kinds:
            raise BadKit(f"The kit refers to #{key[:40]}, which is missing or of the wrong kind.")
        return self.named[key]

    def _clip(self, element: Element, matrix: Matrix, depth: int) -> Path:
        matrix = compose(matrix, transform(element.get("transform", "")))
        drawn = (mark for child in element for mark in self._drawn(child, matrix, {}, depth + 1))
        outlines = [mark.outline for mark in drawn if isinstance(mark, Path)]
        if not outlines or element.get("clipPathUnits") == "objectBoundingBox":
            raise BadKit("A <clipPath> needs shapes, in the coordinates of what it clips.")
        even_odd = any(style_of(part).get("clip-rule") == "evenodd" for part in element.iter())
        return Path(joined(outlines), even_odd)

    def _shape(self, element: Element, matrix: Matrix, style: Style, opacity: float) -> Iterator[Path]:
        if (drawn := self._outlines.get(element)) is None:
            drawn = self._outlines[element] = self.outline(element)
        if not drawn.verbs:
            return
        self._points += len(drawn.verbs)
        if self._points > MOST_POINTS:
            raise BadKit(f"A kit may draw at most {MOST_POINTS:,} segments, counting each <use> in full.")
        placed = drawn if matrix is IDENTITY else drawn.transformed(matrix)
        scale = math.sqrt(abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]))
        width = next(iter(_few_numbers(style.get("stroke-width", "1"))), 1) * scale
        if not (np.abs(placed.points).max() < FARTHEST and width < FARTHEST):
            raise BadKit(f"A kit's shapes must lie within {FARTHEST:,} units of its corner.")
        fill, stroke = (
            self._paint(
                style.get(key, default), style, opacity * _share(style.get(f"{key}-opacity", "1")), drawn
            )
            for key, default in (("fill", "#000"), ("stroke", "none"))
        )
        if isinstance(fill, Blend):
            fill = fill._replace(matrix=compose(matrix, fill.matrix))
        if isinstance(stroke, Blend):
            stroke = stroke.stops[len(stroke.stops) // 2][1]
        dash = max(_few_numbers(style.get("stroke-dasharray", "")), default=0) * scale
        if dash > 0:  # each dash is a segment to the rasteriser
            self._points += int(np.abs(np.diff(placed.points)).sum() / (dash := max(dash, 2)))
        yield Path(
            placed,
            style.get("fill-rule") == "evenodd",
            style.get("stroke-linecap") != "butt",
            fill=fill,
            stroke=stroke if isinstance(stroke, str) else None,
            stroke_width=max(width, 0) if stroke else 0,
            dash=max(dash, 0),
        )

    def outline(self, element: Element) -> Outline:
        def get(*keys: str) -> list[float]:
            return [length(element, key) for key in keys]

        match tag(element):
            case "rect":
                x, y, w, h, rx, ry = get("x", "y", "width", "height", "rx", "ry")
                return outline(Rect(x, y, w, h, (max(rx or ry, 0),) * 4))
            case "circle" | "ellipse":
                x, y, r, rx, ry = get("cx", "cy", "r", "rx", "ry")
                return _CIRCLE.transformed((r or rx, 0, 0, r or ry, x, y))
            case "line":
                x1, y1, x2, y2 = get("x1", "y1", "x2", "y2")
                return outline(Poly([(x1, y1), (x2, y2)], closed=False))
            case "polygon" | "polyline" as name:
                at = numbers(element.get("points", ""))
                return outline(Poly(list(zip(at[::2], at[1::2], strict=False)), closed=name == "polygon"))
        numbers(data := element.get("d", ""))
        return parse_path(data)

    def _paint(self, value: str, style: Style, opacity: float, drawn: Outline) -> Paint | None:
        if not value.startswith("url("):
            return None if value in ("none", "transparent") else _faded(_color(value, style), opacity)
        gradient = self._target(value, _GRADIENTS)
        base = self._target(f"url({_href(gradient)})", _GRADIENTS) if _href(gradient) else gradient
        given = {**base.attrib, **gradient.attrib}
        stops, offset = [], 0.0
        for stop in (gradient if len(gradient) else base)[:32]:
            own, offset = style_of(stop), max(offset, _share(stop.get("offset", "0")))
            alpha = opacity * _share(own.get("stop-opacity", "1"))
            stops.append((offset, _faded(_color(own.get("stop-color", "#000"), style), alpha)))
        if len(stops) < 2:
            return stops[0][1] if stops else None
        matrix = transform(given.get("gradientTransform", ""))
        if given.get("gradientUnits") != "userSpaceOnUse":
            x, y, w, h = drawn.tight_bounds()
            matrix = compose((w or 1, 0, 0, h or 1, x, y), matrix)
        if tag(gradient) == "radialGradient":
            x, y, radius = (_amount(given.get(key, ".5")) for key in ("cx", "cy", "r"))
            return Blend(tuple(stops), (x, y), (x, y), max(radius, 1e-3), matrix)
        x1, y1, x2, y2 = (_amount(given.get(key, str(int(key == "x2")))) for key in ("x1", "y1", "x2", "y2"))
        return Blend(tuple(stops), (x1, y1), (x2, y2), None, matrix)


def tag(element: Element) -> str:
    return str(element.tag).removeprefix(_SVG)


def style_of(element: Element) -> Style:
    if element.get("style") is None:
        return dict(element.items())
    declared = (part.partition(":") for part in element.get("style", "").split(";"))
    return {**element.attrib, **{key.strip(): value.strip() for key, _, value in declared if value}}


def numbers(text: str) -> list[float]:
    found = list(map(float, _NUMBER.findall(text)))
    if found and max(map(abs, found)) > 1e15:
        raise BadKit(f"A kit's shapes must lie within {FARTHEST:,} units of its corner.")
    return found


_few_numbers = lru_cache(64)(numbers)


def length(element: Element, key: str) -> float:
    if (text := element.get(key, "0")).endswith("%"):
        raise BadKit(f"Give {key} in a kit as a number, not as {text[:20]}.")
    return _amount(text)


def transform(text: str) -> Matrix:
    steps = re.findall(r"([a-zA-Z]{1,12})\s?\(([^()]*)\)", text)
    return reduce(compose, (_step(name, numbers(given)) for name, given in steps), IDENTITY)


@lru_cache(1024)
def hex_color(text: str) -> str:
    if re.fullmatch("#[0-9a-fA-F]{6}", text):
        return text.lower()
    if re.fullmatch("#[0-9a-fA-F]{3}", text):
        return "#" + "".join(digit * 2 for digit in text[1:].lower())
    from PIL import ImageColor

    try:
        return "#" + bytes(ImageColor.getrgb(text[:60])).hex()
    except ValueError:
        raise BadKit(f"{text[:40]!r} is not a colour. Write colours as #rrggbb.") from None


def _step(name: str, given: list[float]) -> Matrix:
    match name, *given:
        case "matrix", _, _, _, _, _, _:
            return given[0], given[1], given[2], given[3], given[4], given[5]
        case ("translate", _) | ("translate", _, _):
            return 1, 0, 0, 1, given[0], (*given, 0)[1]
        case ("scale", _) | ("scale", _, _):
            return given[0], 0, 0, given[-1], 0, 0
        case ("rotate", _) | ("rotate", _, _, _):
            return turn(*(*given, 0, 0)[:3])
        case "skewX", _:
            return 1, 0, math.tan(math.radians(given[0])), 1, 0, 0
        case "skewY", _:
            return 1, math.tan(math.radians(given[0])), 0, 1, 0, 0
    raise BadKit(f"The kit's transform {name}() is unknown, or has the wrong count of numbers.")


def _admit_attributes(element: Element) -> None:
    for key, value in style_of(element).items():
        name = key.rpartition("}")[2]
        if name.startswith("on"):
            raise BadKit(f"A kit may not hold scripts, such as {name[:40]}.")
        if name in ("filter", "mask") and value != "none":
            raise BadKit(f"A kit may not use a {name}.")
        if (name == "href" and not value.startswith("#")) or (
            "(" in value and "url(" in _REFERENCE.sub("", value).lower()
        ):
            raise BadKit("A kit may not link to anything outside itself.")


def _href(element: Element) -> str:
    return str(element.get("href") or element.get("{http://www.w3.org/1999/xlink}href", ""))


@lru_cache(256)  # most are a default, such as "0" or "1"
def _amount(text: str) -> float:
    return next(iter(numbers(text)), 0) / (100 if text.endswith("%") else 1)


@lru_cache(256)
def _share(text: str) -> float:
    return min(max(_amount(text), 0), 1)


def _color(value: str, style: Style) -> str:
    if value.lower() == "currentcolor":
        value = style.get("color", value)
    return CURRENT if value.lower() == "currentcolor" else hex_color(value)


@lru_cache(1024)
def _faded(color: str, opacity: float) -> str:
    alpha = round(int(color[7:] or "ff", 16) * opacity)
    return color[:7] if alpha == 255 else f"{color[:7]}{alpha:02x}"

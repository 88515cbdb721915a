"""All use of ThorVG: painting outlines into pixels, and reading an icon's SVG into outlines.

The C interface is called directly, because the binding's classes copy each point in Python.
"""

import ctypes
import html
import struct
import weakref
from collections.abc import Callable, Iterable, Sequence
from ctypes import byref, c_char_p, c_float, c_int, c_void_p
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from showtable.tools.vector.scene import Blend, Matrix
from showtable.tools.vector.scene.geometry import LINE, MOVE, Layer, Outline, blend_of, rgba

Pixels = NDArray[np.uint8]
"""Rows, columns, RGBA."""
Size = tuple[float, float]
SliverTest = Callable[[Size], bool]

_BUTT, _ROUND, _SHAPE, _RGBA = 0, 1, 1, 0
_DENSE, _PIECE = 400, 32  # points
_VISITOR = ctypes.CFUNCTYPE(ctypes.c_bool, c_void_p, c_void_p)
# Arguments and result: p a pointer, i an integer, f a float.
_SIGNATURES = {
    "swcanvas_create": "i>p",
    "swcanvas_set_target": "ppiiii>i",
    "canvas_add": "pp>i",
    "canvas_draw": "pi>i",
    "canvas_sync": "p>i",
    "canvas_destroy": "p>i",
    "shape_new": ">p",
    "shape_append_path": "ppipi>i",
    "shape_set_fill_color": "piiii>i",
    "shape_set_fill_rule": "pi>i",
    "shape_set_gradient": "pp>i",
    "shape_set_stroke_color": "piiii>i",
    "shape_set_stroke_width": "pf>i",
    "shape_set_stroke_cap": "pi>i",
    "shape_set_stroke_join": "pi>i",
    "shape_set_stroke_dash": "ppif>i",
    "shape_get_path": "ppppp>i",
    "shape_get_fill_color": "ppppp>i",
    "shape_get_fill_rule": "pp>i",
    "linear_gradient_new": ">p",
    "linear_gradient_set": "pffff>i",
    "radial_gradient_new": ">p",
    "radial_gradient_set": "pffffff>i",
    "gradient_set_transform": "pp>i",
    "scene_new": ">p",
    "scene_add": "pp>i",
    "gradient_set_color_stops": "ppi>i",
    "picture_new": ">p",
    "picture_load_data": "ppippi>i",
    "picture_load_raw": "ppiiii>i",
    "picture_get_size": "ppp>i",
    "paint_set_clip": "pp>i",
    "paint_set_opacity": "pi>i",
    "paint_translate": "pff>i",
    "paint_set_transform": "pp>i",
    "paint_duplicate": "p>p",
    "paint_get_type": "pp>i",
    "paint_get_parent": "p>p",
    "paint_get_opacity": "pp>i",
    "paint_get_transform": "pp>i",
    "paint_rel": "p>i",
    "accessor_new": ">p",
    "accessor_set": "pppp>i",
    "accessor_del": "p>i",
}


class Bitmap(NamedTuple):
    """Pixels copied one to one. Their colours are already multiplied by their alpha."""

    pixels: Pixels
    x: int
    y: int


class Nest(NamedTuple):
    """Drawings that are clipped and faded as one."""

    content: "Sequence[Drawing]"
    clip: Layer | None = None
    opacity: float = 1


def size_if_rectangle(outline: Outline) -> Size | None:
    """By its count of points, so it may be another shape."""
    return outline.bounds()[2:] if len(outline.points) in (4, 5) else None


def is_sliver(size: Size) -> bool:
    """Too thin to round: a tiny bar would vanish, and rules would come out uneven."""
    thickness = min(size)
    return thickness < 4 and abs(thickness - max(round(thickness), 1)) > 0.01


class Prepared:
    """Drawings that are handed to ThorVG once, to be painted any number of times.

    If they will be scaled, `sliver` says which rectangles will then be slivers.
    """

    def __init__(self, drawings: "Sequence[Drawing]", sliver: SliverTest = is_sliver) -> None:
        self._bitmaps = drawings  # ThorVG borrows their memory
        whole = drawings[0] if len(drawings) == 1 and isinstance(drawings[0], Layer) else Nest(drawings)
        self.handle = _paint(tvg := _library(), whole, sliver)
        weakref.finalize(self, tvg.paint_rel, self.handle).atexit = False


class Placed(NamedTuple):
    prepared: Prepared
    matrix: Matrix


Drawing = Layer | Bitmap | Nest | Placed


class _Library:
    def __init__(self) -> None:
        from thorvg_python.engine import Engine

        self.engine = Engine(threads=0)
        file = self.engine.thorvg_lib._name
        types = {"p": c_void_p, "i": c_int, "f": c_float}
        for name, signature in _SIGNATURES.items():
            # Only the long call lets other threads run: handing over the GIL costs more than a short one.
            loader = ctypes.CDLL if name == "canvas_draw" else ctypes.PyDLL
            function = getattr(loader(file), f"tvg_{name}")
            function.argtypes = [types[letter] for letter in signature[:-2]]
            function.restype = types[signature[-1]]
            setattr(self, name, function)
        # Counted once more, so that a second library made by a racing thread cannot shut the engine down.
        ctypes.PyDLL(file).tvg_engine_init(0)


@cache
def _library() -> Any:
    return _Library()


def paint(pixels: Pixels, drawings: Iterable[Drawing]) -> None:
    """Draw over what `pixels` holds. Threads may paint at once: ThorVG gives each its own scratch memory."""
    height, width, _ = pixels.shape
    if not (drawings := list(drawings)):  # held, as ThorVG borrows the bitmaps' memory
        return
    tvg = _library()
    canvas = tvg.swcanvas_create(0)
    try:
        tvg.swcanvas_set_target(canvas, pixels.ctypes.data, width, width, height, _RGBA)
        for drawing in drawings:
            tvg.canvas_add(canvas, _paint(tvg, drawing))
        tvg.canvas_draw(canvas, False)
        tvg.canvas_sync(canvas)
    finally:
        tvg.canvas_destroy(canvas)


def _paint(tvg: Any, drawing: Drawing, sliver: SliverTest = is_sliver) -> int:
    if isinstance(drawing, Layer):
        return _paint(tvg, _in_pieces(drawing)) if _is_dense_line(drawing) else _layer(tvg, drawing, sliver)
    if isinstance(drawing, Placed):
        handle = int(tvg.paint_duplicate(drawing.prepared.handle))
        tvg.paint_set_transform(handle, _packed(drawing.matrix))
        return handle
    if isinstance(drawing, Bitmap):
        handle = int(tvg.picture_new())
        pixels, x, y = drawing
        height, width, _ = pixels.shape
        tvg.picture_load_raw(handle, pixels.ctypes.data, width, height, _RGBA, False)
        tvg.paint_translate(handle, x, y)
        return handle
    handle = int(tvg.scene_new())
    for member in drawing.content:
        tvg.scene_add(handle, _paint(tvg, member, sliver))
    if drawing.clip:
        tvg.paint_set_clip(handle, _shape(tvg, drawing.clip, sliver))
    tvg.paint_set_opacity(handle, round(drawing.opacity * 255))
    return handle


def _is_dense_line(layer: Layer) -> bool:
    (verbs, _), fill, stroke, _, dash, _, round_ends = layer
    if len(verbs) < _DENSE or fill or dash or not stroke:
        return False
    return round_ends and rgba(stroke)[3] == 255 and verbs.rstrip(LINE) == MOVE


def _in_pieces(line: Layer) -> Nest:
    """ThorVG's time for a shape grows with the square of its edges in a row of pixels."""
    points = line.outline.points
    pieces = (points[at : at + _PIECE + 1] for at in range(0, len(points) - 1, _PIECE))
    return Nest([line._replace(outline=Outline(MOVE + LINE * (len(each) - 1), each)) for each in pieces])


def _shape(tvg: Any, layer: Layer, sliver: SliverTest) -> int:
    handle: int = tvg.shape_new()
    verbs, points = outline = layer.outline
    if layer.even_odd:
        tvg.shape_set_fill_rule(handle, 1)
    if (size := size_if_rectangle(outline)) and sliver(size):
        # ThorVG moves a rectangle's edges to whole pixels, unless it has a point to spare.
        verbs, points = verbs[:1] + LINE * 2 + verbs[1:], np.concatenate((points[:1], points[:1], points))
    tvg.shape_append_path(handle, verbs, len(verbs), points.tobytes(), len(points))
    return handle


def _layer(tvg: Any, layer: Layer, sliver: SliverTest) -> int:
    outline, fill, stroke, stroke_width, dash, _, round_ends = layer
    handle = _shape(tvg, layer, sliver)
    if isinstance(fill, str):
        tvg.shape_set_fill_color(handle, *rgba(fill))
    elif fill and outline.verbs:
        tvg.shape_set_gradient(handle, _gradient(tvg, blend_of(fill, outline)))
    if stroke:
        tvg.shape_set_stroke_color(handle, *rgba(stroke))
        tvg.shape_set_stroke_width(handle, stroke_width)
        tvg.shape_set_stroke_cap(handle, _ROUND if round_ends else _BUTT)
        tvg.shape_set_stroke_join(handle, _ROUND)
        if dash:
            tvg.shape_set_stroke_dash(handle, struct.pack("2f", dash, dash), 2, 0)
    return handle


def _gradient(tvg: Any, blend: Blend) -> int:
    if blend.radius is None:
        handle: int = tvg.linear_gradient_new()
        tvg.linear_gradient_set(handle, *blend.start, *blend.end)
    else:
        handle = tvg.radial_gradient_new()
        tvg.radial_gradient_set(handle, *blend.start, blend.radius, *blend.start, 0)
    stops = b"".join(struct.pack("f4s", offset, rgba(color)) for offset, color in blend.stops)
    tvg.gradient_set_color_stops(handle, stops, len(blend.stops))
    tvg.gradient_set_transform(handle, _packed(blend.matrix))
    return handle


def _packed(matrix: Matrix) -> bytes:
    a, b, c, d, e, f = matrix
    return struct.pack("9f", a, c, e, b, d, f, 0, 0, 1)


def parse_path(data: str) -> Outline:
    """The outline that an SVG path's `d` describes. It has no verbs if `d` draws nothing."""
    layers = parse_svg(f'<svg viewBox="0 0 1 1"><path d="{html.escape(" ".join(data.split()))}"/></svg>')
    return layers[0].outline if layers else Outline(b"", np.empty(0, np.complex64))


def parse_svg(svg: str) -> list[Layer]:
    """The outlines and flat fills of an SVG, in painting order, centred in a square of side 1."""
    data = svg.encode()
    layers: list[Layer] = []
    width, height = c_float(), c_float()

    def visit(handle: int, _: int) -> bool:
        kind = c_int()
        tvg.paint_get_type(handle, byref(kind))
        if kind.value == _SHAPE and (layer := _read_layer(tvg, handle)):
            layers.append(layer)
        return True

    tvg = _library()
    picture, accessor = tvg.picture_new(), tvg.accessor_new()
    tvg.picture_load_data(picture, c_char_p(data), len(data), b"svg", None, True)
    tvg.accessor_set(accessor, picture, _VISITOR(visit), None)
    tvg.picture_get_size(picture, byref(width), byref(height))
    tvg.accessor_del(accessor)
    tvg.paint_rel(picture)
    side = max(width.value, height.value)
    x, y = (1 - width.value / side) / 2, (1 - height.value / side) / 2
    return [layer._replace(outline=layer.outline.placed(x, y, 1 / side)) for layer in layers]


def _read_layer(tvg: Any, handle: int) -> Layer | None:
    verbs, points, verb_count, point_count, rule = c_void_p(), c_void_p(), c_int(), c_int(), c_int()
    tvg.shape_get_path(handle, byref(verbs), byref(verb_count), byref(points), byref(point_count))
    if not point_count.value:
        return None
    tvg.shape_get_fill_rule(handle, byref(rule))
    color, opacity, matrix = (ctypes.c_uint8 * 4)(), ctypes.c_uint8(), (c_float * 9)()
    tvg.shape_get_fill_color(handle, *(byref(color, channel) for channel in range(4)))
    at = np.frombuffer(ctypes.string_at(points, 8 * point_count.value), np.complex64)
    while handle:
        tvg.paint_get_opacity(handle, byref(opacity))
        color[3] = color[3] * opacity.value // 255
        tvg.paint_get_transform(handle, matrix)
        a, b, c, d, e, f = matrix[:6]
        if (a, b, c, d, e, f) != (1, 0, 0, 0, 1, 0):
            at = (at.real * complex(a, d) + at.imag * complex(b, e) + complex(c, f)).astype(np.complex64)
        handle = tvg.paint_get_parent(handle)
    fill = f"#{bytes(color).hex()}" if color[3] else None
    return Layer(Outline(ctypes.string_at(verbs, verb_count.value), at), fill, even_odd=bool(rule.value))

"""Fills and strokes as a slide's XML."""

from collections.abc import Callable

import numpy as np

from showtable.tools.vector.export.markup import picture_file
from showtable.tools.vector.scene import EMU, Blend, Box, Picture, Rect
from showtable.tools.vector.scene.colors import fade
from showtable.tools.vector.scene.geometry import Layer, blend_of, compose, outline, rgba
from showtable.tools.vector.scene.thorvg import paint

_TEXTURE = 128  # pixels each way


def share(fraction: float) -> int:
    return round(fraction * 100_000)


def _color(color: str) -> str:
    channels = rgba(color)
    alpha = f'<a:alpha val="{share(channels[3] / 255)}"/>' if channels[3] < 255 else ""
    return f'<a:srgbClr val="{channels[:3].hex().upper()}">{alpha}</a:srgbClr>'


def solid(color: str | None) -> str:
    return f"<a:solidFill>{_color(color)}</a:solidFill>" if color else "<a:noFill/>"


def area_fill(layer: Layer, box: Box, add_image: Callable[[bytes], str]) -> str:
    """Programs agree only on two colours from edge to edge. Any other blend fills its shape as a picture."""
    if layer.fill is None or isinstance(layer.fill, str):
        return solid(layer.fill)
    blend = blend_of(layer.fill, layer.outline)
    across, down = 1 / (box.w or 1), 1 / (box.h or 1)
    unit = compose((across, 0, 0, down, -box.x * across, -box.y * down), blend.matrix)
    a, b, c, d, e, f = unit
    ends = [round(n, 2) for x, y in (blend.start, blend.end) for n in (a * x + c * y + e, b * x + d * y + f)]
    if blend.radius is None and [at for at, _ in blend.stops] == [0, 1] and b == c == 0:
        for angle, (along, aside) in ((0, (ends[::2], ends[1::2])), (90, (ends[1::2], ends[::2]))):
            if sorted(along) == [0, 1] and aside[0] == aside[1]:
                pairs = sorted(zip(along, (color for _, color in blend.stops), strict=True))
                stops = "".join(f'<a:gs pos="{share(at)}">{_color(color)}</a:gs>' for at, color in pairs)
                line = f'<a:lin ang="{angle * 60_000}" scaled="0"/>'
                return f"<a:gradFill><a:gsLst>{stops}</a:gsLst>{line}</a:gradFill>"
    link = add_image(_texture(blend._replace(matrix=compose((_TEXTURE, 0, 0, _TEXTURE, 0, 0), unit))))
    return f'<a:blipFill><a:blip r:embed="{link}"/><a:stretch><a:fillRect/></a:stretch></a:blipFill>'


def _texture(blend: Blend) -> bytes:
    box, pixels = Box(0, 0, _TEXTURE, _TEXTURE), np.zeros((_TEXTURE, _TEXTURE, 4), np.uint8)
    paint(pixels, [Layer(outline(Rect(*box)), blend)])
    pixels[..., :3] = np.minimum(
        pixels[..., :3] * 255.0 / np.maximum(pixels[..., 3:], 1), 255
    )  # to straight alpha
    return picture_file(Picture(pixels, box))


def stroke(layer: Layer) -> str:
    if not layer.stroke:
        return "<a:ln><a:noFill/></a:ln>"
    dashes = ""
    if layer.dash:
        length = share(layer.dash / layer.stroke_width)
        dashes = f'<a:custDash><a:ds d="{length}" sp="{length}"/></a:custDash>'
    width, cap = round(layer.stroke_width * EMU), "rnd" if layer.round_ends else "flat"
    return f'<a:ln w="{width}" cap="{cap}">{solid(layer.stroke)}{dashes}<a:round/></a:ln>'


def faded(layer: Layer, opacity: float) -> Layer:
    def thinner(color: str) -> str:
        return fade(color, rgba(color)[3] / 255 * opacity)

    fill = layer.fill
    if isinstance(fill, str):
        fill = thinner(fill)
    elif fill:
        blend = blend_of(fill, layer.outline)
        fill = blend._replace(stops=tuple((at, thinner(color)) for at, color in blend.stops))
    return layer._replace(fill=fill, stroke=layer.stroke and thinner(layer.stroke))

"""A scene as SVG, with real text and the fonts that it needs inside."""

import hashlib
import unicodedata
from base64 import b64encode
from collections.abc import Iterable
from typing import NamedTuple

from showtable.tools.vector.export.embed import characters_by_face, font_file, plain_name, subset
from showtable.tools.vector.export.markup import escape, picture_file, title_of
from showtable.tools.vector.scene import Circle, Icon, Mark, Paint, Picture, Rect, Scene, Shape, Text
from showtable.tools.vector.scene.geometry import (
    Layer,
    Outline,
    bounds,
    corner_radii,
    layer_of,
    outline,
    rgba,
)
from showtable.tools.vector.scene.icons import icon_layers
from showtable.tools.vector.text.fonts import Face
from showtable.tools.vector.text.glyphs import ANCHORS, PlacedRun, colored_pieces, emoji_icon, reading_order
from showtable.tools.vector.text.shaping import language

_COMMANDS = ("Z", "M%g %g", "L%g %g", "C%g %g %g %g %g %g")
_TEXT_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_RIGHT_TO_LEFT_MARK = "\u200f"
_ICON_UNITS = 100


class Embedded(NamedTuple):
    family: str
    data: bytes


def to_svg(scene: Scene) -> bytes:
    fonts = embedded_fonts([scene])
    rules = "".join(
        f'@font-face{{font-family:"{family}";font-weight:1 1000;src:url({_data_address("font/ttf", data)})}}'
        for family, data in fonts.values()
    )
    return page(scene, fonts, f"<style>{rules}</style>")


def embedded_fonts(scenes: Iterable[Scene]) -> dict[Face, Embedded]:
    fonts = {}
    for face, characters in characters_by_face(scenes).items():
        signature = f"{face.axes} {face.weight} {face.source.glyph_count} {characters}"
        family = f"{plain_name(face)} {_identifier(signature)}"
        fonts[face] = Embedded(family, font_file(subset(face, characters, family)))
    return fonts


def page(scene: Scene, fonts: dict[Face, Embedded], style: str = "", on_top: Iterable[Layer] = ()) -> bytes:
    writer = _Writer(fonts)
    backdrop, marks = ("\n".join(map(writer.mark, group)) for group in (scene.backdrop, scene.marks))
    marks += writer.layers(on_top)
    size = f'width="{scene.width}" height="{scene.height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size} '
        f'viewBox="0 0 {scene.width} {scene.height}" role="img" stroke-linecap="round" '
        'stroke-linejoin="round" text-rendering="geometricPrecision">\n'
        f"<title>{escape(title_of(scene))}</title>\n<desc>{escape(scene.alt_text)}</desc>\n"
        f"<defs>{style}{''.join(writer.definitions.values())}</defs>\n"
        f'<rect {size} fill="{escape(scene.ground[:7])}"/>\n<g>{backdrop}</g>\n{marks}\n</svg>\n'
    ).encode()


def _identifier(content: str) -> str:
    """Names come from content, so that pictures set in one web page cannot take each other's parts."""
    return "s" + hashlib.blake2s(content.encode(), digest_size=5).hexdigest()


def _data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{b64encode(data).decode()}"


def _color(attribute: str, color: str, opacity_attribute: str = "") -> str:
    channels = rgba(color)
    solid = f' {attribute}="#{channels[:3].hex()}"'
    if channels[3] == 255:
        return solid
    return f'{solid} {opacity_attribute or attribute}-opacity="{channels[3] / 255:.3f}"'


def _path(drawn: Outline) -> str:
    numbers = drawn.points.view("f4").astype(float).round(2).tolist()
    return f'<path d="{"".join([_COMMANDS[verb] for verb in drawn.verbs]) % tuple(numbers)}"'


class _Writer:
    def __init__(self, fonts: dict[Face, Embedded]) -> None:
        self.fonts = fonts
        self.definitions: dict[str, str] = {}

    def mark(self, mark: Mark) -> str:
        match mark:
            case Text():
                return "\n".join(self._line(line, mark) for line in reading_order(mark) if line)
            case Icon():
                return self._icon(mark)
            case Picture(_, (x, y, w, h), opacity, clip):
                data = picture_file(mark)
                kind = "png" if data.startswith(b"\x89PNG") else "jpeg"
                image = (
                    f'<image x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" opacity="{opacity:g}" '
                    f'preserveAspectRatio="none" xlink:href="{_data_address(f"image/{kind}", data)}"/>'
                )
                return self._clipped(image, clip)
        return self._shape(mark)

    def layers(self, layers: Iterable[Layer]) -> str:
        return "".join(f"{_path(layer.outline)}{self._paint(layer)}/>" for layer in layers)

    def _define(self, element: str, attributes: str, content: str) -> str:
        name = _identifier(attributes + content)
        self.definitions[name] = f'<{element} id="{name}"{attributes}>{content}</{element}>'
        return name

    def _clipped(self, content: str, clip: Shape | None) -> str:
        if clip is None:
            return content
        return (
            f'<g clip-path="url(#{self._define("clipPath", "", _path(outline(clip)) + "/>")})">{content}</g>'
        )

    def _fill(self, fill: Paint | None) -> str:
        if fill is None:
            return ' fill="none"'
        if isinstance(fill, str):
            return _color("fill", fill)
        stops = "".join(
            f'<stop offset="{offset}"{_color("stop-color", color, "stop")}/>'
            for offset, color in enumerate((fill.start, fill.end))
        )
        direction = "" if fill.horizontal else ' x2="0" y2="1"'
        return f' fill="url(#{self._define("linearGradient", direction, stops)})"'

    def _paint(self, layer: Layer) -> str:
        paint = self._fill(layer.fill) + ' fill-rule="evenodd"' * layer.even_odd
        if layer.stroke:
            paint += f'{_color("stroke", layer.stroke)} stroke-width="{layer.stroke_width:g}"'
            paint += f' stroke-dasharray="{layer.dash:g}"' if layer.dash else ""
        return paint

    def _shape(self, shape: Shape) -> str:
        layer = layer_of(shape)
        if isinstance(shape, Circle):
            element = f'<circle cx="{shape.cx:g}" cy="{shape.cy:g}" r="{shape.r:g}"'
        elif isinstance(shape, Rect) and len(radii := set(corner_radii(shape))) == 1:
            x, y, w, h = bounds(shape)
            element = f'<rect x="{x:g}" y="{y:g}" width="{w:g}" height="{h:g}" rx="{radii.pop():g}"'
        else:
            element = _path(layer.outline)
        return f"{element}{self._paint(layer)}/>"

    def _icon(self, icon: Icon) -> str:
        layers = icon_layers(Icon(icon.name, 0, 0, _ICON_UNITS, icon.color, icon.weight))
        name = self._define("g", "", self.layers(layers))
        place = f"translate({icon.x:g} {icon.y:g}) scale({icon.size / _ICON_UNITS:g})"
        use = f'<use xlink:href="#{name}" transform="{place}"/>'
        return self._clipped(use, Rect(*icon.clip) if icon.clip else None)

    def _line(self, line: list[PlacedRun], text: Text) -> str:
        first = line[0]
        start = f'<text xml:space="preserve" y="{first.y:g}" font-size="{text.size:g}"'
        if len(line) == 1 and first.run.face:
            # An editor that ignores embedded fonts still keeps such a line aligned.
            align = "left" if text.tracking else text.align
            x = first.x + ANCHORS[align] * first.run.width * text.size
            run = self._run(first, first.run.face, text)
            return f'{start} x="{x:g}" text-anchor="{_TEXT_ANCHORS[align]}"{run}</text>'
        runs = "".join(
            f'<tspan x="{placed.x:g}"{self._run(placed, placed.run.face, text)}</tspan>'
            for placed in line
            if placed.run.face
        )
        emoji = "".join(self._icon(emoji_icon(placed, text)) for placed in line if not placed.run.face)
        return f'{start} aria-label="{escape(text.lines[first.line])}">{runs}</text>{emoji}'

    def _run(self, placed: PlacedRun, face: Face, text: Text) -> str:
        """The rest of an opening tag, and the element's content."""

        def ink(color: str) -> str:
            return _color("fill", color) + (_color("stroke", color) if face.thicken else "")

        run = placed.run
        families = f"'{self.fonts[face].family}','{plain_name(face)}',sans-serif"
        style = f' font-family="{families}" font-weight="{face.weight}"{ink(text.color)}'
        if text.tracking and run.gaps:
            style += f' letter-spacing="{text.tracking * text.size:g}"'
        if (tongue := language(run.text)) != "en":
            style += f' xml:lang="{tongue}"'
        if face.thicken:
            style += f' stroke-width="{face.thicken * text.size:g}"'
        content = "".join(
            escape(piece) if color == text.color else f"<tspan{ink(color)}>{escape(piece)}</tspan>"
            for piece, color in colored_pieces(placed, text)
        )
        # Punctuation at the end of a right-to-left run would otherwise take the page's direction.
        before, after = (
            _RIGHT_TO_LEFT_MARK * (run.rtl and unicodedata.bidirectional(end) not in ("R", "AL"))
            for end in (run.text[0], run.text[-1])
        )
        return f"{style}>{before}{content}{after}"

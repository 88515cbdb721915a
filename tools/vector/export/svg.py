"""A scene as SVG, with real text and the fonts that it needs inside."""

import hashlib
import re
import unicodedata
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable

import numpy as np

from showtable.tools.vector.export.embed import characters_by_face, font_file, plain_name, subset
from showtable.tools.vector.export.markup import escape, picture_file, title_of
from showtable.tools.vector.scene import Circle, Group, Icon, Mark, Matrix, Picture, Rect, Scene, Shape, Text
from showtable.tools.vector.scene.geometry import (
    Layer,
    Outline,
    blend_of,
    bounds,
    corner_radii,
    layer_of,
    rgba,
)
from showtable.tools.vector.scene.icons import icon_layers
from showtable.tools.vector.text.glyphs import ANCHORS, PlacedRun, colored_pieces, reading_order
from showtable.tools.vector.text.shaping import language

_COMMANDS = ("Z", "M%g %g", "L%g %g", "C%g %g %g %g %g %g")
_TEXT_ANCHORS = {"left": "start", "center": "middle", "right": "end"}
_RIGHT_TO_LEFT_MARK = "\u200f"
_ICON_UNITS = 100


def to_svg(scene: Scene) -> bytes:
    """Embedded fonts go by their real names, so an editor that ignores them finds the installed ones."""
    rules = "".join(
        f'@font-face{{font-family:"{plain_name(face)}";font-weight:{face.weight};'
        f"unicode-range:{','.join(f'U+{ord(character):X}' for character in characters)};"
        f"src:url({_data_address('font/ttf', font_file(subset(face, characters, plain_name(face))))})}}"
        for face, characters in characters_by_face([scene]).items()
    )
    return page(scene, f"<style>{rules}</style>")


def page(scene: Scene, style: str = "", on_top: Iterable[Layer] = ()) -> bytes:
    writer = _Writer()
    backdrop, marks = ("\n".join(map(writer.named, group)) for group in (scene.backdrop, scene.marks))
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


def _matrix(matrix: Matrix) -> str:
    return f"matrix({' '.join(f'{number:g}' for number in matrix)})"


def _path(drawn: Outline) -> str:
    # Art that is drawn small and then enlarged needs more decimals.
    decimals = 2 if np.abs(drawn.points).max(initial=0) > 100 else 4
    numbers = drawn.points.view("f4").astype(float).round(decimals).tolist()
    return f'<path d="{"".join([_COMMANDS[verb] for verb in drawn.verbs]) % tuple(numbers)}"'


class _Writer:
    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}
        self._names: Counter[str] = Counter()
        self._art: dict[int, str] = {}

    def named(self, mark: Mark) -> str:
        """Editors list a mark under its id, which must be unique and a valid XML name."""
        if not mark.id:
            return self.mark(mark)
        name = re.sub(r"[^A-Za-z0-9_-]+|^(?![A-Za-z])", "_", mark.id)
        self._names[name] += 1
        count = self._names[name]
        return f'<g id="{name}{f".{count}" * (count > 1)}">{self.mark(mark)}</g>'

    def mark(self, mark: Mark | Shape) -> str:
        match mark:
            case Text(_, x, y):
                lines = "\n".join(self._line(line, mark) for line in reading_order(mark) if line)
                return (
                    f'<g transform="rotate({mark.angle:g} {x:g} {y:g})">{lines}</g>' if mark.angle else lines
                )
            case Group(_, matrix, clip, opacity):
                faded = f' opacity="{opacity:g}"' * (opacity < 1)
                return self._clipped(
                    f'<g transform="{_matrix(matrix)}"{faded}>{self._members(mark)}</g>', clip
                )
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
        layer = layer_of(clip)
        window = _path(layer.outline) + ' clip-rule="evenodd"' * layer.even_odd + "/>"
        return f'<g clip-path="url(#{self._define("clipPath", "", window)})">{content}</g>'

    def _members(self, group: Group) -> str:
        """Art that comes again refers to one definition."""
        if (key := id(group.marks)) in self._art:
            return f'<use xlink:href="#{self._define("g", "", self._art[key])}"/>'
        self._art[key] = "".join(map(self.mark, group.marks))
        return self._art[key]

    def _fill(self, layer: Layer) -> str:
        if layer.fill is None:
            return ' fill="none"'
        if isinstance(layer.fill, str):
            return _color("fill", layer.fill)
        colors, (x, y), (x2, y2), radius, matrix = blend_of(layer.fill, layer.outline)
        stops = "".join(
            f'<stop offset="{at:g}"{_color("stop-color", color, "stop")}/>' for at, color in colors
        )
        space = f' gradientUnits="userSpaceOnUse" gradientTransform="{_matrix(matrix)}"'
        if radius is None:
            name = self._define(
                "linearGradient", f' x1="{x:g}" y1="{y:g}" x2="{x2:g}" y2="{y2:g}"{space}', stops
            )
        else:
            name = self._define("radialGradient", f' cx="{x:g}" cy="{y:g}" r="{radius:g}"{space}', stops)
        return f' fill="url(#{name})"'

    def _paint(self, layer: Layer) -> str:
        paint = self._fill(layer) + ' fill-rule="evenodd"' * layer.even_odd
        if layer.stroke:
            paint += f'{_color("stroke", layer.stroke)} stroke-width="{layer.stroke_width:g}"'
            paint += f' stroke-dasharray="{layer.dash:g}"' if layer.dash else ""
            paint += "" if layer.round_ends else ' stroke-linecap="butt"'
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
        if len(line) == 1:
            # An editor that ignores embedded fonts still keeps such a line aligned.
            align = "left" if text.tracking else text.align
            x = first.x + ANCHORS[align] * first.run.width * text.size
            run = self._run(first, text)
            return f'{start} x="{x:g}" text-anchor="{_TEXT_ANCHORS[align]}"{run}</text>'
        runs = "".join(f'<tspan x="{placed.x:g}"{self._run(placed, text)}</tspan>' for placed in line)
        return f'{start} aria-label="{escape(text.lines[first.line])}">{runs}</text>'

    def _run(self, placed: PlacedRun, text: Text) -> str:
        """The rest of an opening tag, and the element's content."""

        def ink(color: str) -> str:
            return _color("fill", color) + (_color("stroke", color) if face.thicken else "")

        run, face = placed.run, placed.run.face
        families = f"'{plain_name(face)}',sans-serif"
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

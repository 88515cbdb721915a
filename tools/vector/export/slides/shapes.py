"""Marks as the XML of native slide shapes and text boxes."""

import cmath
import io
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import count

from PIL import Image

from showtable.tools.vector.design.template import Slot
from showtable.tools.vector.export.markup import escape, headline_of, picture_file
from showtable.tools.vector.export.slides.fonts import typeface
from showtable.tools.vector.export.slides.paint import area_fill, faded, share, solid, stroke
from showtable.tools.vector.export.slides.text_room import ElbowRoom
from showtable.tools.vector.scene import (
    EMU,
    IDENTITY,
    POINTS_PER_PIXEL,
    Box,
    Circle,
    Group,
    Icon,
    Mark,
    Matrix,
    Path,
    Picture,
    Rect,
    Scene,
    Shape,
    Text,
)
from showtable.tools.vector.scene.geometry import (
    Layer,
    Outline,
    bounds,
    compose,
    corner_radii,
    layer_of,
    outline,
)
from showtable.tools.vector.scene.icons import icon_layers
from showtable.tools.vector.scene.regions import clipped, fills_alike
from showtable.tools.vector.scene.transform import box_of
from showtable.tools.vector.text.fonts import Face, face_of
from showtable.tools.vector.text.glyphs import ANCHORS, PlacedRun, colored_pieces, reading_order
from showtable.tools.vector.text.shaping import Run, is_rtl, language

_POINT = '<a:pt x="%d" y="%d"/>'
_COMMANDS = (
    "<a:close/>",
    f"<a:moveTo>{_POINT}</a:moveTo>",
    f"<a:lnTo>{_POINT}</a:lnTo>",
    f"<a:cubicBezTo>{_POINT * 3}</a:cubicBezTo>",
)
ALIGNMENTS = {"left": "l", "center": "ctr", "right": "r"}
_SINGLE_LEADING, _DESCENT = 1.2, 0.2  # how slide programs set a line, in ems
_SLACK = 0.2  # spare ems in a text box, each way
_WIDEST_SUBSTITUTE = 1.7  # times our own width


class SlideWriter:
    def __init__(self, scene: Scene, add_image: Callable[[bytes], str]) -> None:
        self._add_image = add_image
        self._title = None if scene.template else headline_of(scene)
        self._elbow_room = ElbowRoom(scene)
        self._numbers = count(2)

    def mark(self, mark: Mark) -> str:
        match mark:
            case Text():
                return self._text(mark)
            case Icon():
                clips = [layer_of(Rect(*mark.clip))] if mark.clip else []
                name = mark.name.partition(":")[2]
                parts = (self._area(layer, name, clips) for layer in icon_layers(mark))
                return self.group(mark.id or name, box_of(mark), parts)
            case Picture():
                return self._picture(mark)
            case Group():
                return self.group(mark.id or "Art", box_of(mark), self._members(mark, IDENTITY, [], 1))
            case Path():
                return self._area(layer_of(mark), mark.id or "Shape", [])
        return self.shape(mark, mark.id or (mark.datum.mark.capitalize() if mark.datum else "Shape"))

    def shape(self, shape: Shape, name: str, description: str = "") -> str:
        return self._layer(layer_of(shape), name, _preset(shape), description)

    def _members(self, group: Group, outer: Matrix, clips: list[Layer], opacity: float) -> Iterator[str]:
        """A slide's groups cannot clip, skew or fade, so all that is done to each shape."""
        if group.clip:
            clips = [*clips, layer_of(group.clip).transformed(outer)]
        matrix, opacity = compose(outer, group.matrix), opacity * group.opacity
        for mark in group.marks:
            if isinstance(mark, Group):
                yield from self._members(mark, matrix, clips, opacity)
            else:
                yield self._area(
                    faded(layer_of(mark).transformed(matrix), opacity), mark.id or "Shape", clips
                )

    def _area(self, layer: Layer, name: str, clips: list[Layer]) -> str:
        """Slides fill by the even-odd rule alone, so overlapping parts are merged first."""
        if clips or (layer.fill and not layer.even_odd and not fills_alike(layer.outline)):
            return "".join(self._layer(part, name) for part in clipped(layer, clips))
        return self._layer(layer, name)

    def group(self, name: str, box: Box, members: Iterable[str]) -> str:
        content = "".join(members)
        if not content:
            return ""
        frame = _frame(box)
        inner = frame.replace("a:off", "a:chOff").replace("a:ext", "a:chExt")
        return (
            f"<p:grpSp><p:nvGrpSpPr>{self._identity(name)}<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr>"
            f"<p:grpSpPr><a:xfrm>{frame}{inner}</a:xfrm></p:grpSpPr>{content}</p:grpSp>"
        )

    def graphic(self, kind: str, box: Box, content: str, description: str) -> str:
        """A chart or a table."""
        return (
            f"<p:graphicFrame><p:nvGraphicFramePr>{self._identity(kind.capitalize(), description)}"
            f"<p:cNvGraphicFramePr/><p:nvPr/></p:nvGraphicFramePr><p:xfrm>{_frame(box)}</p:xfrm><a:graphic>"
            f'<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/{kind}">{content}'
            "</a:graphicData></a:graphic></p:graphicFrame>"
        )

    def placeholder(self, slot: Slot, paragraph: str) -> str:
        """It takes its place and its style from the layout."""
        return (
            f"<p:sp><p:nvSpPr>{self._identity(slot.kind)}<p:cNvSpPr/>"
            f'<p:nvPr><p:ph type="{escape(slot.kind)}" idx="{escape(slot.number)}"/></p:nvPr></p:nvSpPr>'
            "<p:spPr/><p:txBody><a:bodyPr><a:normAutofit/></a:bodyPr>"
            f"<a:p>{paragraph}</a:p></p:txBody></p:sp>"
        )

    def _identity(self, name: str, description: str = "") -> str:
        described = f' descr="{escape(description)}"' if description else ""
        return f'<p:cNvPr id="{next(self._numbers)}" name="{escape(name)}"{described}/>'

    def _layer(self, layer: Layer, name: str, preset: str = "", description: str = "") -> str:
        if not layer.outline.verbs:
            return ""
        box = layer.outline.tight_bounds()
        return (
            f"<p:sp><p:nvSpPr>{self._identity(name, description)}<p:cNvSpPr/><p:nvPr/></p:nvSpPr>"
            f"<p:spPr><a:xfrm>{_frame(box)}</a:xfrm>{preset or _freeform(layer.outline, box)}"
            f"{area_fill(layer, box, self._add_image)}{stroke(layer)}</p:spPr></p:sp>"
        )

    def _picture(self, picture: Picture) -> str:
        whole = picture.box
        shape = picture.clip or Rect(*whole)
        box = bounds(shape)
        left, right = (box.x - whole.x) / whole.w, (whole.right - box.right) / whole.w
        top, bottom = (box.y - whole.y) / whole.h, (whole.bottom - box.bottom) / whole.h
        return (
            f"<p:pic><p:nvPicPr>{self._identity('Picture')}<p:cNvPicPr/><p:nvPr/></p:nvPicPr>"
            f'<p:blipFill><a:blip r:embed="{self._add_image(_see_through(picture))}"/>'
            f'<a:srcRect l="{share(left)}" t="{share(top)}" r="{share(right)}" b="{share(bottom)}"/>'
            "<a:stretch><a:fillRect/></a:stretch></p:blipFill>"
            f"<p:spPr><a:xfrm>{_frame(box)}</a:xfrm>"
            f"{_preset(shape) or _freeform(outline(shape), box)}</p:spPr></p:pic>"
        )

    def _text(self, text: Text) -> str:
        """Should a wider font stand in for ours, it may use the free room beside, and then shrinks to fit."""
        lines = reading_order(text)
        if not any(lines):
            return ""
        leading = text.leading if len(lines) > 1 else _SINGLE_LEADING
        width = (max(sum(_room(placed.run, text) for placed in line) for line in lines) + _SLACK) * text.size
        if not text.angle:
            width = max(width, min(width * _WIDEST_SUBSTITUTE, self._elbow_room.widest(text)))
        top = text.y - (leading - _DESCENT + _SLACK / 2) * text.size
        box = Box(
            text.x - ANCHORS[text.align] * width, top, width, (len(lines) * leading + _SLACK) * text.size
        )
        blank = lettering("rPr", text)
        runs = f"<a:br>{blank}</a:br>".join("".join(_run(placed, text) for placed in line) for line in lines)
        role = '<p:cNvSpPr txBox="1"/><p:nvPr/>'
        if text is self._title:
            role = '<p:cNvSpPr/><p:nvPr><p:ph type="title"/></p:nvPr>'
        # A slide turns a box about its middle.
        middle = complex(box.cx - text.x, box.cy - text.y)
        shift = middle * cmath.rect(1, math.radians(text.angle)) - middle
        box = box._replace(x=box.x + shift.real, y=box.y + shift.imag)
        return (
            f"<p:sp><p:nvSpPr>{self._identity(' '.join(text.lines)[:60])}{role}</p:nvSpPr>"
            f'<p:spPr><a:xfrm rot="{round(text.angle % 360 * 60_000)}">{_frame(box)}</a:xfrm>'
            f"{_geometry('rect')}<a:noFill/></p:spPr><p:txBody>"
            '<a:bodyPr wrap="square" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr">'
            "<a:normAutofit/></a:bodyPr>"
            f'<a:p><a:pPr algn="{ALIGNMENTS[text.align]}" rtl="{is_rtl("".join(text.lines)):d}">'
            f'<a:lnSpc><a:spcPts val="{_centipoints(leading * text.size)}"/></a:lnSpc></a:pPr>{runs}</a:p>'
            f"</p:txBody></p:sp>"
        )


def _see_through(picture: Picture) -> bytes:
    """Opacity goes into the pixels, because LibreOffice ignores it on a cropped picture."""
    if picture.opacity == 1:
        return picture_file(picture)
    image = Image.open(io.BytesIO(picture_file(picture))).convert("RGBA")
    image.putalpha(image.getchannel("A").point(lambda alpha: round(alpha * picture.opacity)))
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _room(run: Run, text: Text) -> float:
    """The ems that a run may take, with or without the kerning that PowerPoint skips in some fonts."""
    width = max(run.width, sum(map(run.face.font.get_glyph_h_advance, run.glyphs)) / run.face.em)
    return 1.01 * width + run.gaps * text.tracking


def _run(placed: PlacedRun, text: Text) -> str:
    run, pieces = placed.run, ""
    for piece, color in colored_pieces(placed, text):
        styled = replace(text, color=color, tracking=text.tracking * bool(run.gaps))
        pieces += (
            f"<a:r>{lettering('rPr', styled, language(run.text), run.face)}<a:t>{escape(piece)}</a:t></a:r>"
        )
    return pieces


def lettering(tag: str, text: Text, tongue: str = "en", face: Face | None = None) -> str:
    family, bold = typeface(face or face_of(text.font))
    fonts = "".join(f'<a:{script} typeface="{family}"/>' for script in ("latin", "ea", "cs"))
    return (
        f'<a:{tag} lang="{tongue}" sz="{max(_centipoints(text.size), 100)}" b="{bold:d}" kern="1" '
        f'spc="{_centipoints(text.tracking * text.size)}" noProof="1">{solid(text.color)}{fonts}</a:{tag}>'
    )


def slot_runs(slot: Slot, text: Text) -> str:
    """Words for a placeholder, which set only what differs from its style."""
    size = f' sz="{_centipoints(text.size)}"' * (text.size < slot.size)
    runs = ""
    for number, line in enumerate(reading_order(text)):
        pieces = [piece for placed in line for piece in colored_pieces(placed, text)]
        for words, color in [*pieces, *[(" ", text.color)] * (number < len(text.lines) - 1)]:
            ink = solid(color) * (color != text.color)
            runs += f"<a:r><a:rPr{size}>{ink}</a:rPr><a:t>{escape(words)}</a:t></a:r>"
    return runs


def _centipoints(pixels: float) -> int:
    return round(pixels * POINTS_PER_PIXEL * 100)


def _frame(box: Box) -> str:
    x, y, w, h = (round(length * EMU) for length in box)
    return f'<a:off x="{x}" y="{y}"/><a:ext cx="{w}" cy="{h}"/>'


def _geometry(name: str, guides: str = "") -> str:
    return f'<a:prstGeom prst="{name}"><a:avLst>{guides}</a:avLst></a:prstGeom>'


def _preset(shape: Shape) -> str:
    """The built-in shape, with its familiar handles, where there is one."""
    if isinstance(shape, Circle):
        return _geometry("ellipse")
    if not isinstance(shape, Rect) or len(radii := set(corner_radii(shape))) > 1:
        return ""
    if not (radius := radii.pop()):
        return _geometry("rect")
    return _geometry("roundRect", f'<a:gd name="adj" fmla="val {share(radius / min(bounds(shape)[2:]))}"/>')


def _freeform(drawn: Outline, box: Box) -> str:
    numbers = ((drawn.points - complex(box.x, box.y)).view("f4") * EMU).round().tolist()
    commands = "".join([_COMMANDS[verb] for verb in drawn.verbs]) % tuple(numbers)
    size = f'w="{max(round(box.w * EMU), 1)}" h="{max(round(box.h * EMU), 1)}"'
    return f"<a:custGeom><a:pathLst><a:path {size}>{commands}</a:path></a:pathLst></a:custGeom>"

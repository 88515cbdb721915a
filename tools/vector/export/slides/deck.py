"""Scenes as a presentation of native, editable shapes, charts and tables: a slide a scene."""

import io
import zipfile
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from showtable.tools.vector.design.template import Template
from showtable.tools.vector.export.markup import escape, headline_of, title_of
from showtable.tools.vector.export.slides.charts import charts_of
from showtable.tools.vector.export.slides.charts.markup import chart_xml
from showtable.tools.vector.export.slides.charts.model import Chart, Panel
from showtable.tools.vector.export.slides.charts.workbook import workbook
from showtable.tools.vector.export.slides.fonts import slide_fonts
from showtable.tools.vector.export.slides.masters import empty_deck, theme_fonts, themed
from showtable.tools.vector.export.slides.shapes import SlideWriter, slot_runs
from showtable.tools.vector.export.slides.tables import Table, table_of
from showtable.tools.vector.scene import Box, Rect, Scene, Text
from showtable.tools.vector.scene.geometry import union
from showtable.tools.vector.scene.points import data_of
from showtable.tools.vector.scene.transform import box_of
from showtable.tools.vector.text.shaping import printable

_TITLE_ONLY, _BLANK = 5, 6
_LONGEST_PROPERTY = 255
_FIELD = "{B6F15528-21DE-4FAA-801E-634DDDAF4B2B}"
_CHART_MARGIN = 24


def to_pptx(scenes: Sequence[Scene]) -> bytes:
    """Slides share one size, the largest page's; a smaller page sits at the top left of its own."""
    page = Box(0, 0, max(scene.width for scene in scenes), max(scene.height for scene in scenes))
    template = scenes[0].template[0] if scenes[0].template else None
    deck = empty_deck(template, page)
    contents = dict(_add_slide(deck, scene, page, template) for scene in scenes)
    _embed_fonts(deck, scenes, theme_fonts(template))
    properties = deck.core_properties
    properties.title = title_of(scenes[0])[:_LONGEST_PROPERTY]
    properties.comments = printable(scenes[0].alt_text)[:_LONGEST_PROPERTY]
    properties.last_modified_by = ""
    saved = io.BytesIO()
    deck.save(saved)
    return _filled(saved, contents)


def _add_slide(deck: Any, scene: Scene, page: Box, template: Template | None) -> tuple[str, bytes]:
    """Adds an empty slide. Returns its name in the archive, and its shapes."""
    layout = scene.template[1] if scene.template else None
    master, number = layout[:2] if layout else (0, _TITLE_ONLY if headline_of(scene) else _BLANK)
    slide = deck.slides.add_slide(deck.slide_masters[master].slide_layouts[number])
    for placeholder in list(slide.placeholders):
        slide.shapes.element.remove(placeholder.element)
    writer = SlideWriter(
        scene, cache(lambda data: str(slide.part.get_or_add_image_part(io.BytesIO(data))[1]))
    )

    # What stands in for a mark, by its id. Of several marks, the last carries it.
    instead: dict[int, str] = {}
    for native in _natives(scene):
        if isinstance(native, Table):
            xml = writer.graphic("table", native.box, native.xml, scene.alt_text)
        else:
            box = union([native.plot, *map(box_of, native.replaces)]).inset(-_CHART_MARGIN, -_CHART_MARGIN)
            if not native.lying:  # LibreOffice squeezes a chart whose last figure leaves its frame
                box = box.inset(-1.5 * _CHART_MARGIN, 0)
            link = _add_chart(slide.part, native, box, template)
            xml = writer.graphic("chart", box, f'<c:chart {nsdecls("c")} r:id="{link}"/>', scene.alt_text)
        instead |= dict.fromkeys(map(id, native.replaces), "")
        replaced = set(map(id, native.replaces))
        data = [mark for mark in scene.marks if id(mark) in replaced and any(data_of(mark))]
        instead[id((data or native.replaces)[-1])] = xml
    footers = ""
    for slot in (layout.title, *layout.others) if layout else ():
        if text := next((m for m in scene.marks if isinstance(m, Text) and m.id == slot.kind), None):
            instead.setdefault(id(text), writer.placeholder(slot, slot_runs(slot, text)))
        elif slot.kind == "ftr" and slot.words.strip():
            footers += writer.placeholder(slot, f"<a:r><a:t>{escape(slot.words)}</a:t></a:r>")
        elif slot.kind == "sldNum" and layout and layout.title.kind == "title":
            field = f'<a:fld id="{_FIELD}" type="slidenum"><a:t>{len(deck.slides)}</a:t></a:fld>'
            footers += writer.placeholder(slot, field)
    shapes = [
        writer.shape(Rect(*page, fill=None if layout else scene.ground[:7]), "Infographic", scene.alt_text),
        writer.group("Backdrop", page, map(writer.mark, scene.backdrop)),
        *(instead[id(mark)] if id(mark) in instead else writer.mark(mark) for mark in scene.marks),
        footers,
    ]
    return slide.part.partname.membername, themed("".join(shapes), template).encode()


def _natives(scene: Scene) -> Iterator[Chart | Table]:
    places = [(mark, box_of(mark)) for mark in scene.marks] if scene.editable else []
    for frame, box in scene.editable:
        inside = (mark for mark, at in places if box.inset(-2, -2).overlaps(Box(at.cx, at.cy, 0, 0)))
        panel = Panel(frame, inside, scene.scales, scene.ground)
        yield from filter(None, [table_of(panel), *charts_of(panel, len(scene.editable) == 1)])


def _add_chart(slide: Any, chart: Chart, box: Box, template: Template | None) -> str:
    package = slide.package
    part = Part(package.next_partname("/ppt/charts/chart%d.xml"), CONTENT_TYPE.DML_CHART, package)
    name = package.next_partname("/ppt/embeddings/Microsoft_Excel_Sheet%d.xlsx")
    book = Part(name, CONTENT_TYPE.SML_SHEET, package, workbook(chart.rows))
    part.blob = themed(
        chart_xml(chart, box, part.relate_to(book, RELATIONSHIP_TYPE.PACKAGE)), template
    ).encode()
    return str(slide.relate_to(part, RELATIONSHIP_TYPE.CHART))


def _embed_fonts(deck: Any, scenes: Sequence[Scene], left_out: Collection[str]) -> None:
    package, carried = deck.part.package, deck.element.xpath("p:embeddedFontLst//p:font/@typeface")
    for family, styles in slide_fonts(scenes, {*left_out, *carried}).items():
        entry = f'<p:font typeface="{family}"/>'
        for bold, data in sorted(styles.items()):
            part = Part(
                package.next_partname("/ppt/fonts/font%d.fntdata"), CONTENT_TYPE.X_FONTDATA, package, data
            )
            link = deck.part.relate_to(part, RELATIONSHIP_TYPE.FONT)
            entry += f'<p:{"bold" if bold else "regular"} r:id="{link}"/>'
        if not deck.element.xpath("p:embeddedFontLst"):
            deck.element.set("embedTrueTypeFonts", "1")
            deck.element.xpath("p:notesSz")[0].addnext(parse_xml(f"<p:embeddedFontLst {nsdecls('p')}/>"))
        listing = deck.element.xpath("p:embeddedFontLst")[0]
        listing.append(parse_xml(f"<p:embeddedFont {nsdecls('p', 'r')}>{entry}</p:embeddedFont>"))


def _filled(saved: io.BytesIO, contents: dict[str, bytes]) -> bytes:
    """The archive with its slides' shapes, and without the time of writing.

    The shapes go in as text: parsed, thousands of them would take a hundred megabytes.
    """
    result = io.BytesIO()
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(result, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            if name in contents:
                data = data.replace(b"</p:spTree>", contents[name] + b"</p:spTree>")
            target.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return result.getvalue()

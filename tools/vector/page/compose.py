"""Composes one page, and scales it to its size in pixels."""

from collections.abc import Sequence
from dataclasses import replace

from showtable.tools.tables.model import CellRef, Document
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.palette import colored_together, toned
from showtable.tools.vector.chart.pen import Pen
from showtable.tools.vector.chart.scales import Shared
from showtable.tools.vector.page import header
from showtable.tools.vector.page.footer import footer
from showtable.tools.vector.page.grid import places
from showtable.tools.vector.page.model import Page
from showtable.tools.vector.page.panel import draw_panel
from showtable.tools.vector.page.slide import on_template
from showtable.tools.vector.scene import SCENERY, Box, Mark, Rect, Scale, Scene, Text
from showtable.tools.vector.scene.transform import moved, moved_box
from showtable.tools.vector.text.fitting import need

INSET = 0.42
"""The share of the width that is left of the words, where they stand over falling columns."""
SIDE = 0.335
"""The share of the width that the words take when they stand beside the chart."""


def compose(page: Page, frames: Sequence[Frame]) -> tuple[Scene, Shared]:
    """Raises TooShort or NoRoom if the panels do not fit."""
    page = replace(page, inset=_falls_away(page, frames), corner=_corner(page, frames))
    words, area = surround(page, page.theme.accent)
    titled = len(frames) > 1 and any(frame.title for frame in frames)
    area = area.below(14 * titled)
    need(area, 0)
    pen = panel_pen(page, frames)
    frames = colored_together(pen, frames, bool(page.words.focus))
    boxes = places(frames, area, pen) if frames else []
    rows = [(frame, box) for frame, box in zip(frames, boxes, strict=True) if FORMS[frame.form].flows]
    pitch = min(((box.h - 50) / max(len(frame.items), 1) for frame, box in rows), default=100)
    for frame, box in zip(frames, boxes, strict=True):
        if titled:
            pen.rule(box.x, box.right, box.y - 12, strong=True)
        own = replace(
            frame, pitch=pitch if frames[1:] else None, level=_level(pen) if frame.runs_on else None
        )
        draw_panel(replace(own, ruled=not page.corner), box, pen)
    # The headline's words take the colour that their marks turned out to have.
    colors = {pen.colors.get(cell) for cell in page.words.focus}
    if colors and colors != {page.theme.accent} and not page.theme.sober:
        inks = [(part, _color_of(cells, pen)) for part, cells in page.words.named]
        whole = not inks if colors & {None, page.theme.accent} else len(colors) == 1
        words, _ = surround(replace(page, inks=inks), _color_of(page.words.focus, pen) if whole else None)
    panels = [(frame.index, box) for frame, box in zip(frames, boxes, strict=True)]
    scene = Scene(0, 0, page.theme.ground, (), [*words, *pen.marks], panels, pen.scales)
    if page.theme.sober:
        scene.editable = list(zip(frames, boxes, strict=True))
    scene.template = (page.template, page.template.page) if page.template else None
    return finished(scene, page), pen.shared


def _level(pen: Pen) -> tuple[float, float, float] | None:
    """Of the rows that have just been drawn."""
    labels = (m for m in pen.marks if isinstance(m, Text) and m.cells and m.cells[0] in pen.places)
    rows = ((pen.places[label.cells[0]], label.size) for label in labels)
    return next(((row.y, row.h, size) for row, size in rows), None)


def _color_of(cells: Sequence[CellRef], pen: Pen) -> str:
    """Marks of several colours, as in a row of a stack, are picked out by a label or a band in the accent."""
    colors = {pen.colors.get(cell) for cell in cells}
    color = (len(colors) == 1 and colors.pop()) or pen.theme.accent
    return toned(pen, color, 0.8) if color == pen.theme.second else color  # it would pass for ink


def _falls_away(page: Page, frames: Sequence[Frame]) -> bool:
    """Whether columns leave the top right of a wide page empty, so that the words can stand there."""
    if len(frames) != 1 or frames[0].form != "columns" or page.composition != "banner" or page.theme.sober:
        return False
    frame, words = frames[0], page.words
    simple = not (
        frame.references or frame.periods or frame.caption or frame.extras or frame.asides or words.hero
    )
    short = len(words.headline) <= 90 and len(words.subtitle_lead + words.subtitle_rest) <= 130
    roomy = page.width >= 1500 and page.height == 900 and len(page.notes) <= 1 and frame.low >= 0
    later = [item.values[0].number or 0 for item in frame.items[int(len(frame.items) * INSET) :]]
    return (
        simple and short and roomy and not (frame.remarks or frame.added) and max(later) <= frame.high * 0.36
    )


def _corner(page: Page, frames: Sequence[Frame]) -> Box | None:
    """The bottom right of the page, if falling bars leave it empty and the plate of words can stand there."""
    if len(frames) != 1 or frames[0].form != "bars" or not (page.beside and page.plated) or page.theme.logo:
        return None
    frame, words, width = frames[0], page.words, page.width - 2 * page.margin
    if frame.extras or frame.asides or frame.references or frame.periods or frame.caption or words.hero:
        return None
    if frame.low < 0 or frame.groups_by_color or page.notes[1:] or len(frame.items) < 5:
        return None
    pen, count = page.pen(), len(frame.items)
    size = min(28, int(page.height * 0.48 / count) + 1)
    labels = max(pen.words(item.text, size, 700).w for item in frame.items) + 30
    labels += 50 * (bool(frame.items[0].icon) + bool(frame.items[0].rank))
    noted = {remark.cell for remark in frame.remarks}
    for top in (0.42, 0.5, 0.56) if labels < width * (0.44 if count > 7 else 0.36) else ():
        later = frame.items[int(count * (top - 0.1) / 0.86) :]
        if any(item.emphasis or item.group or item.values[0].ref in noted for item in later):
            continue
        share = max(max(item.values[0].span or (item.values[0].number or 0,)) for item in later) / frame.high
        figure = max(pen.words(item.values[0].text, min(size * 16 / count + 12, 48), 700).w for item in later)
        x = max(page.margin + labels + (width - labels - figure) * share + figure + 60, page.width * 0.52)
        room = (page.width - x - 2 * page.margin) * (page.height * (1 - top) - 2 * page.margin)
        if room > 1500 * len(words.headline) + 450 * len(words.subtitle_lead + words.subtitle_rest) + 30_000:
            return Box(round(x), round(page.height * top), page.width - round(x), page.height * (1 - top) + 1)
    return None


def panel_pen(page: Page, frames: Sequence[Frame]) -> Pen:
    pen = page.pen()
    charts = (frame for frame in frames if frame.form not in ("figures", "table"))
    marked = (each for frame in charts for heads in (frame.items, frame.series) for each in heads)
    pen.reserved = (
        len(frames) > 1 and not frames[0].halved and any(each.emphasis == "subject" for each in marked)
    )
    # Gauges beside other shares, or in panels of unlike widths, would put one unit on two scales.
    alone = sum(frame.form == "figures" for frame in frames) < 2
    pen.gauges = alone and not any(frame.is_percent and FORMS[frame.form].scaled for frame in frames)
    pen.wholes = any(frame.is_percent and frame.form == "stacked_bars" for frame in frames)
    pen.largest = 22 if len(frames) > 3 or page.compact or page.height < 700 else 24 if frames[1:] else 28
    return pen


def surround(page: Page, color: str | None) -> tuple[list[Mark], Box]:
    """All but the panels, and the room left for them."""
    if page.template:
        return on_template(page, page.template)
    margin, theme = page.margin, page.theme
    pen, foot = page.pen(theme.band if page.plated else None), page.pen()
    if page.inset:
        left, top, plate = margin, margin, Box(0, 0, 0, 0)
        x = margin + (page.width - 2 * margin) * INSET + 24
        title = header.fitted_headline(page, pen, page.width - margin - x, 64, 3)
        y = header.put_headline(page, pen, title, x, margin, color).bottom + 14
        header.put_subtitle(page, pen, x, y, page.width - margin - x, 24)
    elif page.corner:
        left, top, plate = margin, margin * 0.8, page.corner
        header.beside(page, pen, plate.inset(margin * 0.9, margin * 0.6), color)
    elif page.beside:
        edge = round(page.width * SIDE)
        plate = Box(0, 0, edge, page.height)
        header.beside(page, pen, Box(margin, margin, edge - margin * 1.7, page.height - 2 * margin), color)
        left, top = edge + margin * (0.9 if page.plated else 0.4), margin
    else:
        bottom = header.above(page, pen, color)
        plate = Box(0, 0, page.width, round(bottom + margin * 0.5))
        left, top = margin, (plate.bottom if page.plated else bottom) + (22 if page.compact else 34)
    right = page.width - margin
    floor = footer(page, foot, left, plate.x - 32 if page.corner else right)
    area = Box(left, top, right - left, floor - top)
    under = [Rect(*plate, fill=theme.band, id=SCENERY)] * page.plated
    return [*under, *pen.marks, *foot.marks], area


def finished(scene: Scene, page: Page) -> Scene:
    """A laid-out scene in pixels, mirrored for scripts that run right to left, with ids on its marks."""
    k = page.pixels / page.width
    scene = replace(scene, width=page.pixels, height=round(page.height * k))
    if k != 1 or page.mirror:
        move = (page.pixels * page.mirror, 0, k, page.mirror)
        scene.marks = [moved(mark, *move) for mark in scene.marks]
        scene.panels = [(index, moved_box(box, *move)) for index, box in scene.panels]
        scene.editable = [(frame, moved_box(box, *move)) for frame, box in scene.editable]
        scene.scales = {name: _scaled(scale, k, page) for name, scale in scene.scales.items()}
    identify(scene.marks, page.typeset.document)
    return scene


def _scaled(scale: Scale, k: float, page: Page) -> Scale:
    start, end = (edge * {"area": k * k, "angle": 1}.get(scale.axis, k) for edge in scale.range)
    flipped = page.mirror and scale.axis == "x"
    return scale._replace(range=(page.pixels - start, page.pixels - end) if flipped else (start, end))


def identify(marks: Sequence[Mark], document: Document) -> None:
    """Ids go by the names of rows and columns, so they outlast a change of order, form or size."""
    seen: dict[str, int] = {}
    names = [(table.labels, [column.name for column in table.columns]) for table in document.tables]

    def named(cell: CellRef) -> str:
        labels, headers = names[cell.table]
        return f"{labels[cell.row] if cell.row >= 0 else ''}/{headers[cell.column]}"

    for mark in marks:
        if mark.id == "kit-key" or (mark.id and isinstance(mark, Text)):  # it is looked for by this id
            continue
        if isinstance(mark, Text):
            name = f"{mark.role}/{named(mark.cells[0])}" if mark.cells else mark.role
        elif datum := getattr(mark, "datum", None) or next(iter(getattr(mark, "vertices", ())), None):
            name = f"mark/{named(datum.cell)}"
        else:
            continue
        seen[name] = count = seen.get(name, 0) + 1
        mark.id = name if count == 1 else f"{name}/{count}"

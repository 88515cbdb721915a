"""One table on a kit's page: whether it fits, the finished scene, and what the pixels show to be wrong."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from showtable.tools.findings import Finding
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.chart.annotations import annotate
from showtable.tools.vector.chart.form import is_stack_of_wholes
from showtable.tools.vector.chart.frame import Frame
from showtable.tools.vector.chart.labels import Space
from showtable.tools.vector.chart.pen import Surface
from showtable.tools.vector.chart.sums import bracket
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.kits.choose import Misfit
from showtable.tools.vector.kits.format.kit import MOST_ROWS, PAGES, Kind, Layout
from showtable.tools.vector.kits.lettering import bracketed, write_foot, write_title
from showtable.tools.vector.kits.pixels import Proof, ground_of
from showtable.tools.vector.kits.rules import RULES
from showtable.tools.vector.kits.sheet import IN_THE_WAY, Sheet
from showtable.tools.vector.scene import LANDSCAPE, SCENERY, Box, Group, Mark, Scene, Shape, Text
from showtable.tools.vector.scene.colors import mix
from showtable.tools.vector.scene.transform import moved, moved_box
from showtable.tools.vector.story.words import Words
from showtable.tools.vector.text.fitting import Unfit

_LEAST_SCALE, _FAINTEST_FILL, _LONGEST_SECOND = 0.75, 15, 14
_PALER = {
    "forecast": "Paler marks are estimates or forecasts",
    "partial": "Paler marks cover part of a period",
}
_KINDS = {
    "amounts": "amounts",
    "percentages": "separate percentages",
    "wholes": "parts of a whole",
    "time": "dates",
    "stacks": "rows that are each a whole",
}


class Content(NamedTuple):
    frame: Frame
    typeset: Typesetter
    words: Words
    foot: Sequence[str]
    """The notes and the source."""
    whole: bool


class KitPage(NamedTuple):
    scene: Scene
    findings: list[Finding]


def draw_page(layouts: Sequence[Layout], content: Content, size: tuple[int, int], asked: bool) -> KitPage:
    """On the first layout that fits well, or else the one with fewest faults. Raises Misfit.

    A kit that was asked for shows all that its rule can, and not only what it says that it suits.
    """
    _admit(content.frame)
    shaped = _shaped(layouts, size)
    if not shaped or size[0] / shaped[0].size[0] < _LEAST_SCALE:
        pages = dict.fromkeys("{}x{}".format(*PAGES[layout.settings.page]) for layout in layouts)
        raise Misfit(
            f"it has layouts only for pages in the shape of {' and '.join(pages)}, and not much smaller"
        )
    kinds = _kinds(content, asked)
    tries = [(layout, kind) for kind in kinds for layout in shaped if kind in suited(layout)]
    if asked and not tries:
        tries = [
            (layout, kind) for kind in kinds for layout in shaped if kind in RULES[layout.settings.rule].shows
        ]
    shown = " or ".join(_KINDS[kind] for kind in RULES[shaped[0].settings.rule].shows)
    tries = _for_rows(tries, len(content.frame.items))
    reasons: list[str] = []
    flawed = []
    for sheet in _sheets(tries, content, asked, reasons):
        try:
            _letter(sheet, content)
        except Unfit as unfit:
            reasons.append(str(unfit) or "its words do not fit")
            continue
        if not (page := _proved(sheet, size)).findings:
            return page
        flawed.append(page)
    if flawed:
        return min(flawed, key=lambda page: len(page.findings))
    raise Misfit(reasons[0] if reasons else f"the kit shows {shown}, and the table has {_KINDS[kinds[0]]}")


def _sheets(
    tries: list[tuple[Layout, Kind]], content: Content, asked: bool, reasons: list[str]
) -> Iterator[Sheet]:
    """Those with room to spare as they come, and then the least cramped. Adds why the others will not do."""
    cramped = []
    for layout, kind in tries:
        try:
            sheet = _drawn(layout, kind, content)
        except Unfit as unfit:
            reasons.append(str(unfit) or "its words do not fit")
            continue
        if sheet.blemish and not asked:
            reasons.append(sheet.blemish)
        elif sheet.cramped:
            cramped.append(sheet)
        else:
            yield sheet
    yield from sorted(cramped, key=lambda sheet: sheet.cramped)


def _for_rows(tries: list[tuple[Layout, Kind]], count: int) -> list[tuple[Layout, Kind]]:
    """Those that take so many rows. A refusal speaks for all the layouts, and not for the first."""
    spans = [layout.settings.rows for layout, _ in tries]
    able = [each for each, (fewest, most) in zip(tries, spans, strict=True) if fewest <= count <= most]
    if tries and not able:
        fewest, most = min(span[0] for span in spans), max(span[1] for span in spans)
        raise Misfit(f"the kit takes {fewest} to {most} rows, and the table has {count}")
    return able


def might_fit(layouts: Sequence[Layout], content: Content, size: tuple[int, int]) -> bool:
    """By what the kit declares, with nothing drawn. Raises Misfit if no kit could."""
    _admit(frame := content.frame)
    return any(
        layout.settings.rows[0] <= len(frame.items) <= layout.settings.rows[1]
        and len(frame.series) <= _most_series(layout)
        and not set(_kinds(content, asked=False)).isdisjoint(suited(layout))
        for layout in _shaped(layouts, size)
    )


def _shaped(layouts: Sequence[Layout], size: tuple[int, int]) -> list[Layout]:
    return [each for each in layouts if abs(size[0] * each.size[1] / each.size[0] / size[1] - 1) < 0.002]


def suited(layout: Layout) -> list[Kind]:
    recipe = RULES[layout.settings.rule]
    columns = layout.settings.rule == "stretch" and layout.settings.upward
    usual = recipe.shows if columns else recipe.suits
    kinds = [kind for kind in layout.settings.suits or usual if kind in recipe.shows]
    return [*kinds, "stacks"] if _has_bands(layout) else kinds


def _has_bands(layout: Layout) -> bool:
    kit = layout.settings
    return bool(kit.parts) and kit.rule == "stretch" and not kit.upward


def _most_series(layout: Layout) -> int:
    kit = layout.settings
    return len(kit.parts) if _has_bands(layout) else kit.series if kit.rule in ("stretch", "repeat") else 1


def _kinds(content: Content, asked: bool) -> list[Kind]:
    """What the values are, and what else they may be taken for if a person asks."""
    frame = content.frame
    kinds: list[Kind] = ["time"] * (frame.order == "time")
    if content.whole and len(frame.series) == 1:
        kinds.append("wholes")
    else:
        changes = any(value.text.startswith("+") for value in frame.values)  # and so not out of a hundred
        kinds.append("percentages" if frame.is_percent and not changes else "amounts")
        table = frame.table
        adds_up = all(table.columns[column].measure == "amount" for column in frame.binding.columns)
        averaged = any(item.kind == "average" for item in frame.items)
        if (
            kinds == ["amounts"]
            and frame.unit != "%"
            and adds_up
            and not (averaged or table.cut or table.whole is False)
        ):
            kinds.append("wholes")
    kinds = kinds if asked else kinds[:1]
    banded = len(frame.series) > 1 and frame.order != "time" and not frame.references
    if banded and is_stack_of_wholes(frame):  # a pair of parts may also stand side by side
        return ["stacks", *kinds * (asked or len(frame.series) == 2)]
    return kinds


def _admit(frame: Frame) -> None:
    """What no kit can show."""
    columns = frame.table.columns
    firm = frame.series if frame.order == "time" and len(frame.series) == 1 else [*frame.items, *frame.series]
    further = ", ".join(repr(head.name) for head in frame.extras[:3])
    faults = {
        "it has no numbers above zero": not frame.numbers or frame.high <= 0,
        "its values are in different units": frame.unit is None
        or any(value.number is None and any(map(str.isdigit, value.text)) for value in frame.values),
        f"it has more than {MOST_ROWS} rows": len(frame.items) > MOST_ROWS,
        "it has negative values": frame.low < 0 or any(line.value < 0 for line in frame.references),
        "its values have no true zero": any(
            columns[c].measure in ("level", "rank") for c in frame.binding.columns
        ),
        "some of its values are ranges": any(value.span for value in frame.values),
        "some of its values are forecasts or part periods": any(head.status != "actual" for head in firm),
        f"it has further columns to print: {further} (see --columns)": not _has_room_for_extras(frame),
        "its rows are in groups": any(item.group for item in frame.items),
        "its rows have no names": not all(item.text for item in frame.items),
        "it has more rows to print apart than a total": len(frame.asides) > (len(frame.series) == 1),
        "a kit has no logarithmic scale": bool(frame.binding.log),
    }
    if fault := ", and ".join([fault for fault, found in faults.items() if found][:3]):
        raise Misfit(fault)


def _has_room_for_extras(frame: Frame) -> bool:
    """One short figure can follow each row's value, such as its count or its change."""
    cells = [cell for item in frame.items for cell in item.extras if cell.text not in ("", "–")]
    figures = all(cell.number is not None and len(cell.text) <= _LONGEST_SECOND for cell in cells)
    alone = not frame.extras or len(frame.extras) == len(frame.series) == 1
    return figures and alone


def _drawn(layout: Layout, kind: Kind, content: Content) -> Sheet:
    kit, frame = layout.settings, replace(content.frame)
    recipe, most_series = RULES[kit.rule], _most_series(layout)
    if len(frame.series) > most_series:
        raise Misfit(f"the kit takes {most_series} series, and the table has {len(frame.series)}")
    in_rows = kit.rule in ("stretch", "repeat") and not kit.upward and kind != "stacks"
    if not in_rows and any(item.rank for item in frame.items):
        raise Misfit("it has ranks to print, which need a kit with rows")
    if kit.rule == "trace" and (frame.extras or any(item.status != "actual" for item in frame.items)):
        raise Misfit("a landscape has no place for further columns, forecasts or part periods")
    if (frame.references or frame.periods) and not recipe.has_axis:
        raise Misfit("the kit has no axis for a line or a shaded range")
    if kind == "percentages" and kit.rule in ("divide", "slice") and frame.high < _FAINTEST_FILL:
        raise Misfit("its percentages are so small that every picture would look empty")
    if kind == "wholes" and not recipe.has_axis and len(frame.numbers) < len(frame.items):
        raise Misfit("a part of the whole is missing")
    ground, marks = ground_of(layout, layout.marks.box), layout.marks
    theme = replace(THEMES["plain"], ground=ground, ink=marks.ink, text="DM Sans", display=kit.display)
    on = Surface(ground, ground, marks.ink, marks.soft, mix(ground, marks.ink, 0.15))
    sheet = Sheet(theme, content.typeset, on, layout=layout, frame=frame, kind=kind)
    recipe.draw(sheet)
    return sheet


def _letter(sheet: Sheet, content: Content) -> None:
    layout, frame, marks = sheet.layout, sheet.frame, sheet.layout.marks
    unsure = {item.status for item in frame.items} - {"actual"}
    for box in layout.keep_out:
        sheet.occupy(box)
    top = max(marks.box.y - 12, 0)
    floor = min([marks.box.bottom, *(plot.area.bottom for plot in sheet.plots if plot.scale.axis == "y")])
    room = Box(marks.box.x, top, marks.box.w, floor - top)  # nothing goes among the labels under zero
    for run in frame.sums if layout.settings.rule != "trace" else ():
        bracket(frame, sheet, Space(room, sheet.marks), run, sheet.ink(marks, run[0]))
    homeless = annotate(replace(frame, added=[]), room, sheet)
    write_title(sheet, content.words)
    write_foot(
        sheet, [*(_PALER[status] for status in sorted(unsure)), *bracketed(sheet), *homeless, *content.foot]
    )


def _proved(sheet: Sheet, size: tuple[int, int]) -> KitPage:
    proof = Proof(sheet)
    proof.settle([mark for mark in sheet.marks if isinstance(mark, Text)])
    k = size[0] / sheet.layout.size[0]
    findings = [
        Finding(
            kind=fault,
            message=message,
            auditor="pixels",
            box=(x * k, y * k, (x + w) * k, (y + h) * k),
            panel=0,
        )
        for fault, message, (x, y, w, h) in proof.faults
    ]
    return KitPage(_scene(sheet, size, k), findings)


def _scene(sheet: Sheet, size: tuple[int, int], k: float) -> Scene:
    layout, matrix = sheet.layout, (k, 0, 0, k, 0, 0)
    under = Group(tuple(sheet.under), matrix, id=LANDSCAPE if sheet.outline else "")
    marks: list[Mark] = [under] if sheet.under else []
    for drawn in sheet.drawn:
        claim, *art = drawn.group.marks
        marks.append(Group((moved(claim, scale=k), Group(tuple(art), matrix)), datum=drawn.group.datum))
    if sheet.over:
        marks.append(Group(tuple(sheet.over), matrix))
    if front := layout.front.tinted(sheet.kit.accent):
        marks.append(Group(front, matrix, id=SCENERY))
    for mark in sheet.marks:
        if not (isinstance(mark, Shape) and mark.track == IN_THE_WAY):
            marks.append(mark if k == 1 else moved(mark, scale=k))
    factors = {"x": k, "y": k, "area": k * k, "angle": 1}
    scales = {
        name: scale._replace(
            range=(scale.range[0] * factors[scale.axis], scale.range[1] * factors[scale.axis])
        )
        for name, scale in sheet.scales.items()
    }
    backdrop = (layout.back.placed(sheet.kit.accent, matrix),)
    panels = [(0, moved_box(Box(0, 0, *layout.size), scale=k))]
    return Scene(*size, "#ffffff", backdrop, marks, panels=panels, scales=scales)

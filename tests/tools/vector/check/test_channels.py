"""Scenes made by hand, so that each rule is tried apart from any layout: once right, and once wrong."""

from dataclasses import replace

import pytest

from showtable.tools.tables.model import Cell, CellRef, Column, Document, Quantity, Row, Table
from showtable.tools.tables.typeset import Typesetter
from showtable.tools.vector.check import check
from showtable.tools.vector.scene import (
    Blend,
    Circle,
    Datum,
    Derived,
    Font,
    Group,
    Path,
    Poly,
    Rect,
    Scale,
    Scene,
    Text,
    Tick,
)  # fmt: skip
from showtable.tools.vector.scene.thorvg import parse_path

X = Scale("x", "x", (0, 100), (200, 1200))
Y = Scale("y", "y", (0, 100), (800, 300))
NAMES = ("Oak", "Ash", "Elm")


def document(*columns, units=("", "")):
    heads = [Column(name="Name", role="label"), *(Column(name="Value", role="value", unit=u) for u in units)]
    rows = [
        Row(cells=(Cell(text=name), *(cell(value, unit) for value, unit in zip(values, units, strict=False))))
        for name, *values in zip(NAMES, *columns, strict=True)
    ]
    return Document(tables=(Table(columns=tuple(heads[: len(columns) + 1]), rows=tuple(rows)),))


def cell(value, unit):
    return Cell(text=f"{value}", quantity=Quantity(value=value, unit=unit))


def ref(row, column=1):
    return CellRef(0, row, column)


def text(words, x, y, **more):
    return Text((words,), x, y, Font("Inter"), 20, more.pop("color", "#111111"), **more)


def page(marks, *scales):
    return Scene(1600, 900, "#ffffff", marks=marks, scales={scale.name: scale for scale in scales})


def bars(values, starts=(0, 0, 0), scale=X, rows=range(3)):
    marks = []
    for r in rows:
        low, high = sorted((scale(starts[r]), scale(starts[r] + values[r])))
        datum = Datum(ref(r), "bar", "width", scale.name, start=starts[r])
        marks += (
            Rect(low, 100 + 80 * r, high - low, 50, fill="#88aacc", datum=datum),
            text(NAMES[r], 20, 132 + 80 * r, cells=(ref(r, 0),)),
            text(f"{values[r]}".replace("-", "−"), high + 10, 132 + 80 * r, role="value", cells=(ref(r),)),
        )
    return marks


def kinds(scenes, table, sentences=()):
    return {finding.kind for finding in check(scenes, table, sentences=sentences)}


VALUES = (80, 55, 30)
TABLE = document(VALUES)


def test_labels_that_have_all_slipped_by_a_row():
    marks = bars(VALUES)
    assert kinds([page(marks, X)], TABLE) == set()
    slipped = [replace(m, y=m.y + 80) if isinstance(m, Text) and m.role == "label" else m for m in marks]
    assert kinds([page(slipped, X)], TABLE) == {"misplaced_label"}


@pytest.mark.parametrize("scale", [X._replace(domain=(20, 100)), X._replace(domain=(1, 100), log=True)])
def test_lengths_need_a_zero(scale):
    assert "no_zero" in kinds([page(bars(VALUES), scale)], TABLE)


def test_a_length_needs_a_scale():
    assert kinds([page(bars(VALUES))], TABLE) == {"no_scale"}


def test_a_step_starts_where_the_last_ended():
    steps = (60, -25, 40)
    assert kinds([page(bars(steps, (0, 60, 35)), X)], document(steps)) == set()
    assert kinds([page(bars(steps, (0, 60, 45)), X)], document(steps)) == {"off_baseline"}


@pytest.mark.parametrize(
    ("starts", "found"),
    [((0, 30), False), ((-30, 0), False), ((-40, -10), False), ((0, 35), True), ((5, 35), True)],
)
def test_a_stack_is_joined_and_rooted_at_zero(starts, found):
    scale, marks = X._replace(domain=(-40, 100)), []
    for r in range(3):
        marks.append(text(NAMES[r], 20, 132 + 80 * r, cells=(ref(r, 0),)))
        for c, (start, value) in enumerate(zip(starts, (30, 20), strict=True), 1):
            datum, width = Datum(ref(r, c), "bar", "width", "x", start=start), scale(value) - scale(0)
            marks.append(Rect(scale(start), 100 + 80 * r, width, 50, fill="#88aacc", datum=datum))
            marks.append(text(f"{value}", scale(start) + 30, 132 + 80 * r, role="value", cells=(ref(r, c),)))
    assert kinds([page(marks, scale)], document([30] * 3, [20] * 3)) == ({"off_baseline"} if found else set())


def test_one_unit_has_one_scale_across_pages():
    def pages(second):
        return [page(bars(VALUES, rows=(0, 1)), X), page(bars(VALUES, scale=second, rows=(2,)), second)]

    assert kinds(pages(X._replace(domain=(0, 50), range=(300, 800))), TABLE) == set()
    findings = check(pages(X._replace(domain=(0, 50))), TABLE)
    assert [(finding.kind, finding.page) for finding in findings] == [("two_scales", 1)]


def test_two_units_do_not_share_a_scale():
    marks = bars(VALUES)
    marks[0].datum = marks[0].datum._replace(cell=ref(0, 2))
    assert "mixed_units" in kinds([page(marks, X)], document(VALUES, VALUES, units=("", "kg")))


@pytest.mark.parametrize(
    ("extra", "found"),
    [
        (text("Up 12 on the year", 400, 600, role="note"), None),
        (text("Up 13 on the year", 400, 600, role="note"), "invented_number"),
        (text("165", 400, 600, derived=Derived("sum", (ref(0), ref(1), ref(2)))), None),
        (text("166", 400, 600, derived=Derived("sum", (ref(0), ref(1), ref(2)))), "wrong_text"),
        (text("59%", 400, 600, derived=Derived("share", (ref(0), ref(0), ref(1)))), None),
        (text("+25", 400, 600, derived=Derived("difference", (ref(1), ref(0)))), "wrong_text"),
        (text("50", X(50), 600, align="center", role="axis", tick=Tick("x", 50)), None),
        (text("50", X(60), 600, align="center", role="axis", tick=Tick("x", 50)), "wrong_tick"),
        (Poly([(X(52), 500), (X(52), 600)], False, stroke="#cccccc", tick=Tick("x", 50)), "wrong_tick"),
    ],
)
def test_every_number_has_a_source(extra, found):
    assert kinds([page([*bars(VALUES), extra], X)], TABLE, ["Up 12 on the year"]) == {found} - {None}


def test_a_figure_is_read_back_whatever_the_typesetter_says():
    class Careless(Typesetter):
        def cell(self, at):
            return "56" if at == ref(1) else super().cell(at)

    marks = bars(VALUES)
    marks[5].lines = ("56",)
    assert [finding.kind for finding in check([page(marks, X)], TABLE, Careless(TABLE))] == ["wrong_text"]


def test_points_stand_on_both_their_scales():
    xs, ys = (10, 50, 90), (70, 20, 45)
    marks = [text("50", X(50), 840, tick=Tick("x", 50)), text("50", 150, Y(50), tick=Tick("y", 50))]
    for r in range(3):
        datum = Datum(ref(r, 2), "dot", "y", "y", across=("x", ref(r)))
        marks += (
            Circle(X(xs[r]), Y(ys[r]), 6, fill="#88aacc", datum=datum),
            text(NAMES[r], X(xs[r]) + 10, Y(ys[r]), cells=(ref(r, 0),)),
        )
    scene, table = page(marks, X, Y), document(xs, ys)
    assert kinds([scene], table) == set()
    marks[2].cx -= 5
    assert kinds([scene], table) == {"wrong_place"}
    assert "missing_cell" in kinds([page(marks[2:], X, Y)], table)


@pytest.mark.parametrize(("flare", "found"), [(0, set()), (9, {"wrong_size"})])
def test_a_ribbon_keeps_its_thickness(flare, found):
    marks = [mark for mark in bars(VALUES) if isinstance(mark, Text)]
    for r, value in enumerate(VALUES):
        y, thick = 105 + 80 * r, value / 2
        drawn = parse_path(
            f"M200 {y} C300 {y} 300 {y + 9} 400 {y + 9} v{thick + flare * (r == 1)} L200 {y + thick}Z"
        )
        marks.append(Path(drawn, fill="#88aacc", datum=Datum(ref(r), "ribbon", "height", "flow")))
    assert kinds([page(marks)], TABLE) == found


def test_art_is_measured_by_the_outline_under_it():
    marks = bars(VALUES)
    bar = marks[0]
    claim = replace(bar, fill=None, datum=None)
    marks[0] = Group((claim, Circle(300, 125, 20, fill="#88aacc")), datum=bar.datum)
    assert kinds([page(marks, X)], TABLE) == set()
    claim.x -= 20
    assert kinds([page(marks, X)], TABLE) == {"off_baseline"}


FRAME = parse_path("M300 500h400v200h-400Z M350 550h300v100h-300Z")
DUSK = Blend(((0, "#ffffff"), (0.6, "#ffffff"), (1, "#000000")), (300, 0), (700, 0))


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ([Path(FRAME, True, fill="#000000"), text("In the hole", 400, 600)], None),
        ([Path(FRAME, True, fill="#000000"), text("On the frame", 400, 530)], "low_contrast"),
        ([Rect(300, 500, 400, 200, fill=DUSK), text("Day", 320, 600)], None),
        ([Rect(300, 500, 400, 200, fill=DUSK), text("Dusk", 640, 600)], "low_contrast"),
        (
            [text("Hid", 420, 600), Group((Rect(0, 0, 99, 99, fill="#000000"),), (1, 0, 0, 1, 400, 550))],
            "overlap",
        ),
        ([text("Slanted label", x, 600, angle=-45) for x in (400, 440)], None),
        ([text("Slanted label", x, 600, angle=-45) for x in (400, 408)], "overlap"),
    ],
)
def test_legibility_over_any_mark(more, found):
    assert kinds([page([*bars(VALUES), *more], X)], TABLE) == {found} - {None}


@pytest.mark.parametrize(("days", "found"), [(0, set()), (5, {"wrong_size"})])
def test_a_span_runs_from_its_date_for_its_duration(days, found):
    heads = (
        Column(name="Name", role="label"),
        Column(name="Start", role="time"),
        Column(name="Value", role="value"),
    )
    scale, rows, marks = X._replace(domain=(2020, 2021)), [], []
    for r, start in enumerate((2020, 2020.25, 2020.5)):
        rows.append(Row(cells=(Cell(text=NAMES[r]), Cell(text="", time=start), cell(90, "days"))))
        width, datum = (90 + days) / 365.25 * 1000, Datum(ref(r, 2), "bar", "width", "x", start=start)
        marks += (
            Rect(scale(start), 100 + 80 * r, width, 50, fill="#88aacc", datum=datum),
            text(NAMES[r], 20, 132 + 80 * r, cells=(ref(r, 0),)),
            text("90", scale(start) + 20, 132 + 80 * r, cells=(ref(r, 2),)),
        )
    table = Document(tables=(Table(columns=heads, rows=tuple(rows)),))
    assert kinds([page([*marks, text("In days", 20, 50)], scale)], table, ["In days"]) == found


@pytest.mark.parametrize(("order", "found"), [((0, 1, 2), set()), ((1, 0, 2), {"wrong_key"})])
def test_a_key_of_shades_is_in_order(order, found):
    shades, marks = ("#7799bb", "#aaccee", "#ddeeff"), []
    for r, value in enumerate(VALUES):
        marks += (
            Rect(200, 100 + 80 * r, 200, 70, fill=shades[r], datum=Datum(ref(r), "cell", "shade", "blue")),
            Rect(900 - 40 * r, 100, 40, 20, fill=shades[order[r]], tick=Tick("blue", value)),
            text(NAMES[r], 20, 140 + 80 * r, cells=(ref(r, 0),)),
            text(f"{value}", 280, 140 + 80 * r, cells=(ref(r),)),
        )
    assert kinds([page(marks)], TABLE) == found

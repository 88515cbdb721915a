"""Names and figures stand by their marks, and the accent is kept for the subject."""

from pathlib import Path

import pytest

from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.scene import Poly
from tests.tools.vector.drawing import MIX, data_marks, drawn, texts, words


def swatches(drawing):
    return [mark for mark in drawing.scenes[0].marks if getattr(mark, "key", None) and hasattr(mark, "w")]


def text(drawing, said):
    return next(each for each in texts(drawing.scenes[0]) if " ".join(each.lines) == said)


@pytest.mark.parametrize("form", ["stacked_bars", "stacked_columns"])
def test_a_stacks_series_are_named_at_their_parts(form):
    drawing = drawn(MIX, form=form)
    assert drawing.findings == [] and not swatches(drawing)
    assert {"Wind", "Solar", "Gas"} <= set(words(drawing.scenes))


def test_the_names_of_slivers_step_up_in_tiers():
    table = "Town,Private motor car,Suburban railway,Long-distance coach,Passenger ferry\n"
    drawing = drawn(table + "Ash,94%,2%,2%,2%\nElm,70%,10%,10%,10%", form="stacked_bars", sort="none")
    assert drawing.findings == [] and not swatches(drawing)
    assert len({text(drawing, name).y for name in table.strip().split(",")[2:]}) == 3


def test_a_total_stands_on_its_column():
    drawing = drawn(
        "Year,Oak,Ash,Total\n2021,30,20,50\n2022,45,35,80\n2023,60,55,115", form="stacked_columns"
    )
    top = min(data_marks(drawing.scenes[0]), key=lambda bar: bar.y)
    total = text(drawing, "115")
    assert drawing.findings == [] and total.x == pytest.approx(top.x + top.w / 2) and 0 < top.y - total.y < 20


def test_a_long_line_names_its_one_other_peak():
    heights = {8: 900, 30: 520}
    rows = (f"{1980 + n},{heights.get(n, 100 + n % 3)}" for n in range(40))
    assert {"900", "520"} <= set(words(drawn("Year,Floods\n" + "\n".join(rows)).scenes, "value"))


def test_clusters_are_named_in_place_of_a_key():
    rows = (
        f"{'Hill' if n % 2 else 'Coast'},Town {n},{n % 7 + 30 * (n % 2)},{n % 5 * 20 + 500 * (n % 2) + 50}"
        for n in range(40)
    )
    drawing = drawn("Region,Town,Area (ha),People\n" + "\n".join(rows), form="scatter")
    assert drawing.findings == [] and not swatches(drawing)
    assert text(drawing, "Coast").x < text(drawing, "Hill").x


@pytest.mark.parametrize(("slope", "fitted"), [(12, True), (0, False)])
def test_a_line_is_fitted_only_to_points_that_follow_one(slope, fitted):
    rows = (f"{20.5 + n},{300 + slope * n + n * 37 % 101}" for n in (k * 29 % 83 for k in range(80)))
    drawing = drawn("Area (m²),Rent ($)\n" + "\n".join(rows), "Rent against area", theme="plain")
    lines = [m for m in drawing.scenes[0].marks if isinstance(m, Poly) and m.stroke == THEMES["plain"].accent]
    assert drawing.findings == [] and len(lines) == fitted
    assert all(line.points[0][1] > line.points[1][1] for line in lines)


def test_a_tasks_progress_fills_its_bar():
    table = "Task,Start,End,Complete (%)\nDig,2025-01-06,2025-03-14,75\nPave,2025-03-03,2025-06-20,20"
    drawing = drawn(table)
    span, done = data_marks(drawing.scenes[0])[:2]
    assert drawing.findings == [] and done.w == pytest.approx(span.w * 0.75)


def test_key_figures_have_no_gauges_beside_a_chart_of_shares():
    facts = "Fact,Value\nReaders who renew,89%\nReaders who share,78%\nIssues a year,12"
    ways = "Way,Share\nIn print,92%\nOn a phone,61%\nOn a tablet,43%\nBy ear,22%"
    drawing = drawn(f"{facts}\n\n{ways}")
    assert [panel.form for panel in drawing.design.panels] == ["figures", "bars"]
    assert {mark.datum.cell.table for mark in data_marks(drawing.scenes[0])} == {1}


def test_an_accent_takes_whole_words():
    (headline,) = texts(drawn(Path("examples/commute.md").read_text()).scenes[0], "headline")
    assert [headline.lines[span.line][span.start : span.end] for span in headline.spans] == ["Walking"]


@pytest.mark.parametrize(("form", "said"), [("columns", "Incomplete"), ("lines", "H1 2025 is incomplete")])
def test_a_part_period_is_called_so_at_its_mark(form, said):
    drawing = drawn("Year,Orders\n2022,840\n2023,910\n2024,1010\nH1 2025,520", form=form)
    assert drawing.findings == [] and said in words(drawing.scenes, "note")


def test_where_less_is_better_the_least_goes_first_and_the_page_says_why():
    drawing = drawn("Player,Strokes\nAsh,84\nElm,71\nOak,79", "Round one", better="lower", form="bars")
    assert [item.name for item in drawing.frames[0].items] == ["Elm", "Oak", "Ash"]
    assert "lower is better" in " ".join(words(drawing.scenes)).lower()


@pytest.mark.parametrize(("most", "shared"), [(900, True), (90000, False)])
def test_counts_of_a_like_size_share_a_scale(most, shared):
    drawing = drawn(f"Town,Tests,Passes\nAsh,{most},540\nElm,700,310\nOak,600,480", form="multiples")
    bars = data_marks(drawing.scenes[0])
    rates = {round(bar.w / drawing.document.cell(bar.datum.cell).quantity.value, 4) for bar in bars}
    assert drawing.findings == [] and (len(rates) == 1) == shared


def test_many_parts_of_few_wholes_become_rows():
    header = "Choice,Price,Taste,Health,Habit,Speed,Brand\n"
    drawing = drawn(header + "First,30%,25%,20%,10%,10%,5%\nSecond,20%,20%,25%,15%,10%,10%")
    assert [item.name for item in drawing.frames[0].items][:2] == ["Price", "Taste"]

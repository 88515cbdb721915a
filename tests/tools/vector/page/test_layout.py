from datetime import date, timedelta

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from showtable.tools.errors import InputError
from showtable.tools.tables.read import load
from showtable.tools.vector.design.brief import Brief, page_size
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import draw
from tests.tools.vector.drawing import COUNTS, PARTS, data_marks, drawn, texts, words

WORDS = [
    "oak",
    "Harbour",
    "night shift",
    "Überführung",
    "север",
    "绿茶",
    "internationalisation",
    "Q&A",
    "Other",
]
CELLS = {
    "count": st.integers(0, 10**7).map(str),
    "percent": st.integers(0, 100).map("{}%".format),
    "change": st.integers(-400, 400).map(lambda n: f"{n / 10:+.1f}%"),
    "money": st.integers(1, 999).map("${}M".format),
    "range": st.integers(1, 40).map(lambda n: f"{n}–{n + 5}"),
    "text": st.lists(st.sampled_from(WORDS), min_size=1, max_size=9).map(" ".join),
}


@st.composite
def tables(draw_from):
    count = draw_from(st.integers(1, 30))
    kinds = draw_from(st.lists(st.sampled_from(list(CELLS)), min_size=1, max_size=2)) * draw_from(
        st.integers(1, 4)
    )
    years = draw_from(st.booleans())
    rows = [["Name", *(f"{WORDS[i]} {kind}" for i, kind in enumerate(kinds))], ["---"] * (len(kinds) + 1)]
    for row in range(count):
        label = str(1990 + row) if years else draw_from(CELLS["text"])
        rows.append(
            [
                label,
                *(
                    draw_from(CELLS[kind] | CELLS[kind] | st.just("N/A") if row else CELLS[kind])
                    for kind in kinds
                ),
            ]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


# Shrinking a failure would take minutes.
@settings(max_examples=150, derandomize=True, deadline=None, phases=[Phase.generate])
@given(
    tables(),
    st.sampled_from(["auto", "slide", "square", "story", "900x700"]),
    st.sampled_from(list(THEMES)),
    st.integers(0, 3),
)
def test_any_table_is_drawn_whole_and_legibly(table, size, theme, seed):
    drawing = drawn(table, size=size, theme=theme, seed=seed, all=True)
    assert drawing.findings == []
    assert size == "auto" or {(scene.width, scene.height) for scene in drawing.scenes} == {page_size(size)}


def test_a_header_heads_its_bars_though_the_first_rows_have_none():
    table = "Tree,Height,Spread\nOak,N/A,12\nAsh,N/A,9\nElm,N/A,8\nYew,21,N/A\nFir,17,N/A\nBox,N/A,3"
    assert drawn(table, form="multiples", sort="none", all=True).findings == []


def names(count):
    return "Name,Score\n" + "\n".join(f"Team {chr(65 + n % 26)}{n},{1 + n * 37 % 500}" for n in range(count))


def test_an_auto_page_grows_and_then_continues():
    heights = [[scene.height for scene in drawn(names(count), all=True).scenes] for count in (8, 70, 600)]
    assert heights[0] == [900]
    assert len(heights[1]) == 1 and 900 < heights[1][0] <= 3200
    assert len(heights[2]) > 1 and max(heights[2]) <= 3200


def test_pages_of_one_chart_share_its_scale():
    drawing = drawn(names(150), form="bars", size="slide", all=True)
    assert len(drawing.scenes) > 1 and drawing.findings == []
    bars = [bar for scene in drawing.scenes for bar in data_marks(scene)]
    per_unit = [bar.w / drawing.document.cell(bar.datum.cell).quantity.value for bar in bars]
    assert max(per_unit) == pytest.approx(min(per_unit))
    assert {point.page for point in drawing.points} == set(range(len(drawing.scenes)))


def test_rows_that_run_on_in_a_second_column_keep_their_colour():
    drawing = drawn(names(45), theme="plain", form="bars", headline="Team B1 stands out")
    assert len(drawing.scenes[0].panels) == 2
    assert len({bar.fill for bar in data_marks(drawing.scenes[0])}) == 2


def test_a_group_keeps_its_colour_in_a_second_column():
    regions = [["North", "South", "East"][n % 3 if n < 12 else 1 + n % 2] for n in range(46)]
    rows = (f"Town {chr(65 + n % 26)}{n},{region},{9000 - n * 150}" for n, region in enumerate(regions))
    drawing = drawn("Town,Region,People\n" + "\n".join(rows), as_="Region=group")
    table, fills = drawing.document.tables[0], {}
    for bar in data_marks(drawing.scenes[0]):
        fills.setdefault(table.rows[bar.datum.cell.row].group, set()).add(bar.fill)
    assert len(drawing.scenes[0].panels) == 2 and len(set.union(*fills.values())) == len(fills) == 3
    assert all(len(colors) == 1 for colors in fills.values())


def test_a_table_too_wide_for_the_page_loses_no_column():
    header = ",".join(f"Site {chr(65 + n % 26) * (1 + n // 26)}" for n in range(60))
    rows = (f"{name}," + ",".join(str(1000 + n * len(name)) for n in range(60)) for name in ("Oak", "Willow"))
    drawing = drawn("\n".join([f"Tree,{header}", *rows]), all=True)
    assert drawing.findings == [] and len(words(drawing.scenes, "value")) == 120


def test_a_long_time_series_stays_one_line_with_its_key_points_labelled():
    days = [(date(2020, 1, 1) + timedelta(n), 750 if n == 700 else 100 + n % 90) for n in range(2000)]
    drawing = drawn("Date,Visits\n" + "\n".join(f"{day},{visits}" for day, visits in days))
    assert len(drawing.scenes) == 1 and drawing.findings == []
    assert {point.mark for point in drawing.points} == {"point on a line"}
    assert "750" in words(drawing.scenes, "value") and len(words(drawing.scenes, "value")) < 7


def test_a_right_to_left_table_reads_from_the_right():
    drawing = drawn("القطاع,المشاريع\nالتعليم,48\nالصحة,35", "المشاريع", form="bars")
    longest, label = data_marks(drawing.scenes[0])[0], texts(drawing.scenes[0], "label")[0]
    assert label.align == "right" and label.x >= longest.x + longest.w - 1
    assert drawing.findings == []


def test_the_users_words_are_shown_and_the_topic_stays():
    scenes = drawn(
        PARTS, "Monthly budget", headline="Rent eats first", source="Ledger", footnote="Net"
    ).scenes
    assert words(scenes, "headline") == ["Rent eats first"]
    assert words(scenes, "topic")[0].startswith("Monthly budget")
    assert {"Ledger", "Net"} <= set(words(scenes, "note"))
    assert all(text in scenes[0].alt_text for text in ("Monthly budget", "Rent 38%"))


@pytest.mark.parametrize("size", ["huge", "99999x99999", "599x400", "1600"])
def test_a_bad_size_is_refused(size):
    with pytest.raises(InputError, match="Size"):
        drawn(COUNTS, size=size)


@pytest.mark.parametrize("table", [COUNTS, PARTS, names(8)])
def test_the_smallest_page_holds_a_small_table(table):
    drawing = drawn(table, "Shoppers this week", size="600x400", source="Source: our tills")
    assert [(scene.width, scene.height) for scene in drawing.scenes] == [
        (600, 400)
    ] and drawing.findings == []


@pytest.mark.slow
@pytest.mark.parametrize("size", ["auto", "slide", "square", "story"])
def test_the_development_tables_are_exact_and_mostly_encoded(dev_tables, size):
    exact = encoded = 0
    for row in dev_tables:
        drawing = draw(load(row["table"]), None, Brief(row["topic"] or "", size=size))
        marks = [point.mark for point in drawing.points]
        exact += not drawing.findings
        encoded += marks.count("text") * 2 < len(marks)
    assert exact >= 0.99 * len(dev_tables)
    assert encoded >= 0.85 * len(dev_tables)


@pytest.mark.parametrize("size", ["slide", "square", "story"])
@pytest.mark.parametrize("count", [4, 5, 7, 9])
def test_a_dashboard_never_runs_off_a_fixed_page(size, count):
    table = "| Kind | Share |\n|-|-|\n| Oak | 41% |\n| Ash | 27% |\n| Elm | 26% |\n| Yew | 6% |"
    assert drawn("\n\n".join(f"## Wood {n}\n\n{table}" for n in range(count)), size=size).findings == []

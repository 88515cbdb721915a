from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from showtable.tools.errors import InputError
from showtable.tools.vector.check import check
from showtable.tools.vector.design.brief import page_size
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.scene.points import points
from showtable.tools.vector.validate import design_fault
from tests.tools.vector.drawing import COUNTS, PARTS, data_marks, draw, texts, words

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


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    tables(),
    st.sampled_from(["auto", "slide", "square", "story", "900x700"]),
    st.sampled_from(list(THEMES)),
    st.integers(0, 3),
)
def test_any_table_is_drawn_whole_and_legibly(table, size, theme, seed):
    document, design, scenes = draw(table, size=size, theme=theme, seed=seed)
    assert design_fault(design, document) is None
    assert check(scenes, document) == []
    assert size == "auto" or {(scene.width, scene.height) for scene in scenes} == {page_size(size)}


def names(count):
    return "Name,Score\n" + "\n".join(f"Team {chr(65 + n % 26)}{n},{1 + n * 37 % 500}" for n in range(count))


def test_an_auto_page_grows_and_then_continues():
    heights = [[scene.height for scene in draw(names(count))[2]] for count in (8, 70, 600)]
    assert heights[0] == [900]
    assert len(heights[1]) == 1 and 900 < heights[1][0] <= 3200
    assert len(heights[2]) > 1 and max(heights[2]) <= 3200


def test_pages_of_one_chart_share_its_scale():
    document, _, scenes = draw(names(150), "bars", size="slide")
    assert len(scenes) > 1 and check(scenes, document) == []
    per_unit = [bar.w / document.cell(bar.datum.cell).quantity.value for s in scenes for bar in data_marks(s)]
    assert max(per_unit) == pytest.approx(min(per_unit), rel=0.05)


def test_a_table_too_wide_for_the_page_loses_no_column():
    header = ",".join(f"Site {chr(65 + n % 26) * (1 + n // 26)}" for n in range(60))
    body = "\n".join(
        f"{name}," + ",".join(str(1000 + n * len(name)) for n in range(60)) for name in ("Oak", "Willow")
    )
    document, _, scenes = draw(f"Tree,{header}\n{body}")
    assert check(scenes, document) == []
    assert len(words(scenes, "value")) == 120


def test_a_long_time_series_stays_one_line_with_its_key_points_labelled():
    days = [(date(2020, 1, 1) + timedelta(n), 9999 if n == 700 else 100 + n % 90) for n in range(2000)]
    document, _, scenes = draw("Date,Visits\n" + "\n".join(f"{day},{visits}" for day, visits in days))
    assert len(scenes) == 1 and check(scenes, document) == []
    assert {point.mark for point in points(document, scenes)} == {"point on a line"}
    assert any("9999" in text for text in words(scenes, "value"))


def test_a_right_to_left_table_reads_from_the_right():
    document, _, (scene,) = draw("القطاع,المشاريع\nالتعليم,48\nالصحة,35", "bars")
    longest, label = data_marks(scene)[0], texts(scene, "label")[0]
    assert label.align == "right" and label.x >= longest.x + longest.w - 1
    assert check([scene], document) == []


def test_the_users_words_are_shown_and_the_topic_stays():
    _, _, scenes = draw(
        PARTS, topic="Monthly budget", headline="Rent eats first", source="Our ledger", theme="coast"
    )
    assert words(scenes, "headline") == ["Rent eats first"]
    assert words(scenes, "topic") == ["MONTHLY BUDGET"]
    assert "Our ledger" in words(scenes, "note")
    assert all(text in scenes[0].alt_text for text in ("Monthly budget", "Rent 38%"))


@pytest.mark.parametrize("size", ["huge", "99999x99999", "10x10", "1600"])
def test_a_bad_size_is_refused(size):
    with pytest.raises(InputError, match="Size"):
        draw(COUNTS, size=size)


@pytest.mark.slow
@pytest.mark.parametrize("size", ["auto", "slide", "square", "story"])
def test_the_development_tables_are_exact_and_mostly_encoded(dev_tables, size):
    exact = encoded = 0
    for row in dev_tables:
        document, _, scenes = draw(row["table"], topic=row["topic"] or "", size=size)
        marks = [point.mark for point in points(document, scenes)]
        exact += not check(scenes, document)
        encoded += marks.count("text") * 2 < len(marks)
    assert exact >= 0.99 * len(dev_tables)
    assert encoded >= 0.85 * len(dev_tables)


@pytest.mark.parametrize("size", ["slide", "square", "story"])
@pytest.mark.parametrize("count", [4, 5, 7, 9])
def test_a_dashboard_never_runs_off_a_fixed_page(size, count):
    table = "| Kind | Share |\n|-|-|\n| Oak | 41% |\n| Ash | 27% |\n| Elm | 26% |\n| Yew | 6% |"
    document, _, scenes = draw("\n\n".join(f"## Wood {n}\n\n{table}" for n in range(count)), size=size)
    assert check(scenes, document) == []

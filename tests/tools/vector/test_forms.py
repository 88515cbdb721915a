from itertools import cycle
from typing import get_args

import pytest

from showtable.tools.vector.check import check
from showtable.tools.vector.design import Form
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.forms import FORMS
from showtable.tools.vector.forms.parts import even_rows, spread
from showtable.tools.vector.forms.polygons import area, divide
from showtable.tools.vector.forms.silhouettes import SILHOUETTES
from showtable.tools.vector.scene import Box, Poly
from showtable.tools.vector.scene.points import points
from showtable.tools.vector.validate import design_fault
from tests.tools.vector.drawing import (
    COUNTS,
    EVENTS,
    FACTS,
    MIX,
    PAIRS,
    PARTS,
    RATES,
    RATINGS,
    YEARS,
    data_marks,
    draw,
    texts,
    words,
)  # fmt: skip

SAMPLES = {
    "bars": (COUNTS, "bar"),
    "lollipops": (COUNTS, "lollipop"),
    "pictograms": (RATES, "pictogram"),
    "funnel": (COUNTS, "funnel stage"),
    "columns": (COUNTS, "column"),
    "vessels": (COUNTS, "vessel"),
    "bubbles": (COUNTS, "bubble"),
    "rings": (RATES, "ring"),
    "gauges": (RATES, "gauge"),
    "waffles": (RATES, "waffle"),
    "filled_icons": (RATES, "filled icon"),
    "arcs": (RATES, "arc"),
    "rose": (COUNTS + "\nOld Town,3300\nStation,1500", "petal"),
    "donuts": (RATINGS, "slice"),
    "medallions": (RATES, "ring"),
    "orbit": (FACTS, None),
    "donut": (PARTS, "slice"),
    "waffle": (PARTS, "waffle"),
    "treemap": (PARTS, "tile"),
    "silhouette": (PARTS, "silhouette piece"),
    "grouped_bars": (PAIRS, "bar"),
    "grouped_columns": (PAIRS, "column"),
    "multiples": (PAIRS, "bar"),
    "dumbbell": (PAIRS, "dot"),
    "slope": (PAIRS, "end of a slope"),
    "stacked_bars": (RATINGS, "stacked bar"),
    "rating_bars": (RATINGS, "stacked bar"),
    "stacked_columns": (MIX, "stacked column"),
    "lines": (MIX, "point on a line"),
    "area": (YEARS, "point on a line"),
    "heat": (MIX, "shaded cell"),
    "timeline": (EVENTS, None),
    "figures": (FACTS, None),
    "cards": (EVENTS, None),
    "table": (EVENTS, None),
}


def test_every_form_is_drawable_and_sampled():
    assert set(get_args(Form)) == set(FORMS) == set(SAMPLES)


@pytest.mark.parametrize("form", SAMPLES)
def test_each_form_is_exact_in_every_theme_and_size(form):
    table, mark = SAMPLES[form]
    for theme, size in zip(THEMES, cycle(("auto", "slide", "square", "story"))):
        document, design, scenes = draw(table, form, theme=theme, size=size, topic="A sample")
        assert design_fault(design, document) is None
        assert check(scenes, document) == []
        assert mark is None or {point.mark for point in points(document, scenes)} == {mark}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (PARTS, {"donut", "waffle", "silhouette"}),
        (RATES, {"rings", "gauges", "waffles", "filled_icons"}),
        (RATINGS, {"rating_bars"}),
        (PAIRS, {"slope"}),
        (MIX, {"stacked_columns"}),
        (FACTS, {"medallions"}),
        (FACTS + "\nBranches,12\nOpening hours,60 a week", {"orbit"}),
        ("Town,Walk,Ride,Drive\nAlder,20%,30%,50%\nBirch,45%,15%,40%", {"donuts"}),
        (EVENTS, {"timeline"}),
        ("Measure,Share\nHomes that compost,37%", {"rings"}),
    ],
)
def test_the_form_follows_the_shape_of_the_data(table, expected):
    assert draw(table)[1].panels[0].form in expected


def test_other_goes_last_even_when_largest():
    _, _, scenes = draw("Injury,Cases\nOther,86\nCalf,12\nKnee,38\nThigh,19")
    labels = [word for word in words(scenes, "label") if word in ("Other", "Calf", "Knee", "Thigh")]
    assert labels == ["Knee", "Thigh", "Calf", "Other"]


def test_ordered_labels_keep_their_order():
    _, _, scenes = draw("Age,Members\n18-24,30\n25-34,90\n35-44,60\n45+,75")
    assert words(scenes, "label")[:4] == ["18-24", "25-34", "35-44", "45+"]


def test_a_total_is_printed_but_has_no_mark():
    document, _, scenes = draw("Cost,Amount\nVenue,3600\nFood,2400\nMusic,2000\nTotal,8000")
    assert [point.mark == "text" for point in points(document, scenes)] == [False, False, False, True]
    assert "8000" in words(scenes, "value")


def test_a_line_spaces_dates_by_time_and_breaks_at_a_gap():
    _, _, (scene,) = draw("Year,Members\n2000,5\n2010,7\n2011,\n2012,9\n2013,8", "area")
    first, second = (
        [x for x, _ in mark.points] for mark in scene.marks if isinstance(mark, Poly) and mark.vertices
    )
    assert (first[1] - first[0]) / (second[1] - second[0]) == pytest.approx(10)


def test_opposite_signs_leave_one_zero_line():
    _, _, (scene,) = draw("Crop,Change\nBarley,+4%\nOats,-8%", "bars")
    up, down = data_marks(scene)
    assert down.x + down.w == pytest.approx(up.x)
    assert down.w == pytest.approx(2 * up.w)


@pytest.mark.parametrize("name", SILHOUETTES)
def test_silhouettes_divide_by_area(name):
    _, outline = SILHOUETTES[name].place(Box(0, 0, 800, 700))
    sizes = [40, 25, 20, 9, 5, 1]
    shares = [100 * area(piece) / area(outline) for piece in divide(outline, sizes, 0.14)]
    assert shares == pytest.approx(sizes, rel=0.005)


def test_labels_spread_without_overlap_and_keep_their_order():
    assert spread([50, 52, 10, 99], [20, 20, 20, 20], 0, 100) == [31, 51, 0, 80]


def test_grids_have_no_orphan():
    assert even_rows(7, 3) == [3, 2, 2]


@pytest.mark.parametrize("years", [(2005, 2010, 2020, 2021, 2022), (1850, *range(2000, 2012))])
def test_the_date_nearest_under_a_point_is_its_own(years):
    _, _, (scene,) = draw("Year,Members\n" + "\n".join(f"{year},{year % 97}" for year in years), "area")
    (line,) = (mark for mark in scene.marks if isinstance(mark, Poly) and mark.vertices)
    places = {str(year): x for year, (x, _) in zip(years, line.points, strict=True)}
    dates = [text for text in texts(scene, "label") if text.lines[0] in places]
    axis = [date for date in dates if date.y == min(each.y for each in dates)]
    assert len(axis) >= 2
    assert [date.x for date in axis] == pytest.approx([places[date.lines[0]] for date in axis])


def test_a_petal_of_twice_the_value_has_twice_the_area():
    _, _, (scene,) = draw("Bird,Seen\nWren,40\nRobin,20\nSwift,10", "rose")
    areas = [(petal.outer**2 - petal.inner**2) * petal.sweep for petal in data_marks(scene)]
    assert [each / areas[-1] for each in areas] == pytest.approx([4, 2, 1])


def test_the_check_finds_a_petal_that_is_too_long():
    document, _, scenes = draw("Bird,Seen\nWren,40\nRobin,20\nSwift,10", "rose")
    data_marks(scenes[0])[2].outer += 6
    assert [finding.kind for finding in check(scenes, document)] == ["wrong_size"]


def test_a_wide_donut_shares_its_labels_between_the_sides():
    rows = "".join(
        f"\nPart {name},{share}%" for name, share in zip("ABCDEFG", (49, 17, 11, 9, 7, 4, 3), strict=True)
    )
    _, _, (scene,) = draw("Part,Share" + rows)
    sides = [text.x > scene.width / 2 for text in texts(scene, "label")]
    assert (len(sides), sum(sides) in (3, 4)) == (7, True)


def test_years_across_the_top_run_from_the_earliest():
    _, _, (scene,) = draw("Shop,2025,2024,2023\nQuay,30,20,10\nMill,6,5,4", "multiples")
    places = {text.lines[0]: text.x for text in texts(scene)}
    assert places["2023"] < places["2024"] < places["2025"]
    assert places["10"] < places["20"] < places["30"]


def test_an_average_after_years_is_not_a_point_in_time():
    document, _, scenes = draw("Shop,2021,2022,2023,Average\nQuay,30,20,10,20\nMill,6,5,4,5")
    assert {point.series for point in points(document, scenes) if point.mark == "text"} == {"Average"}


@pytest.mark.parametrize("width", range(800, 900, 10))
def test_a_total_stays_on_the_line_of_its_name(width):
    names = [f"{time} sales of bread and cakes" for time in ("Morning", "Afternoon", "Evening")]
    table = f"Shop,{','.join(names)}\nQuay,1,2,3\nMill,4,5,6\nTotal,5,7,9"
    _, _, (scene,) = draw(table, "grouped_bars", size=f"{width}x1000")
    lowest = {text.lines[0]: text.y for text in sorted(texts(scene), key=lambda text: text.y)}
    assert [lowest[name] for name in names] == pytest.approx([lowest[value] for value in "579"], abs=10)

import random
import re
from itertools import pairwise

import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.chart.labels import spread
from showtable.tools.vector.chart.scales import axis_for, log_ticks
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.scene import Poly
from showtable.tools.vector.scene.colors import contrast
from tests.tools.vector.drawing import COUNTS, PARTS, RATES, SAMPLES, YEARS, data_marks, drawn, words

SIZES = ["auto", "slide", "square", "story", "900x700"]


def boxes(drawing):
    return {point.label: point.box for point in drawing.points if point.mark != "text"}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_exact_in_every_theme_and_size(form):
    for n, theme in enumerate(THEMES):
        drawing = drawn(SAMPLES[form], form=form, theme=theme, size=SIZES[n % len(SIZES)])
        assert [panel.form for panel in drawing.design.panels] == [form]
        assert drawing.findings == []


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_exact_on_other_values_or_says_why_not(form):
    """The sample's figures are scaled at random, and shuffled a little."""
    exact = 0
    for seed in range(12):
        rng = random.Random(seed)
        scale = rng.choice([1, 3, 40, 1000])

        def other(found, rng=rng, scale=scale):
            return f"{float(found[0]) * scale * rng.uniform(0.2, 3) ** (seed % 2):.1f}" if seed else found[0]  # noqa: B023

        header, _, body = SAMPLES[form].partition("\n")
        table = header + "\n" + re.sub(r"(?<=[,+-])\d+(\.\d+)?(?=,|$)", other, body, flags=re.M)
        try:
            drawing = drawn(
                SAMPLES[form] if form in ("gantt", "bump") else table, form=form, size=SIZES[seed % 4]
            )
        except InputError as refusal:
            assert form in str(refusal)
            continue
        assert drawing.findings == [], table
        exact += 1
    assert exact >= 4


@pytest.mark.parametrize(
    "form",
    ["waterfall", "bullet", "pyramid", "bump", "sankey", "gantt", "matrix", "donut"],
)
def test_a_table_of_a_special_shape_gets_its_form_unasked(form):
    assert [panel.form for panel in drawn(SAMPLES[form]).design.panels] == [form]


@pytest.mark.parametrize(
    ("table", "form", "reason"),
    [
        (RATES, "donut", "parts of one whole"),
        (COUNTS, "rings", "percentages"),
        (COUNTS, "area", "dates"),
        (COUNTS, "barz", "Did you mean 'bars'"),
        (
            "Step,£\nOpening,100\nSales,+30\nCosts,-20\nClosing,150",
            "waterfall",
            "they reach 110.*'Closing' is £150",
        ),
        ("From,To,t\nA,B,5\nB,C,4\nC,A,3", "sankey", "no cycle.*A → B"),
        (
            "Task,Start,End\nDig,2025-03-01,2025-02-01\nPave,2025-04-01,2025-05-01",
            "gantt",
            "'Dig' ends before",
        ),
    ],
)
def test_a_form_that_cannot_show_the_table_is_refused_with_the_reason(table, form, reason):
    with pytest.raises(InputError, match=reason):
        drawn(table, form=form)


def test_a_refusal_names_forms_that_work():
    with pytest.raises(InputError) as refusal:
        drawn(RATES, form="donut")
    offered = str(refusal.value).partition("would work: ")[2].rstrip(".").split(", ")
    assert "bars" in offered and all(drawn(RATES, form=form).findings == [] for form in offered)


def test_flows_whose_sources_never_repeat_are_a_sankey_too():
    drawing = drawn("From,To,t\nMine,Mill,50\nScrap,Mill,20\nMill,Market,70")
    assert drawing.design.panels[0].form == "sankey" and drawing.findings == []


def test_other_goes_last_even_when_largest():
    tops = boxes(drawn("Kind,Count\nOther,90\nOak,20\nAsh,45", form="bars"))
    assert sorted(tops, key=lambda label: tops[label][1]) == ["Ash", "Oak", "Other"]


def test_ordered_labels_keep_their_order():
    tops = boxes(drawn("Age,Count\n18-24,20\n25-34,90\n35-44,45", form="bars"))
    assert sorted(tops, key=lambda label: tops[label][1]) == ["18-24", "25-34", "35-44"]


def test_a_total_is_printed_but_has_no_mark():
    drawing = drawn("Shop,Sold\nOak,20\nAsh,45\nElm,5\nTotal,70", form="bars")
    assert "Total" not in boxes(drawing) and "70" in words(drawing.scenes, "value")


def test_a_line_spaces_dates_by_time_and_breaks_at_a_gap():
    (scene,) = drawn(YEARS + "\n2023,\n2024,400\n2025,410", form="lines").scenes
    first, second = (mark for mark in scene.marks if isinstance(mark, Poly) and mark.vertices)
    steps = [b[0] - a[0] for a, b in pairwise(first.points)]
    assert [step / steps[-1] for step in steps] == pytest.approx([5, 10, 1, 1])
    assert len(second.points) == 2


def test_a_least_and_a_greatest_series_bound_a_band():
    rows = (f"{1980 + n},{8 + n % 4},{14 + n % 5},{20 + n % 3}" for n in range(40))
    drawing = drawn("Year,Min depth (m),Mean depth (m),Max depth (m)\n" + "\n".join(rows), form="lines")
    (band,) = (mark for mark in drawing.scenes[0].marks if isinstance(mark, Poly) and mark.fill)
    edges = sorted(point.box[1] + 3 for point in drawing.points if "Mean" not in point.series)
    assert drawing.findings == [] and sorted(y for _, y in band.points) == pytest.approx(edges, abs=0.1)


def test_a_forecast_is_dashed():
    (scene,) = drawn(YEARS + "\n2023 (forecast),420", form="lines").scenes
    assert [bool(mark.dash) for mark in scene.marks if getattr(mark, "vertices", ())] == [False, True]


def test_opposite_signs_leave_one_zero_line_in_two_colours():
    gain, loss = data_marks(drawn("Shop,Change\nOak,+8%\nAsh,-4%", form="bars").scenes[0])
    assert loss.x + loss.w == pytest.approx(gain.x) and gain.w == pytest.approx(2 * loss.w)
    assert gain.fill != loss.fill


def test_yes_is_never_in_the_colour_of_no():
    for table in ("Answer,Share\nYes,70%\nNo,30%", "Answer,Share\nNo,70%\nYes,30%"):
        drawing = drawn(table, form="donut", theme="plain")
        fills = {
            drawing.document.tables[0].label(m.datum.cell.row): m.fill for m in data_marks(drawing.scenes[0])
        }
        red = {label: int(fill[1:3], 16) > int(fill[5:7], 16) for label, fill in fills.items()}
        assert red == {"Yes": False, "No": True}


@pytest.mark.parametrize("theme", THEMES)
def test_every_step_of_an_ordered_ramp_stands_out_from_the_ground(theme):
    table = "Age,Share\n18-24,10%\n25-34,30%\n35-44,25%\n45-54,20%\n55+,15%"
    (scene,) = drawn(table, form="donut", theme=theme).scenes
    assert min(contrast(mark.fill, scene.ground) for mark in data_marks(scene)) >= 1.5


def test_the_first_rank_is_on_top():
    points = [point for point in drawn(SAMPLES["bump"]).points if point.label == "2019"]
    assert [point.value for point in sorted(points, key=lambda point: point.box[1])] == [1, 2, 3]


def test_a_waterfalls_steps_start_where_the_last_ended_even_with_unsigned_costs():
    steps = list(boxes(drawn("Line,£\nSales,100\nWages,45\nRent,15\nProfit,40", form="waterfall")).values())
    assert steps[1][1] == pytest.approx(steps[0][1]) and steps[2][1] == pytest.approx(steps[1][3])
    assert steps[3][1] == pytest.approx(steps[2][3]) and steps[3][3] == pytest.approx(steps[0][3])


def test_a_scatter_of_thousands_on_a_log_axis_is_exact():
    rng = random.Random(1)
    rows = (f"{10 ** rng.uniform(1, 5):.1f},{rng.uniform(1, 90):.1f}" for _ in range(2400))
    drawing = drawn(
        "Income ($),Share (%)\n" + "\n".join(rows), design=Design(panels=[Panel(form="scatter", log=["x"])])
    )
    assert drawing.findings == [] and len(data_marks(drawing.scenes[0])) == 2400
    assert [scale.axis for scale in drawing.scenes[0].scales.values() if scale.log] == ["x"]
    with pytest.raises(InputError, match="linear y axis"):
        drawn(COUNTS, design=Design(panels=[Panel(form="bars", log=["y"])]))


def test_a_scatters_third_column_is_area():
    table = "City,Area (ha),Driving (km),People\nAsh,900,15200,100\nBirch,2100,11800,400\nElm,6800,4300,900"
    drawing = drawn(table, form="scatter")
    radii = sorted(mark.r for mark in data_marks(drawing.scenes[0]) if mark.datum.channel == "area")
    assert drawing.findings == [] and [r / radii[0] for r in radii] == pytest.approx([1, 2, 3])


def test_a_groups_colour_is_in_its_key_and_on_its_points():
    regions = ("North", "South", "East", "West")
    rows = (f"{regions[n % 4]},Town {n},{n * 7 % 11 + 1},{n * 300 + 50}" for n in range(12))
    drawing = drawn("Region,Town,Area (ha),People\n" + "\n".join(rows), form="scatter", color="South=#008080")
    swatches = {
        drawing.document.cell(m.key).text: m.fill for m in drawing.scenes[0].marks if getattr(m, "key", None)
    }
    assert swatches["South"] == "#008080" != swatches["North"] and drawing.findings == []
    for dot in data_marks(drawing.scenes[0]):
        assert dot.fill[:7] == swatches[drawing.document.tables[0].rows[dot.datum.cell.row].group]


def test_ids_outlast_a_change_of_form_and_order():
    def ids(table, form):
        return {mark.id for mark in data_marks(drawn(table, form=form).scenes[0])}

    header, *rows = PARTS.split("\n")
    assert ids(PARTS, "bars") == ids("\n".join([header, *rows[::-1]]), "donut") >= {"mark/Rent/Share"}


def test_labels_spread_without_overlap_and_keep_their_order():
    assert spread([50, 52, 200, 51], [20] * 4, 0, 205) == pytest.approx([31, 71, 195, 51])


def test_an_axis_has_round_ticks_and_wastes_little():
    assert axis_for(0, 3442, 6) == ((0, 3442), [0, 1000, 2000, 3000])
    assert axis_for(-31, 38, 6) == ((-40, 40), [-40, -20, 0, 20, 40])
    assert log_ticks(600, 18000) == [500, 1000, 2000, 5000, 10000, 20000]

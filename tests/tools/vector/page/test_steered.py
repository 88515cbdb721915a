"""What someone who steers the picture meets: colours by name, notes, lines and panels that agree."""

import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.scene import Circle, Font, Poly, Rect
from showtable.tools.vector.text.fitting import block
from showtable.tools.vector.text.measure import line_boxes, measure
from tests.tools.vector.drawing import data_marks, drawn, texts, words
from tests.tools.vector.kits.test_finish import BARS, fills
from tests.tools.vector.kits.test_rules import SHAPE, kit


def text(drawing, start):
    return next(mark for mark in texts(drawing.scenes[0]) if " ".join(mark.lines).startswith(start))


def strongest(channels):
    return "rgb"[max(range(3), key=channels.__getitem__)]


def hues(marks):
    return "".join(strongest(bytes.fromhex(mark.fill[1:7])) for mark in marks)


def test_rows_and_groups_named_for_colours_have_them():
    teams = "Team,Points\nBlue,9\nGreen,6\nRed,4"
    assert hues(data_marks(drawn(teams, form="bars").scenes[0])) == "bgr"
    assert "".join(map(strongest, fills(drawn(teams, "Trial", kit=BARS)).values())) == "bgr"
    zones = ("Green (safe)", "Red (closed)", "Blue (wet)")
    rows = "".join(f"Site {n},{n * 7 % 11 + 1},{n * 5 % 13 + 2},{zones[n % 3]}\n" for n in range(12))
    scatter = drawn(f"Site,Depth,Flow,Group\n{rows}", form="scatter", headline="Sites").scenes[0]
    dots = {mark.datum.cell.row: mark for mark in data_marks(scatter) if isinstance(mark, Circle)}
    assert hues(dots[row] for row in range(3)) == "grb"


def test_people_are_not_coloured_by_their_names():
    bars = data_marks(drawn("Group,Share\nWhite,61%\nBlack,48%", form="bars", headline="Turnout").scenes[0])
    assert bars[0].fill == bars[1].fill


def test_a_note_keeps_to_its_own_column():
    table = "Measure,Change\nProfit,+82%\nSales,+68%\nStock,-50%\nDelay,-66%"
    drawing = drawn(table, form="columns", theme="plain", note={"Delay": "Cut by about two-thirds"})
    bar, [note] = data_marks(drawing.scenes[0])[-1], line_boxes(text(drawing, "Cut by"))
    assert bar.x < note.cx < bar.x + bar.w


def test_a_note_at_the_foot_names_its_row_once():
    table = "Shop,Town,Owner\nBakers,Ash,Ann\nGrocers,Elm,Bo"
    printed = words(drawn(table, form="cards", note={"Bakers": "Bakers open first"}).scenes, "note")
    assert printed == ["Bakers open first"]


def test_a_reference_line_spares_a_figure_on_a_dark_bar():
    table = "Year,Oak,Elm\n2021,60%,40%\n2022,60%,40%"
    drawing = drawn(table, form="stacked_columns", color={"Oak": "navy"}, line=["30=Floor"])
    [figure] = line_boxes(text(drawing, "60%"))
    lines = (m.points for m in drawing.scenes[0].marks if isinstance(m, Poly) and m.tick and m.tick.value)
    level = [(a[0], b[0]) for a, b in lines if figure.y < a[1] < figure.bottom]
    assert level and not any(start < figure.cx < end for start, end in level)


def test_a_subtitle_as_typed_has_one_tone():
    assert not text(drawn("Fruit,Tonnes\nPear,5\nPlum,3", subtitle="Pears, plums and figs"), "Pears,").spans


@pytest.mark.parametrize("count", [5, 12])
def test_a_change_and_a_level_are_not_paired(count):
    rows = "".join(f"Site {chr(65 + n)},{40 - n}%,{(n * 5) % 9 - 5:+}%\n" for n in range(count))
    drawing = drawn(f"Site,In use,Change from 2017\n{rows}")
    assert drawing.design.panels[0].form in ("multiples", "bars", "columns")


def test_a_short_panel_sets_its_labels_as_the_others_do():
    sizes = {"Region": 4, "Market": 4, "Trade": 4, "Kind": 2}
    tables = (
        f"## {name}\n\n|{name}|Share|\n|-|-|\n"
        + "".join(f"|{name} {'ABCD'[n]}|{31 - n * 7}%|\n" for n in range(k))
        for name, k in sizes.items()
    )
    scene = drawn("\n".join(tables), theme="plain", form="bars").scenes[0]
    labels = {mark.cells[0][:2]: mark for mark in texts(scene, "label")}
    assert all(bar.x > labels[bar.datum.cell[:2]].x + 50 for bar in data_marks(scene))


def test_short_names_of_series_stand_on_both_sets_of_colours():
    table = "Town,Men,Women\nAsh,51,42\nElm,33,34\nFir,30,28"
    drawing = drawn(table, "Walkers", form="grouped_columns", theme="lilac")
    colours = {mark.fill for mark in data_marks(drawing.scenes[0]) if isinstance(mark, Rect)}
    assert len(colours) == 4 == sum(name in ("Men", "Women") for name in words(drawing.scenes))


@pytest.mark.parametrize(
    ("label", "last"),
    [
        ("Building new features and writing code", "and writing code"),
        ("Fair terms (such as pay)", "(such as pay)"),
    ],
)
def test_a_label_does_not_end_on_a_stray_word(label, last):
    font = Font("DM Sans", 400)
    assert block(label, font, 20, measure(label, font, 20) - 5).lines[-1] == last


def test_a_kit_of_two_series_gives_its_subject_row_the_accent():
    drawing = drawn("Town,Men,Women\nAsh,51,42\nElm,23,34", "Trial", kit=BARS, highlight="Elm")
    assert {label: strongest(fill) == "r" for label, fill in fills(drawing).items()} == {
        "Ash": False,
        "Elm": True,
    }
    assert text(drawing, "Elm").color != text(drawing, "Ash").color


def test_a_figure_on_a_prop_is_a_fault():
    prop = '<rect x="100" y="250" width="1400" height="22" fill="#c89020"/>'
    stripes = "".join(prop.replace('y="250"', f'y="{y}"') for y in range(200, 860, 44))
    svg = BARS.replace('<rect data-box="marks"', f'{stripes}<rect data-box="marks"')
    assert "overlap" in {finding.kind for finding in drawn("Town,Shops\nAsh,50\nElm,30", kit=svg).findings}


def test_tiles_with_gaps_reach_the_end_of_their_mark():
    tile = (
        '<g id="shaft" data-tile="" data-span="0 100"><rect width="75" height="60" fill="currentColor"/></g>'
    )
    assert not drawn("Town,Shops\nAsh,90\nElm,50\nFir,7\nYew,3", kit=kit("stretch", tile)).findings


def test_a_landscape_names_its_subjects_dates_on_its_axis():
    table = "Year,Walkers\n" + "\n".join(f"{1950 + n},{200 + n * 37 % 90}" for n in range(70))
    svg = kit("trace", SHAPE.format("face"), 'data-rows="3 99"')
    drawing = drawn(table, kit=svg, highlight=["1983"], headline="Walkers")
    assert "1983" in words(drawing.scenes, "label") and not [
        f for f in drawing.findings if f.auditor != "pixels"
    ]


def test_a_unit_says_what_it_counts():
    table = "Team,Goals scored\nAsh,9\nElm,6\nFir,4\nYew,2"
    assert "One ball = 1 goal" in words(drawn(table, kit="footballs").scenes)


def test_a_refusal_names_the_column_in_the_way():
    with pytest.raises(InputError, match="'Remark'"):
        drawn(
            "Town,Shops,Remark\nAsh,50,Mostly along the high street\nElm,30,Half shut in winter",
            kit="pencils",
        )


SPEND = "Item,Share\nRent,39%\nFood,25%\nFuel,16%\nBooks,9%\nToys,6%\nGifts,5%"


@pytest.mark.parametrize("look", [{"form": "bars"}, {"form": "columns"}, {"kit": "pencils"}, {"kit": "coin"}])
def test_a_sum_in_the_headline_is_on_the_chart(look):
    drawing = drawn(SPEND, "Breakdown of household spending", **look)
    [total] = [mark for mark in texts(drawing.scenes[0]) if mark.derived]
    assert total.lines[-1].endswith("64%") and not drawing.findings


def test_phrases_round_a_figure_are_set_large_with_the_figure_in_colour():
    facts = (
        "Over 40 new stores opened in 2019",
        "Parcels reach 12 islands by boat",
        "One van runs 300 km a day",
    )
    table = "Area,Statistic\n" + "\n".join(map(",".join, zip(("Shops", "Post", "Fleet"), facts, strict=True)))
    drawing = drawn(table, "Our year")
    fact = text(drawing, "Over 40")
    assert [fact.lines[span.line][span.start : span.end] for span in fact.spans] == ["40"]
    assert fact.size > text(drawing, "Shops").size and not drawing.findings


def test_a_short_mark_keeps_the_shape_of_its_tip():
    drawing = drawn("Name,Count\nAsh,90\nElm,5", kit="charging-cables")
    long, short = (mark.marks[0] for mark in data_marks(drawing.scenes[0]))
    assert short.h < long.h and short.w == pytest.approx(long.w / 18)


def test_a_sign_that_the_figures_carry_leaves_a_dated_header():
    table = "Shop,2010 Limit (£),2011 Limit (£)\nAsh,690,1080\nElm,270,100"
    assert not any("(£)" in line for line in words(drawn(table, "Limits", form="grouped_columns").scenes))


def test_a_number_in_a_name_is_not_a_figure():
    drawing = drawn("Team,Car\nAsh,Comet 72\nElm,Arrow 308\nFir,Dart 7", "Entries", form="cards")
    assert not text(drawing, "Comet").spans


def test_a_leader_spares_the_figure_of_a_sliver():
    table = "Year,Oak,Elm,Fir\n2020,60%,35%,5%\n2021,62%,35%,3%\n2022,64.0%,34.8%,1.2%"
    drawing = drawn(table, form="stacked_columns", theme="plain", headline="Trees")
    [figure] = line_boxes(text(drawing, "1.2%"))
    lines = (m.points for m in drawing.scenes[0].marks if isinstance(m, Poly) and not m.fill)
    assert not any(abs(a[1] - figure.cy) < 9 and a[0] < figure.cx < b[0] for a, *_, b in lines)


@pytest.mark.parametrize(("count", "gauges"), [(1, 2), (2, 0)])
def test_gauges_never_differ_in_length_between_panels(count, gauges):
    facts = "|Fact|Value|\n|-|-|\n|Share who text|70%|\n|Share who call|60%|\n|Apps each|12|\n"
    table = "\n".join(f"## {name}\n\n{facts}" for name in ("Phones", "Watches")[:count])
    drawing = drawn(table, panels=[{"table": n, "form": "figures"} for n in range(count)])
    assert len(data_marks(drawing.scenes[0])) == gauges

"""What makes a kit's page fit to print: colour, order, leaders, line breaks and second figures."""

from itertools import pairwise

import numpy as np
import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Group, Poly, Text, Wedge
from tests.tools.vector.drawing import drawn, words
from tests.tools.vector.kits.test_rules import kit

ACCENT = "#ff0000"
BARS = kit(
    "stretch",
    '<rect id="shaft" width="50" height="100" fill="currentColor"/>',
    f'data-series="2" data-accent="{ACCENT}" data-colors="#00a000 #0000ff" data-pair="#0000ff #f01000"',
).replace("data-palette", "class")


def texts(drawing):
    return {" ".join(mark.lines): mark for mark in drawing.scenes[0].marks if isinstance(mark, Text)}


def claims(drawing):
    marks = (mark for mark in drawing.scenes[0].marks if isinstance(mark, Group) and mark.datum)
    return {drawing.document.tables[0].label(mark.datum.cell.row): mark.marks[0] for mark in marks}


def fills(drawing):
    pixels = rasterise(drawing.scenes[0])
    return {
        label: tuple(map(int, pixels[int(bar.y + bar.h / 2), int(bar.x + 4), :3]))
        for label, bar in claims(drawing).items()
    }


def test_beside_the_accent_marks_share_one_colour_and_other_is_grey_and_last():
    table = "Town,Shops\nOther,70\nAsh,50\nElm,30\nRest of county,25\nFir,20\nOak,10"
    drawing = drawn(table, "Trial", kit=BARS, highlight="Ash")
    seen = fills(drawing)
    assert seen["Ash"] == (255, 0, 0) and seen["Elm"] == seen["Fir"] == seen["Oak"]
    assert np.ptp(seen["Other"]) < 70 < np.ptp(seen["Elm"])
    assert list(claims(drawing))[:4] == ["Ash", "Elm", "Fir", "Oak"]


def test_yes_and_no_differ_when_both_are_the_subject_and_no_is_not_green():
    table = "Answer,Share\nNo,44%\nYes,39%\nPlanning to,17%"
    seen = fills(drawn(table, "Trial", kit=BARS, highlight=["Yes", "No"]))
    assert (seen["Yes"], seen["No"]) == ((255, 0, 0), (0, 0, 255))


def test_no_word_takes_the_accent_while_another_series_wears_it():
    table = "Town,Men,Women\nAsh,51,42\nElm,23,34"
    drawing = drawn(table, "Trial", kit=BARS, highlight="Ash", color={"Women": "#f01000"})
    printed = texts(drawing)
    assert printed["51"].color == printed["23"].color and printed["Ash"].color == printed["Elm"].color


def test_a_leader_touches_no_slice_but_its_own():
    shares = {"Shares": 31, "Roads": 19, "Private firms": 16, "Credit": 15, "Land": 12, "Bonds": 6}
    rows = (f"{name},{share}%" for name, share in {**shares, "Cash and short-term notes": 1}.items())
    drawing = drawn("Asset,Share\n" + "\n".join(rows), "Trial", kit="coin")
    table, slices = drawing.document.tables[0], claims(drawing)
    leaders = [mark for mark in drawing.scenes[0].marks if isinstance(mark, Poly) and mark.key]
    assert len(leaders) == 7
    for leader in leaders:
        wedge: Wedge = slices[table.label(leader.key.row)]
        path = np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(leader.points)])
        x, y = (path - (wedge.cx, wedge.cy)).T
        angles = np.degrees(np.arctan2(x, -y))[np.hypot(x, y) < wedge.outer - 1]
        assert ((angles - wedge.start) % 360 <= wedge.sweep).all()


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        ("banknotes", "The representative rate is highest for Alder Lane"),
        ("pylons", "Wind is the largest source, at 130"),
    ],
)
def test_a_headline_leaves_no_short_word_alone(name, headline):
    table = "Lender,Rate\nAlder Lane,130\nBirch,120\nCedar,50\nDale,30\nElm,20"
    lines = texts(drawn(table, "Trial", kit=name, headline=headline))[headline].lines
    assert all(" " in line or len(line) > 6 for line in lines)


@pytest.mark.parametrize("name", ["pencils", "skyline", "coffee", "pizza", "forest"])
def test_a_second_figure_follows_the_value_and_its_header_is_named(name):
    table = "Town,Shops,Change\nAsh,50,+4\nElm,30,-2\nFir,20,+1\nTotal,100,+3"
    drawing = drawn(table, "Trial", kit=name)
    printed = " ".join(words(drawing.scenes))
    assert "(+4)" in printed and "Brackets show change" in printed and not drawing.findings


def test_a_column_of_sentences_is_not_a_second_figure():
    table = "Town,Shops,Remark\nAsh,50,Mostly along the old high street\nElm,30,Half of them shut in winter"
    with pytest.raises(InputError, match="further columns"):
        drawn(table, "Trial", kit="pencils")


def test_a_forecast_is_paler_and_the_foot_says_so():
    table = "Year,Shops\n2021,20\n2022,30\n2023,40\n2024 (forecast),35"
    drawing = drawn(table, "Trial", kit=BARS, highlight="2021")
    seen = fills(drawing)
    assert sum(seen["2024 (forecast)"]) > sum(seen["2023"]) + 200
    assert "Paler marks" in " ".join(words(drawing.scenes)) and not drawing.findings


def test_short_series_names_follow_the_first_values_and_long_ones_get_a_key():
    printed = texts(drawn("Town,Men,Women\nAsh,51,42\nElm,23,34", "Trial", kit=BARS))
    for name, value in (("Men", "51"), ("Women", "42")):
        assert abs(printed[name].y - printed[value].y) < 16 and printed[name].x > printed[value].x
    long = "Women who have lived in the town all their lives"
    printed = texts(drawn(f"Town,Men,{long}\nAsh,51,42\nElm,23,34", "Trial", kit=BARS))
    assert printed["Men"].y == printed[long].y < printed["51"].y


def test_rows_that_are_wholes_are_bands_which_no_end_hides():
    table = "Class,Walk,Bus,Car\nAsh,3%,57%,40%\nElm,25%,70%,5%\nFir,50%,20%,30%"
    drawing = drawn(table, "Trial", kit="pencils")
    marks = [mark for mark in drawing.scenes[0].marks if isinstance(mark, Group) and mark.datum]
    assert not drawing.findings and {mark.datum.mark for mark in marks} == {"band"}
    pixels, seen = rasterise(drawing.scenes[0]), {}
    for mark in marks:
        band = mark.marks[0]
        color = tuple(pixels[int(band.y + band.h / 2), int(band.x + band.w / 2), :3])
        seen.setdefault(mark.datum.cell.column, set()).add(color)
    assert [len(colors) for colors in seen.values()] == [1, 1, 1] and len(set().union(*seen.values())) == 3


def test_a_mark_too_short_for_its_ends_is_the_stub():
    parts = (
        '<rect id="foot" width="100" height="100" fill="#00ff00"/>'
        '<rect id="shaft" x="100" width="50" height="100" fill="currentColor"/>'
        '<rect id="stub" width="50" height="100" fill="#ff00ff"/>'
    )
    seen = fills(drawn("Town,Shops\nAsh,100\nElm,60\nFir,4", "Trial", kit=kit("stretch", parts)))
    assert (seen["Elm"], seen["Fir"]) == ((0, 255, 0), (255, 0, 255))


def test_a_long_list_takes_a_layout_in_which_it_is_large():
    rows = "\n".join(f"Town {c},{90 - 6 * n}" for n, c in enumerate("ABCDEFGHIJKL"))
    drawing = drawn(f"Town,Posts\n{rows}", "Trial", kit="chat-bubbles")
    assert min(bar.h for bar in claims(drawing).values()) > 48 and texts(drawing)["Town L"].size >= 24


def test_ranks_stand_before_the_labels_of_rows():
    table = "Rank,Town,Shops\n1,Ash,510\n2,Elm,340\n3,Fir,230\n4,Oak,120"
    drawing = drawn(table, "Trial", kit="pencils")
    printed = texts(drawing)
    assert (
        not drawing.findings
        and printed["2"].x < printed["Elm"].x
        and abs(printed["2"].y - printed["Elm"].y) < 8
    )
    with pytest.raises(InputError, match="ranks"):
        drawn(table, "Trial", kit="skyline")


def test_two_layers_that_share_the_accent_can_be_told_apart():
    table = "Answer,Share\nOften,45%\nAt times,35%\nNever,20%"
    drawing = drawn(table, "Trial", kit="speech-bubble", highlight=["Often", "At times"])
    layers = (mark for mark in drawing.scenes[0].marks if isinstance(mark, Group) and mark.datum)
    assert len({layer.marks[1].marks[0].fill for layer in layers}) == 3


def test_no_other_series_wears_the_accent():
    parts = BARS.replace('data-series="2"', f'data-series="2" data-parts="{ACCENT} #0000ff #00a000"')
    table = "Town,Bus,Rail,Tram\nAyr,30,42,17\nBute,25,31,44"
    drawing = drawn(table, kit=parts, highlight=["Bus"])
    pixels, boxes = rasterise(drawing.scenes[0]), [point.box for point in drawing.points]
    assert len({tuple(pixels[int(top + bottom) // 2, int(left) + 4]) for left, top, _, bottom in boxes}) == 3

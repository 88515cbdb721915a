"""A kit that is drawn for one table gets what it declares."""

import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.scene import Circle, Group
from showtable.tools.vector.scene.transform import shapes_in
from tests.tools.vector.drawing import PAIRS, PARTS, RATES, data_marks, drawn, texts, words
from tests.tools.vector.kits.test_rules import INKS, PEAKS, SHAPE, kit

BODY, SHAFT = SHAPE.format("body"), '<rect id="shaft" width="99" height="99" fill="currentColor"/>'
EACH = 'data-suits="percentages"'
LONG = "Year,Walkers\n" + "\n".join(f"{1950 + n},{200 + n * 37 % 90}" for n in range(70))


def fills(drawing):
    marks = (mark for mark in data_marks(drawing.scenes[0]) if isinstance(mark, Group))
    return [next(shapes_in(mark.marks[1:]))[0].fill[:7] for mark in marks]


def test_rows_are_capped_and_not_refused():
    svg = kit("trace", SHAPE.format("face"), 'data-rows="3 500"')
    assert drawn(PEAKS, kit=svg).design.kit == svg
    with pytest.raises(InputError, match="more than 120 rows"):
        drawn("Year,Walkers\n" + "\n".join(f"{1850 + n},{200 + n % 7}" for n in range(130)), kit=svg)


def test_a_long_trace_with_no_flag_shows_its_last_point_and_a_note_on_any_other():
    svg = kit("trace", SHAPE.format("face"), 'data-rows="3 99" data-accent="#123456"')
    scenes = drawn(LONG, kit=svg, highlight=["2019"], note={"1990": "Floods"}).scenes
    [dot] = [mark for mark in scenes[0].marks if isinstance(mark, Circle) and mark.fill == "#123456"]
    assert (dot.cx, "Floods" in words(scenes, "note")) == (1060, True)


def test_a_note_stays_over_the_axis_and_beside_its_mark():
    table = "Name,Count\nAsh,90\nElm,88\nFir,1\nOak,86\nYew,85\nBox,84\nBay,83"
    note = "Shut for the whole of the winter"
    svg = kit("stretch", SHAFT, 'data-direction="up" data-fill="1" data-thickness="200"')
    scene = drawn(table, kit=svg, note={"Fir": note}).scenes[0]
    zero = next(iter(scene.scales.values())).range[0]
    assert all(text.y < zero for text in texts(scene, "note") if " ".join(text.lines) == note)
    rows = drawn("Name,Count\nAsh,90\nElm,20", kit=kit("repeat", SHAPE.format("unit")), note={"Ash": note})
    assert note in words(rows.scenes, "note")


def test_a_label_stands_with_a_nearly_empty_vessel_beside_a_full_one():
    tube = '<rect id="body" width="30" height="400"/>'
    table = "Way,Share\n" + "\n".join(
        f"{name},{share}%" for name, share in zip("ABCDE", (95, 90, 85, 80, 2), strict=True)
    )
    assert drawn(table, kit=kit("divide", tube, EACH)).findings == []


def test_art_that_is_clipped_away_takes_no_room():
    clip = '<clipPath id="c"><rect width="200" height="300"/></clipPath>'
    glint = (
        '<g id="over" clip-path="url(#c)"><rect x="90" y="-900" width="9" height="2000" opacity=".2"/></g>'
    )
    plain, glinting = (drawn(RATES, kit=kit("divide", BODY + more, EACH)) for more in ("", clip + glint))
    assert glinting.points[0].box == pytest.approx(plain.points[0].box)


def test_its_own_key_is_printed_for_separate_percentages():
    assert "Size" in words(drawn(RATES, kit=kit("divide", BODY, EACH)).scenes, "note")
    assert "Each cup is filled" in " ".join(words(drawn(RATES, kit="coffee").scenes, "note"))


def test_a_palette_goes_by_row_and_only_the_subject_looks_like_the_accent():
    svg = kit("divide", BODY, f'data-accent="{INKS[0]}"')
    assert fills(drawn(PARTS, kit=svg, highlight=["Rent"])) == list(INKS)
    assert fills(drawn(PARTS, kit=svg, highlight=["Food"])) == [INKS[1], INKS[0], *INKS[2:]]
    with pytest.raises(InputError, match="look the same"):
        drawn(PARTS, kit=svg.replace(INKS[3], INKS[2]), highlight=["Rent"])


@pytest.mark.parametrize(("later", "order"), [("", 1), ('data-later="first"', -1)])
def test_a_pair_goes_to_the_series_in_order(later, order):
    svg = kit("stretch", SHAFT, f'data-series="2" data-pair="#008000 #0000ff" {later}')
    assert fills(drawn(PAIRS, kit=svg, headline="Trial"))[:2] == ["#008000", "#0000ff"][::order]

"""Long series: what is dated, named and left to the axis."""

import math

import pytest

from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.scene import Poly
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.text.measure import line_boxes
from tests.tools.vector.drawing import MIX, SAMPLES, data_marks, drawn, texts, words


def yearly(header, *series, years=40):
    return "\n".join(
        [header, *(",".join(map(str, (1980 + n, *(s(n) for s in series)))) for n in range(years))]
    )


def exact(table, topic="", **flags):
    drawing = drawn(table, topic, **flags)
    assert drawing.findings == []
    return drawing.scenes


@pytest.mark.parametrize(("length", "date"), [(99, "(2078)"), (60, "(2039)")])
def test_a_line_that_ends_early_has_its_own_date(length, date):
    table = yearly("Year,Ash,Elm", lambda n: 200 + n, lambda n: 100 + n if n < length else "", years=100)
    assert {date, "2079"} <= set(words(exact(table, form="lines"), "label"))


def test_a_line_has_every_figure_or_an_axis_and_not_both():
    assert words(exact(MIX, form="lines"), "axis") == ["0%"]
    scenes = exact(yearly("Year,Area (ha)", lambda n: 3000 + 30 * n, years=23), form="lines")
    assert sorted(words(scenes, "value")) == ["3,000", "3,660"]
    assert sum(text.endswith(" ha") for text in words(scenes, "axis")) == 1
    assert "1981" not in words(scenes)


def test_a_line_that_does_not_start_from_zero_stands_on_a_figure():
    (scene,) = exact("Year,Price\n2019,812\n2020,840\n2021,833\n2022,890", form="lines")
    scale = next(scale for scale in scene.scales.values() if scale.axis == "y")
    ticks = [text.tick.value for text in texts(scene, "axis")]
    assert len(ticks) > 2 and min(ticks) == scale.domain[0] > 0


def test_no_gridline_strikes_a_figure():
    struck = 0
    for top in range(80, 100, 3):
        (scene,) = exact(yearly("Year,Otters", lambda n, top=top: top - 3 * abs(n - 20)), form="lines")
        rules = [m.points for m in scene.marks if isinstance(m, Poly) and m.tick and m.tick.value]
        boxes = [box for text in texts(scene) if text.anchor for box in line_boxes(text)]
        struck += sum(b.y < y < b.bottom and x < b.cx < end for b in boxes for (x, y), (end, _) in rules)
    assert not struck


@pytest.mark.parametrize(("swing", "averaged"), [(300, True), (0, False)])
def test_strong_seasons_get_a_yearly_average(swing, averaged):
    sizes = (500 + 2 * n + round(swing * math.sin(n * math.pi / 6)) + n * 37 % 11 for n in range(96))
    rows = (f"{2010 + n // 12}-{n % 12 + 1:02},{size}" for n, size in enumerate(sizes))
    (scene,) = exact("Month,Campers\n" + "\n".join(rows))
    assert ("Average over a year" in words([scene])) == averaged
    if averaged:
        line = next(m for m in scene.marks if isinstance(m, Poly) and len(m.points) == 84)
        scale = next(scale for scale in scene.scales.values() if scale.axis == "y")
        assert line.points[0][1] == pytest.approx(scale(517), abs=2)


def test_separate_events_are_circles_and_steady_series_lines():
    assert drawn(SAMPLES["bubble_timeline"]).design.panels[0].form == "bubble_timeline"
    steady = yearly("Year,Gales,Floods,Fires", lambda n: 9 + n, lambda n: 90 - n, lambda n: 30 + n % 4)
    assert drawn(steady).design.panels[0].form == "lines"


def test_many_series_by_age_are_lines_named_at_their_peaks():
    names = ["Football", "Swimming", "Running", "Golf", "Bowls"]
    rows = (
        f"{15 + 5 * n}-{19 + 5 * n}," + ",".join(str(70 - 9 * k - abs(n - 3 * k) * 2) for k in range(5))
        for n in range(14)
    )
    drawing = drawn(f"Age,{','.join(names)}\n" + "\n".join(rows), "Sport by age")
    assert drawing.findings == [] and drawing.design.panels[0].form == "lines"
    assert {*names, "Age", "(30–34)"} <= set(words(drawing.scenes))


def test_a_band_is_named_once():
    table = yearly("Year,Tide mean,Tide min,Tide max", *(lambda n, k=k: k + n * 7 % 5 for k in (20, 10, 30)))
    said = words(exact(table, form="lines"))
    assert "Tide range" in said and not any(text.lower().endswith("max") for text in said)


def test_grey_lines_with_no_name_are_listed():
    names = [f"Port {letter}" for letter in "ABCDEFGHIJK"]
    series = (lambda n, k=k: 10 + k + n * (9 + k if k > 6 else 1) for k in range(11))
    notes = words(exact(yearly(f"Year,{','.join(names)}", *series)), "note")
    assert any(note.startswith("Other lines:") and "Port A" in note for note in notes)


def test_lines_that_meet_share_a_figure():
    table = "Year,Ash,Elm,Oak\n2020,100,100,100\n2021,120,140,90\n2022,150,190,70\n2023,170,230,60"
    assert words(exact(table, form="lines"), "value").count("100") == 1


def test_only_a_total_stands_under_the_dates():
    table = "Year,Ash,Elm,Total\n2020,10,50,60\n2021,21,62,83\n2022,33,75,108\n2023,41,89,130"
    (scene,) = exact(table, form="lines")
    levels = {text.lines[0]: text.y for text in texts(scene)}
    assert levels["21"] < levels["2021"] < levels["83"]


@pytest.mark.parametrize(("codes", "named"), [("C,T", True), ("A,B,C,T", False)])
def test_letters_are_spelt_out_from_the_topics_two_choices(codes, named):
    table = yearly(f"Year,{codes}", *(lambda n, k=k: 9 + n * k for k in range(codes.count(",") + 1)), years=6)
    assert ("Coffee" in words(exact(table, "Cups of tea or coffee"))) == named


def test_the_ends_of_a_range_say_what_they_are_of():
    table = "Lake,max depth,min depth,mean depth\nAsh,40,4,18\nElm,31,6,15\nOak,22,2,9"
    assert "Max depth" in words(exact(table, "Depth of lakes"))


def test_a_percentage_gets_the_bars_and_not_the_count_behind_it():
    table = "Pet,count,percent\nDog,1840,46\nFish,480,12\nCat,1320,33\nBird,200,5"
    assert drawn(table, "Pets that people keep").design.panels[0].columns == ["percent"]


def test_a_world_map_keeps_pacific_islands_together():
    names = ["Samoa", "Fiji", "Peru", "France", "Kenya", "Japan"]
    table = "Country,Forest (%)\n" + "\n".join(f"{name},{20.5 + 7 * n}" for n, name in enumerate(names))
    (scene,) = exact(table, form="map")
    across = {m.datum.cell.row: bounds(m).cx for m in data_marks(scene) if m.datum.place}
    assert across[0] > across[1] > across[2]


def test_lines_with_no_room_for_names_at_their_peaks_are_named_at_their_ends():
    series = (lambda n, k=k: int(k * (100 + 900 * math.exp(-((n - 8) ** 2) / 3))) for k in (1, 0.6, 2, 0.2))
    assert "Bike" in words(exact(yearly("Year,Bus,Tram,Metro,Bike", *series, years=24), form="lines"))


def test_the_line_that_is_compared_keeps_a_hue():
    series = (lambda n, k=k: 50 + n * k for k in (3, 9))
    (scene,) = exact(yearly("Year,Ash,Elm", *series), "Trees planted", theme="plain")
    strokes = {m.vertices[0].cell.column: m.stroke for m in scene.marks if isinstance(m, Poly) and m.vertices}
    assert {THEMES["plain"].accent, THEMES["plain"].second} <= set(strokes.values())


def test_counted_kinds_take_the_topics_words():
    rows = (f"{('Ash', 'Elm', 'Oak')[n % 3]},{'goal' if n % 5 else 'card'},{n % 90}" for n in range(200))
    said = words(exact("team,type,minute\n" + "\n".join(rows), "Red cards and goals by team"))
    assert {"Red cards", "Goals"} <= set(said)

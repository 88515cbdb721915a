"""Scatter plots, exchanges between places, and what a long line's page says beside it."""

from showtable.tools.tables.shape.model import Shape
from showtable.tools.vector.design import Design
from showtable.tools.vector.scene import Poly
from tests.tools.vector.drawing import PAIRS, data_marks, drawn, texts, words

PORTS = ["Alder", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple"]
CENSUS = "\n".join(f"31.12.{1980 + n};{50_000_000 + n * 123_457 + 9_000_000 * (n > 9)}" for n in range(30))


def test_an_exchange_between_places_is_a_sankey_with_each_on_both_sides():
    rows = (
        f"{a},{PORTS[(n + k) % 7]},{1.234567 + n * 0.61 + k:.6f}"
        for n, a in enumerate(PORTS)
        for k in (0, 1, 3)
    )
    drawing = drawn("\n".join(["Origin,Destination,Tonnes", *rows]), "Freight between ports")
    said = words(drawing.scenes)
    assert drawing.findings == [] and drawing.design.panels[0].form == "sankey"
    assert said.count("Cedar") == 2 and {"Origin", "Destination", "1.23"} <= set(said)


def test_a_highlighted_group_of_points_alone_has_the_accent():
    rows = (
        f"{n % 13 + 30 * (n % 2)}.5,{n % 7 + 20 * (n % 2)}.2,{['wren', 'rook'][n % 2]}" for n in range(80)
    )
    drawing = drawn(
        "\n".join(["wing,weight,bird", *rows]), "Weight against wing", highlight=["wren"], theme="plain"
    )
    fills = {mark.datum.cell.row % 2: mark.fill[:7] for mark in data_marks(drawing.scenes[0])}
    red, _, blue = bytes.fromhex(fills[1][1:])
    assert fills[0] != fills[1] and red <= blue


def test_a_dated_scatter_runs_across_the_page_and_takes_the_topics_names():
    rows = (f"{1990 + n},{100 + n * 9},{5 + n * 7 % 5}.{n % 3}" for n in range(20))
    drawing = drawn("\n".join(["year,trips,fuel", *rows]), "Trips taken against the price of fuel")
    scene = drawing.scenes[0]
    xs = [mark.cx for mark in sorted(data_marks(scene), key=lambda mark: mark.datum.cell)]
    assert xs == sorted(xs) and "Price of fuel" in words([scene]) and drawing.findings == []
    assert any(isinstance(mark, Poly) and len(mark.points) == 3 for mark in scene.marks)


def test_each_of_a_few_points_is_named():
    rows = (
        f"{name} and its harbour,{2 + n % 3 * 0.6},{9 + n // 3 * 0.4}" for n, name in enumerate(PORTS[:5])
    )
    said = words(
        drawn("\n".join(["Port,Ships,Cranes", *rows, "Far,30,1", "Near,1,15"]), form="scatter").scenes
    )
    assert all(f"{name} and its harbour" in said for name in PORTS[:5])


def test_a_highlighted_dumbbell_has_the_accent():
    marks = data_marks(drawn(PAIRS, form="dumbbell", highlight=["Birch"]).scenes[0])
    lit, others = ({m.fill for m in marks if (m.datum.cell.row == 1) == own} for own in (True, False))
    assert lit.isdisjoint(others)


def test_the_ranking_column_goes_by_its_new_name():
    source = "Town,old_count,new_count\n" + "\n".join(
        f"{p},{n * 5 % 7 + 2},{n + 3}" for n, p in enumerate(PORTS)
    )
    design = Design(shape=Shape(top=4, top_by="new_count"))
    drawing = drawn(source, design=design, rename=["new_count=2025"])
    assert "Ranked by 2025." in words(drawing.scenes) and drawing.findings == []


def test_an_excluded_month_has_no_quotation_marks():
    drawing = drawn("Month,Sales\nMarch,4\nApril,6\nMay,1\nJune,8", where=["Month!=May"])
    assert "Excludes May." in words(drawing.scenes)


def test_a_page_in_another_language_has_no_english_letters_in_its_figures():
    drawing = drawn(f"Stichtag;Einwohner\n{CENSUS}", "Bevölkerung der Insel")
    assert {"31.12.2009", "62.580.253"} <= set(words(drawing.scenes)) and drawing.findings == []
    assert "62.6m" in words(drawn(f"Date;People\n{CENSUS}", "People on the island").scenes)


def test_a_note_about_one_year_stands_beside_it():
    drawing = drawn(f"Date;People\n{CENSUS}\n\nUntil 1989: the north only", "People on the island")
    (note,) = (text for text in texts(drawing.scenes[0]) if "north" in " ".join(text.lines))
    assert 200 < note.y < 780 and drawing.findings == []


def test_many_like_measures_are_shaded_from_high_to_low():
    skills = [f"{a}{b}" for a in ("Quick", "Long", "Short") for b in ("pass", "shot", "run", "throw")]
    rows = (f"{p}," + ",".join(str(30 + c * 5 % 12 * 5 + n) for c in range(12)) for n, p in enumerate(PORTS))
    drawing = drawn("\n".join([f"Player,{','.join(skills)}", *rows]), "Skill ratings", form="heat")
    tiles = sorted((m.y, m.x, m.datum.cell) for m in data_marks(drawing.scenes[0]) if m.datum.cell.row == 0)
    values = [drawing.document.cell(cell).quantity.value for *_, cell in tiles]
    assert values == sorted(values, reverse=True)


def test_the_year_in_the_headline_has_its_figure_on_a_long_line():
    rows = (f"{1990 + n},{11 + n * 3},{90 - n * 2}" for n in range(30))
    drawing = drawn("\n".join(["Year,Wind,Coal", *rows]), headline="Wind drew ahead in 2006")
    assert {"2006", "59"} <= set(words(drawing.scenes)) and drawing.findings == []


def test_a_first_figure_among_other_lines_stands_clear_of_them():
    rows = (f"{1990 + n},{2 + n * n},{30 + n},{60 + n},{95 + n}" for n in range(30))
    drawing = drawn("\n".join(["Year,Wind,Peat,Coal,Gas", *rows]), headline="Wind has soared since 1990")
    assert "2" in words(drawing.scenes, "value") and drawing.findings == []


def test_a_pyramid_marks_the_age_from_which_one_side_leads():
    rows = (f"{age},{900 - age * 9},{880 - age * 9 + 60 * (age > 63)}" for age in range(80))
    source = "\n".join(["Age,Male,Female", *rows])
    assert "64 and over" in words(drawn(source, headline="Women lead from 64", form="pyramid").scenes)
    assert "64 and over" not in words(drawn(source, headline="An ageing town", form="pyramid").scenes)


def test_a_step_with_no_figures_is_a_gap_in_its_lines():
    rows = (
        f"{1990 + n}," + ",".join("N/A" if n == 7 else str(n * k + 3) for k in range(1, 5)) for n in range(30)
    )
    assert drawn("\n".join(["Name,oak,ash,elm,yew", *rows]), size="story", all=True).findings == []


def test_a_key_matches_its_bars_though_only_the_subjects_have_figures():
    source = "Shop,2020,2021\nMill,37,30\nQuay,34,N/A\nPark,4,30"
    assert drawn(source, form="grouped_columns", highlight=["Mill", "Park"]).findings == []


def test_the_rows_behind_a_summary_are_named():
    pay = "\n".join(f"{['Junior', 'Senior'][n % 2]},{30000 + n * 137},{n % 7}" for n in range(80))
    assert "Based on 80 salaries." in words(
        drawn(f"level,salary_in_usd,floor\n{pay}", "Average salary by level").scenes
    )

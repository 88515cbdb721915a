"""Summary tables of 30 to 60 rows are drawn whole, on a page of ordinary shape."""

from tests.tools.vector.drawing import data_marks, drawn, texts, words

NAMES = [
    f"{a}{b}"
    for a in ("Alder", "Birch", "Cedar", "Elm", "Hazel")
    for b in ["ton", "ford", "by", "wick", "ham", "dale", "field", "mouth"]
]
SIZES = [9000 // (n + 2) + n * 7 % 11 for n in range(40)]


def table(header, row):
    return "\n".join([header, *(row(n, name) for n, name in enumerate(NAMES))])


def test_stacks_run_on_in_level_columns_with_their_totals():
    def row(n, name):
        return f"{name},{SIZES[n]},{SIZES[n] // 2 + n},{SIZES[n] + SIZES[n] // 2 + n}"

    drawing = drawn(table("Town,Houses,Flats,Total", row), "Homes by town")
    (scene,) = drawing.scenes
    labels = [text for text in texts(scene, "label") if text.lines[0] in NAMES]
    assert drawing.findings == [] and scene.height <= 1100
    assert len({text.x for text in labels}) == 2 and len({round(text.y) for text in labels}) == 20
    bars = [mark for mark in data_marks(scene) if mark.datum.cell.row == 5]
    total = next(text for text in texts(scene, "value") if text.cells and text.cells[0][1:] == (5, 3))
    assert 0 < total.x - max(bar.x + bar.w for bar in bars) < 20


def test_a_long_list_keeps_the_measure_that_its_topic_names():
    source = table(
        "Town,Visitors,Hotels,Rainfall",
        lambda n, name: f"{name},{SIZES[n] * 90},{n % 9 + 2},{600 + n * 37 % 300}",
    )
    drawing = drawn(source, "Visitors by town")
    assert drawing.findings == [] and len(data_marks(drawing.scenes[0])) == 40
    assert "Hotels" not in words(drawing.scenes) and drawing.scenes[0].height <= 1000
    assert any("Hotels" in sentence for sentence in drawing.document.assumptions)
    assert "Hotels" in words(drawn(source, "Visitors by town", all=True).scenes)


def test_the_top_few_of_each_group_are_not_one_ranking():
    source = table(
        "County,Town,People",
        lambda n, name: f"{['Ash', 'Oak', 'Yew', 'Fir'][n // 10]}shire,{name},{SIZES[n]}",
    )
    drawing = drawn(source, "The largest towns")
    assert drawing.findings == [] and len(drawing.design.panels) == 4


def test_kinds_that_the_topic_names_get_a_panel_each():
    source = table(
        "Club,2023,2024,League",
        lambda n, name: f"{name},{40 + n},{35 + n * 7 % 50},{['Coastal', 'Upland'][n % 2]}",
    )
    assert len(drawn(source, "Points in the Coastal and Upland leagues").design.panels) == 2
    assert len(drawn(source, "Points by club").design.panels) == 1


def test_a_sequel_is_no_part_of_the_first_film():
    films = (
        "Film,Takings\nThe Mill,90\nThe Mill: Flood,70\nHarbour: Dawn,60\nHarbour: Dusk,55\nOrchard: Frost,30"
    )
    assert len(data_marks(drawn(films, form="bars").scenes[0])) == 5


def test_rows_that_lack_one_of_two_dates_are_named_and_not_drawn():
    years = {0: (2005, 2010), 1: (2000, 2005, 2010)}
    rows = (
        f"{name},{y},{n + y % 17}"
        for n, name in enumerate(NAMES[:20])
        for y in years.get(n, range(2000, 2016, 5))
    )
    drawing = drawn("\n".join(["Town,Year,Score", *rows]), "Score by town, 2000 to 2015")
    assert drawing.findings == [] and len(data_marks(drawing.scenes[0])) == 36
    assert "Not shown, for lack of a 2000 or 2015 figure: Alderton and Alderford." in words(drawing.scenes)


def test_fifty_stacks_fit_one_slide():
    rows = (
        f"Ward {name} {k},{SIZES[n]},{SIZES[n] + k},{2 * SIZES[n] + k}"
        for k in (1, 2)
        for n, name in enumerate(NAMES[:25])
    )
    drawing = drawn("\n".join(["Ward,Houses,Flats,Total", *rows]), "Homes by ward", size="slide")
    assert len(drawing.scenes) == 1 and drawing.findings == []

"""The page without a kit: one accent, quiet context, names on the marks, and no dead half."""

import pytest

from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.scene import SCENERY, Rect, Wedge
from showtable.tools.vector.scene.colors import contrast
from showtable.tools.vector.scene.transform import box_of
from tests.tools.vector.drawing import COUNTS, data_marks, drawn, texts, words

FALLING = "Fruit,Crates\nApple,900\nPear,410\nPlum,180\nFig,120\nDate,90\nLime,60\nSloe,40\nQuince,20"
RISEN = "Valley,2005,2025\nAlder,21,88\nBirch,52,54\nCedar,42,45\nElm,35,36"


def page(table, topic="", **flags):
    drawing = drawn(table, topic, **{"theme": "coast"} | flags)
    assert drawing.findings == [] and len(drawing.scenes) == 1
    return drawing.scenes[0]


def said(scene, these):
    return next(text for text in texts(scene) if " ".join(text.lines) == these)


def keys(scene):
    return [mark for mark in scene.marks if isinstance(mark, Rect) and mark.key]


@pytest.mark.parametrize("theme", [name for name, theme in THEMES.items() if not theme.dark])
def test_context_is_quieter_than_the_accent(theme):
    scene = page(COUNTS, theme=theme, form="bars", headline="Harbour is busiest")
    subject, *others = (contrast(bar.fill, scene.ground) for bar in data_marks(scene))
    assert max(others) < 2.4 < 4 < subject


@pytest.mark.parametrize("form", ["grouped_columns", "grouped_bars", "dumbbell"])
def test_a_pair_is_named_on_its_marks_and_the_subject_has_the_accent(form):
    scene = page(RISEN, "Owls by valley", form=form)
    accented = [mark.datum.cell.row for mark in data_marks(scene) if mark.fill == THEMES["coast"].accent]
    assert accented == [0] and not keys(scene) and {"2005", "2025"} <= set(words([scene]))


def test_falling_bars_make_room_for_the_words():
    scene = page(FALLING, "Crates of fruit sold")
    (plate,) = (box_of(mark) for mark in scene.marks if mark.id == SCENERY)
    assert plate.x > 700 and plate.y > 300 and box_of(data_marks(scene)[0]).right > plate.x
    assert not any(box_of(bar).overlaps(plate) for bar in data_marks(scene))
    assert box_of(texts(page(FALLING, theme="plain"), "headline")[0]).y < 100


def test_a_donut_names_its_subject_in_the_hole():
    scene = page("Way,Share\nWalk,58%\nBus,27%\nBicycle,15%", "How pupils get to school", form="donut")
    ring = next(mark for mark in scene.marks if isinstance(mark, Wedge))
    figure = box_of(said(scene, "58%"))
    assert abs(figure.cx - ring.cx) < 8 and figure.w < 2 * ring.inner and ring.outer > 300


def test_many_figures_have_a_lead_and_one_edge():
    facts = "Loans,184000\nCards held,72%\nGifts,$58000\nOpen,61 hours\nShelves,4.2 km\nFines,£310\nVans,3"
    scene = page(f"Statistic,Value\n{facts}", headline="A year at the library")
    lead, *rest = sorted(texts(scene, "value"), key=lambda text: -text.size)
    assert lead.size > 1.4 * rest[0].size and len({(text.x, text.size) for text in rest}) == 1


def test_panels_have_one_thickness_of_bar():
    rows = [f"Meals,{name},{n}%" for n, name in enumerate(("Soup", "Pie", "Stew", "Rice", "Fish", "Egg"), 30)]
    first = "| Meal | Share |\n|---|---|\n" + "\n".join(f"| {' | '.join(r.split(',')[1:])} |" for r in rows)
    second = "| Drink | Share |\n|---|---|\n| Tea | 61% |\n| Milk | 22% |\n| Juice | 40% |"
    heights = [
        bar.h for bar in data_marks(page(f"## Meals\n\n{first}\n\n## Drinks\n\n{second}", form="bars"))
    ]
    assert len(heights) == 9 and max(heights) < 1.3 * min(heights)


def test_a_slivers_figure_stands_past_the_end_of_its_bar():
    scene = page("Town,Car,Bus,Ferry\nAsh,60%,39%,1%\nElm,50%,30%,20%", form="stacked_bars", sort="none")
    figure = said(scene, "1%")
    sliver = next(box_of(bar) for bar in data_marks(scene) if bar.datum.cell == figure.cells[0])
    assert box_of(figure).x > sliver.right and sliver.y < box_of(figure).cy < sliver.bottom


def test_the_part_that_is_highlighted_stands_on_the_baseline():
    table = "Town,Car,Bus,Ferry\nAsh,50%,30%,20%\nElm,40%,35%,25%"
    bars = data_marks(page(table, form="stacked_bars", highlight=["Bus"]))
    assert {bar.datum.cell.column for bar in bars if not bar.datum.start} == {2}


def test_three_unordered_series_need_no_key():
    table = "Shop,Friendly,Cheap,Clean\nAsh,64%,52%,37%\nElm,45%,37%,58%\nOak,53%,44%,56%\nYew,41%,34%,35%"
    assert not keys(page(table, story="none"))


def test_an_average_is_set_apart():
    scene = page("Town,Rent\nAsh,910\nElm,720\nOak,640\nAverage,757", form="bars", story="none")
    assert said(scene, "Average").font.weight > said(scene, "Elm").font.weight


def test_a_long_lists_second_column_takes_only_the_width_that_it_needs():
    table = "Farm,Sheep\n" + "\n".join(
        f"Farm {chr(65 + n // 6)}{'aeiouy'[n % 6]},{9000 // (n + 1)}" for n in range(40)
    )
    (_, first), (_, second) = page(table, form="bars", theme="plain", all=True).panels
    assert first.w > 1.6 * second.w


def test_a_dense_pyramid_marks_each_sides_excess():
    table = "Age,Men,Women\n" + "\n".join(f"{age},{500 - 5 * age},{470 - 4 * age}" for age in range(70))
    scene = page(table, form="pyramid")
    excess = [mark for mark in scene.marks if isinstance(mark, Rect) and not mark.datum]
    left = [mark for mark in excess if mark.x < scene.width / 2]
    assert (len(left), len(excess)) == (30, 69)


@pytest.mark.parametrize(
    ("labels", "first"),
    [
        ("Ash,Birch,Cedar,Elm,Fir", "Elm"),
        ("Age: young,Age: old,Sex: men,Sex: women,Sex: unsaid", "Age: young"),
    ],
)
def test_an_alphabetical_list_is_ranked_and_a_sectioned_one_is_not(labels, first):
    rows = "".join(f"\n{label},{n}" for label, n in zip(labels.split(","), (12, 31, 25, 48, 7), strict=True))
    drawing = drawn(f"Name,Score{rows}", form="bars")
    assert drawing.frames[0].items[0].name == first


def test_the_subject_has_the_accent_in_every_panel():
    run = "| Year | Oak | Ash |\n|---|---|---|\n" + "".join(
        f"| {2019 + n} | {50 + n} | {9 + 8 * n} |\n" for n in range(5)
    )
    rise = "| Tree | Rise |\n|---|---|\n| Oak | 8% |\n| Ash | 355% |\n| Elm | 21% |"
    scene = page(f"## Planted\n\n{run}\n## Rise since 2019\n\n{rise}", "Trees planted")
    inks = {
        mark.vertices[0].cell.column: mark.stroke for mark in scene.marks if getattr(mark, "vertices", ())
    }
    assert inks[2] == THEMES["coast"].accent != inks[1]

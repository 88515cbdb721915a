from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from PIL import Image

from showtable.tools.hybrid.art import data_in, subject_for
from showtable.tools.hybrid.check import contrast_faults
from showtable.tools.hybrid.compose import compose
from showtable.tools.hybrid.material import grain_of
from showtable.tools.hybrid.spread import Spread
from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Picture, Rect, Text
from showtable.tools.vector.scene.points import points
from tests.fakes.paintings import LOUD, landscape, stone

SHARES = "Port,Share\nOslo,46%\nLima,30%\nAccra,15%\nCork,9%"
YEARS = "Year,Calls\n" + "".join(f"{2010 + n},{v}\n" for n, v in enumerate((21, 44, 29, 58, 39, 72, 54)))
PAGES = {kit: (SHARES, Design(kit=kit)) for kit in ("pencils", "forest", "coffee", "pizza", "balloons")}
PAGES["ridge"] = YEARS, Design(kit="ridge")
PAGES["chart"] = SHARES, Design(theme="coast", composition="split", panels=[{"form": "bars"}])
EVERY_PAGE = pytest.mark.parametrize("name", PAGES)


@cache
def page(name):
    table, design = PAGES[name]
    drawing = draw(load(table), design, Brief(topic="Calls"))
    return drawing, Spread(drawing.scenes[0], drawing.scenes[0].height, bool(design.kit))


@cache
def busy():
    return landscape((800, 450), LOUD, horizon=0.1, clouds=0.6)


@cache
def grain():
    return grain_of(stone((512, 512)))


@EVERY_PAGE
def test_the_material_lies_inside_the_marks_and_keeps_their_colour(name):
    _, spread = page(name)
    bare, coated = (rasterise(compose(spread, None, each)).astype(int) for each in (None, grain()))
    dark, light = (
        rasterise(replace(spread.plain, backdrop=(), ground=ground, marks=spread.data))
        for ground in ("#000000", "#ffffff")
    )
    changed = np.abs(bare - coated).max(axis=2) > 2
    inside = np.abs(dark.astype(int) - light).max(axis=2) <= 2
    assert changed[inside].mean() > 0.4
    assert not changed[~inside].any()
    assert np.abs(bare[inside].mean(axis=0) - coated[inside].mean(axis=0)).max() < 6


@EVERY_PAGE
def test_on_any_painting_the_values_stay_put_and_can_be_read(name):
    drawing, spread = page(name)
    for painting in (busy(), Image.new("RGB", (64, 36), "black"), Image.new("RGB", (64, 36), "white")):
        scene = compose(spread, painting, grain())
        assert points(drawing.document, [scene]) == drawing.points
        assert contrast_faults(scene, spread.plain, 0) == []


def test_the_check_sees_words_and_marks_that_have_lost_their_plates():
    _, spread = page("chart")
    bar = spread.data[-1].fill
    scene = compose(spread, busy(), None)
    bare = replace(scene, backdrop=(Rect(0, 0, scene.width, scene.height, fill=bar),))
    faults = [f.message for f in contrast_faults(bare, spread.plain, 0)]
    assert any("Oslo" in fault for fault in faults) and any("A mark" in fault for fault in faults)


def test_words_get_plates_only_where_the_painting_is_not_quiet():
    _, spread = page("chart")
    calm = Image.new("RGB", (1600, 900), spread.plain.ground)
    calm.paste(spread.ground(spread.title_box), (0, 0, 550, 900))
    assert [type(mark) for mark in compose(spread, calm, None).backdrop] == [Picture]
    assert [type(mark) for mark in compose(spread, busy(), None).backdrop] == [Picture, Rect, Rect]


def test_the_painting_is_left_sharp_and_whole_away_from_the_plates():
    _, spread = page("chart")
    painting = busy().resize((1600, 900))
    x, y, w, h = map(int, spread.room.inset(50, 50))
    assert w * h > 100_000
    shown = rasterise(compose(spread, painting, grain()))
    assert np.array_equal(shown[y : y + h, x : x + w, :3], np.asarray(painting)[y : y + h, x : x + w])
    assert all(isinstance(mark, Text) and mark.y < y for mark in spread.title)


@pytest.mark.parametrize("topic", ["", "Wie viele Tassen? 2024", "Coffee sold", "Deaths by cause"])
def test_without_a_model_the_subject_is_our_own_english_and_holds_no_label(topic):
    drawing = draw(load("Drink,Cups\nCoffee,9\nHerbs,5\nTea,3"), Design(kit=None), Brief(topic=topic))
    scene, material = subject_for(drawing)
    assert scene.startswith(("a ", "an ")) and "Tassen" not in scene
    assert data_in(f"{scene} {material}", drawing.document) == []
    assert data_in("herbs, 3 teapots", drawing.document) == ["3", "Herbs"]

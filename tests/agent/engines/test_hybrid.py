import re
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from showtable.agent.delivery import scenes_of
from showtable.agent.settings import Settings
from showtable.tools.hybrid.check import contrast_faults, painted_text
from showtable.tools.hybrid.compose import Painting, compose
from showtable.tools.vector import drawing
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Box, Font, Picture, Scene, Shape, Text
from showtable.tools.vector.scene.geometry import bounds
from showtable.tools.vector.scene.points import points
from tests.graphs.samples import DOCUMENT, LOADED, TOPIC, chart, clouds, design

pytestmark = pytest.mark.usefixtures("ocr_once")
SIZE = "800x500"


@pytest.fixture(scope="module")
def plain():
    return drawing.draw(LOADED, Design(**design()), Brief(topic=TOPIC, art=True)).scenes[0]


def test_art_is_painted_without_the_data_and_the_exact_marks_go_on_top(draw):
    prompts = []
    figure = draw(size=SIZE, generator=lambda prompt, size, seed: prompts.append(prompt) or clouds(size))
    assert (figure.engine, figure.status) == ("hybrid", "exact")
    assert all("ferry crossings" in prompt and not re.search(r"\d|Alden", prompt) for prompt in prompts)
    assert figure.usage["generate"].calls == len(prompts) == len(figure.drafts[0].art.layers)
    [scene] = scenes_of(figure, LOADED, TOPIC, Settings(size=SIZE))
    assert isinstance(scene.backdrop[0], Picture)
    assert figure.points == points(DOCUMENT, [scene])
    assert np.array_equal(rasterise(scene), Image.open(figure.files[0]).convert("RGBA"))


def test_the_hero_keeps_to_its_box_and_the_texture_to_the_marks(plain):
    scene = replace(plain, art_box=plain.art_box or Box(10, 10, 80, 80))
    ground = Painting(Image.new("RGB", (64, 64), scene.ground))
    noise = Painting(Image.fromarray(np.random.default_rng(0).integers(0, 255, (512, 512, 3), np.uint8)))
    bare = compose(scene, {"backdrop": ground}, 0.75, 8)
    full = compose(scene, {"backdrop": ground, "hero": noise, "texture": noise}, 0.75, 8)
    assert [mark for mark in full.marks if not isinstance(mark, Picture)] == scene.marks
    changed = (rasterise(bare) != rasterise(full)).any(axis=2)
    for box in (scene.art_box, *(bounds(m) for m in scene.marks if isinstance(m, Shape) and m.datum)):
        x, y, w, h = map(int, box.inset(-2, -2))
        assert changed[y : y + h + 1, x : x + w + 1].mean() > 0.3
        changed[y : y + h + 1, x : x + w + 1] = False
    assert not changed.any()


def test_contrast_is_measured_on_the_worst_of_the_pixels_not_their_average():
    scene = Scene(400, 200, "#ffffff", marks=[Text(("Harbour dues",), 40, 100, Font("Inter"), 20, "#202020")])
    patchy = Image.new("RGB", (400, 200), "white")
    patchy.paste("black", (40, 0, 65, 200))
    [fault] = contrast_faults(compose(scene, {"backdrop": Painting(patchy)}, 0.2, 0), scene, 0)
    assert "Harbour dues" in fault.message
    assert contrast_faults(compose(scene, {"backdrop": Painting(patchy)}, 1, 0), scene, 0) == []


def test_lost_contrast_is_repaired_without_buying_more_art(draw):
    figure = draw(
        size=SIZE, theme="signal", generator=lambda prompt, size, seed: Image.new("RGB", size, "white")
    )
    assert {finding.kind for finding in figure.drafts[0].findings} == {"art_contrast"}
    assert (figure.status, figure.rounds, figure.usage["refine"].calls) == ("exact", 1, 0)


def test_art_with_text_is_painted_again(draw):
    figure = draw(size=SIZE, generator=lambda prompt, size, seed: clouds(size) if seed else chart(size))
    assert any(
        "Alden" in f.message or "Harbour" in f.message
        for f in figure.drafts[0].findings
        if f.kind == "stray_text"
    )
    assert figure.status == "exact"
    assert not any(layer.spoiled for layer in figure.drafts[figure.chosen].art.layers)


def test_text_that_keeps_coming_back_never_reaches_the_page(draw):
    figure = draw(size=SIZE, generator=lambda prompt, size, seed: chart(size, ("907", "863", "554")))
    assert (figure.engine, figure.status, figure.rounds) == ("hybrid", "exact", 2)
    read = painted_text(Image.open(figure.files[0]))
    assert "412" in read
    assert not re.search("907|863|554", read)


@pytest.mark.parametrize(
    ("engine", "delivered"), [("auto", ("vector", "exact")), ("hybrid", ("hybrid", "flawed"))]
)
def test_with_no_round_left_spoiled_art_is_not_called_exact(draw, engine, delivered):
    figure = draw(size=SIZE, engine=engine, max_rounds=0, generator=lambda prompt, size, seed: chart(size))
    assert (figure.engine, figure.status) == delivered

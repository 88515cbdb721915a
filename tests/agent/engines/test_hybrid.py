import re

import numpy as np
import pytest
from PIL import Image

from showtable.agent.delivery import scenes_of
from showtable.agent.engines import hybrid
from showtable.agent.settings import Settings
from showtable.tools.hybrid.art import Art
from showtable.tools.hybrid.check import painted_text
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Picture
from showtable.tools.vector.scene.points import points
from tests.fakes.chat_server import Call
from tests.fakes.image_server import ImageServer
from tests.fakes.paintings import landscape, wood
from tests.graphs.samples import APPROVE, DOCUMENT, LOADED, TOPIC, chart, clouds, design

pytestmark = pytest.mark.usefixtures("ocr_once")
SIZE = "800x500"


@pytest.fixture
def images(monkeypatch):
    monkeypatch.setattr(hybrid, "painted_text", lambda painting: "")
    with ImageServer(lambda r: (wood if "close-up" in r.prompt else landscape)(r.size)) as server:
        yield server


@pytest.mark.parametrize("kit", ["pencils", None])
def test_art_is_painted_without_the_data_and_the_page_stays_exact(draw, images, kit):
    figure = draw(design={"kit": kit}, generator=images.spec())
    assert (figure.engine, figure.status, figure.rounds, figure.design.kit) == ("hybrid", "exact", 0, kit)
    backdrop, material = (request.prompt for request in images.requests)
    assert not re.search(r"\d|Alden|Ferry", backdrop + material)
    assert ("Across the right two thirds" in backdrop) == (kit is None)
    [scene] = scenes_of(figure, LOADED, TOPIC, Settings())
    assert isinstance(scene.backdrop[0], Picture)
    assert figure.points == points(DOCUMENT, [scene])
    assert np.array_equal(rasterise(scene), Image.open(figure.files[0]).convert("RGBA"))


def test_a_square_chart_leaves_the_foot_of_the_page_to_the_painting(draw, images):
    figure = draw(size="square", design=design(), generator=images.spec())
    assert (figure.status, Image.open(figure.files[0]).size) == ("exact", (1200, 1200))
    assert max(point.box[3] for point in figure.points) < 870
    assert "gathered at the bottom" in images.requests[0].prompt


def test_a_label_in_the_art_goes_back_and_a_new_material_buys_only_that(draw, chat, images):
    chat.script = [
        Call("generate_image", design=design(), art="the quay at Alden in 1900"),
        Call("generate_image", design=design(), art="a misty quay", material="tarred oak"),
        Call("edit_image", design={}, material="wet slate"),
        APPROVE,
    ]
    figure = draw(size=SIZE, model="openai:m", generator=images.spec())
    assert "1900, Alden" in chat.requests[1].body["messages"][-1]["content"]
    asked = [request.prompt for request in images.requests]
    assert len(asked) == 3 and figure.status == "exact"
    assert all(
        words in each for words, each in zip(("misty quay", "tarred oak", "wet slate"), asked, strict=True)
    )


def test_the_art_of_a_stored_run_still_opens():
    layers = [{"role": role, "painting": f"painted-{role}"} for role in ("backdrop", "hero", "texture")]
    art = Art.model_validate({"subject": "a ferry", "layers": layers, "take": 0, "calm": 0.85})
    assert [layer.painting for layer in art.layers] == [layer["painting"] for layer in layers]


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

from itertools import combinations

import pytest
from coloraide import Color
from PIL import Image

from showtable.tools.errors import InputError
from showtable.tools.tables.read import load
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import draw
from showtable.tools.vector.scene import Group, Icon, Picture
from tests.tools.vector.drawing import COUNTS, PARTS, SAMPLES, data_marks, drawn, texts


def branded(folder, content, table=PARTS, topic=""):
    (folder / "brand.toml").write_text(content)
    return draw(load(table), None, Brief(topic, theme=str(folder / "brand.toml")))


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_palettes_stay_distinct_for_colour_blind_readers(theme):
    for blindness in ("protan", "deutan", "tritan"):
        seen = {color: Color(color).filter(blindness).fit("srgb") for color in theme.palette}
        assert not [(a, b) for a, b in combinations(seen, 2) if seen[a].delta_e(seen[b], method="2000") < 10]


def test_a_brand_file_of_version_1_sets_colours_fonts_and_logo(tmp_path):
    Image.new("RGB", (300, 100), "navy").save(tmp_path / "logo.png")
    content = 'version = 1\nground = "ivory"\nband = "navy"\npalette = ["#c0392b", "teal"]\n'
    drawing = branded(tmp_path, content + 'display_font = "Bitter"\nlogo = "logo.png"')
    (scene,) = drawing.scenes
    assert scene.ground == "#fffff0" and drawing.findings == []
    assert [mark.fill for mark in data_marks(scene)[:2]] == ["#c0392b", "#008080"]
    assert texts(scene, "headline")[0].font.family == "Bitter"
    assert sum(isinstance(mark, Picture) for mark in scene.marks) == 1


def test_a_brand_on_plain_gets_nothing_decorative(tmp_path):
    (scene,) = branded(tmp_path, 'base = "plain"', topic="Household spending").scenes
    assert not scene.backdrop and not any(isinstance(mark, Icon | Group) for mark in scene.marks)


def test_a_brands_colours_never_change_the_form(tmp_path):
    for table in set(SAMPLES.values()):
        pale = branded(tmp_path, 'palette = ["#fff8c0", "#fff0b0"]', table)
        assert pale.findings == [] and pale.design.panels == drawn(table).design.panels


@pytest.mark.parametrize(
    "content", ['ground = "nocolour"', "colour = 1", "{", 'logo = "none.png"', 'text_font = "None"']
)
def test_a_bad_brand_file_is_refused(tmp_path, content):
    with pytest.raises(InputError):
        branded(tmp_path, content)


def test_a_design_cannot_name_a_file_to_read(tmp_path):
    (tmp_path / "brand.toml").write_text("version = 1")
    with pytest.raises(InputError, match="neither"):
        drawn(COUNTS, design=Design(theme=str(tmp_path / "brand.toml")))

import io
from itertools import combinations

import pytest
from coloraide import Color
from PIL import Image

from showtable.tools.errors import InputError
from showtable.tools.tables.read import read_table
from showtable.tools.vector.check import check
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.layout import lay_out
from showtable.tools.vector.plan import plan, variants
from showtable.tools.vector.scene import Picture
from showtable.tools.vector.validate import design_fault
from tests.tools.vector.drawing import COUNTS, PARTS, RATES, YEARS, data_marks, draw, texts, words

VERSION_1 = """{
  "version": 1, "theme": "hearth", "composition": "sidebar", "story": "leader", "headline": null,
  "panels": [{"table": 0, "form": "donut", "columns": [1], "groups": [], "transpose": false, "sort": true}],
  "motif": "emoji:🏠", "icons": [{"label": "Rent", "icon": "lucide:house"}], "compact": false
}"""


def test_last_months_design_draws_this_months_numbers():
    document, design = (
        read_table("Expense,Share\nRent,25%\nFood,60%\nFuel,15%"),
        Design.model_validate_json(VERSION_1),
    )
    assert design_fault(design, document) is None
    scenes = lay_out(document, design, Brief(topic="Household spending"))
    assert [mark.sweep for mark in data_marks(scenes[0])] == pytest.approx([216, 90, 54])
    assert "Food" in words(scenes, "headline")[0]


@pytest.mark.parametrize(
    ("table", "panel", "reason"),
    [
        (RATES, Panel(form="donut", columns=[1]), "parts of one whole"),
        (COUNTS, Panel(form="rings", columns=[1]), "percentages"),
        (COUNTS, Panel(form="area", columns=[1]), "dates"),
        (COUNTS, Panel(form="bars", columns=[0]), "value columns"),
        (COUNTS, Panel(form="bars", columns=[1], table=3), "no table 3"),
        (YEARS, Panel(form="columns", columns=[1], sort=True), "order of their own"),
        ("Shop,Sales ($),Margin (%)\nA,120,14\nB,90,22", Panel(form="dumbbell", columns=[1, 2]), "one unit"),
        (COUNTS, Panel(form="bars", columns=[1], groups=[4]), "row groups"),
    ],
)
def test_a_dishonest_or_broken_design_is_refused_with_the_reason(table, panel, reason):
    assert reason in design_fault(Design(theme="coast", panels=[panel]), read_table(table))


def test_a_design_may_not_leave_a_table_out():
    document = read_table("| A | N |\n|-|-|\n| x | 1 |\n\n## More\n\n| B | M |\n|-|-|\n| y | 2 |")
    assert "Every row" in design_fault(
        Design(theme="coast", panels=[Panel(form="bars", columns=[1])]), document
    )


def test_variants_differ_and_are_all_exact():
    document, brief = read_table(PARTS), Brief(topic="Household spending")
    designs = variants(document, brief, 6)
    assert len({design.theme for design in designs}) == 6
    assert len({design.panels[0].form for design in designs}) >= 3
    assert all(check(lay_out(document, design, brief), document) == [] for design in designs)


def test_the_subject_and_the_style_pick_the_theme():
    document = read_table(COUNTS)
    assert (
        plan(document, Brief(topic="Hospital patients")).theme
        != plan(document, Brief(topic="Bank loans")).theme
    )
    assert THEMES[plan(document, Brief(topic="Hospital patients", style="dark")).theme].dark


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
@pytest.mark.parametrize("blindness", ["protan", "deutan", "tritan"])
def test_palettes_stay_distinct_for_colour_blind_readers(theme, blindness):
    seen = [Color(color).filter(blindness).fit("srgb") for color in theme.palette]
    assert min(a.delta_e(b, method="2000") for a, b in combinations(seen, 2)) >= 10


def test_a_brand_file_sets_colours_fonts_and_logo(tmp_path):
    Image.new("RGB", (300, 100), "white").save(tmp_path / "logo.png")
    brand = tmp_path / "brand.toml"
    brand.write_text(
        'ground = "ivory"\npalette = ["#c0392b", "teal"]\ndisplay_font = "Bitter"\nlogo = "logo.png"'
    )
    document, _, (scene,) = draw(PARTS, "donut", theme=str(brand))
    assert scene.ground == "#fffff0"
    assert [mark.fill for mark in data_marks(scene)[:2]] == ["#c0392b", "#008080"]
    assert texts(scene, "headline")[0].font.family == "Bitter"
    (logo,) = (mark for mark in scene.marks if isinstance(mark, Picture))
    assert Image.open(io.BytesIO(logo.data)).size == (300, 100)
    assert check([scene], document) == []


@pytest.mark.parametrize(
    "content", ['ground = "nocolour"', "colour = 1", "{", 'logo = "none.png"', 'text_font = "None"']
)
def test_a_bad_brand_file_is_refused(tmp_path, content):
    (tmp_path / "brand.toml").write_text(content)
    with pytest.raises(InputError):
        draw(PARTS, theme=str(tmp_path / "brand.toml"))


def test_a_design_cannot_name_a_file_to_read(tmp_path):
    (tmp_path / "brand.toml").write_text("version = 1")
    design = Design(theme=str(tmp_path / "brand.toml"), panels=[Panel(form="bars", columns=[1])])
    with pytest.raises(InputError, match="neither"):
        lay_out(read_table(COUNTS), design, Brief())

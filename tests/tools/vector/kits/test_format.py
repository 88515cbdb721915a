from pathlib import Path

import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.kits.format.kit import read_kit
from showtable.tools.vector.kits.format.svg import Svg
from showtable.tools.vector.scene import Blend, Group

TOWERS = (Path(__file__).parent / "towers.svg").read_text()
LADDER = '<circle id="n0" r="1"/>' + "".join(
    f'<g id="n{n}">' + f'<use href="#n{n - 1}"/>' * 10 + "</g>" for n in range(1, 10)
)


def with_art(art, defs=""):
    return TOWERS.replace("<defs>", f"<defs>{defs}").replace(
        '<g data-page="wide">', f'<g data-page="wide">{art}'
    )


def art_of(body):
    svg = Svg(f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>')
    return svg.art(svg.root)


BAD = {
    "<script>": with_art("<script>1</script>"),
    "scripts": with_art('<rect onload="go()"/>'),
    "<text>": with_art("<text>7</text>"),
    "<image>": with_art('<image href="#foot"/>'),
    "<a>": with_art("<a><rect/></a>"),
    "<style>": with_art("", "<style>*{}</style>"),
    "<filter>": with_art("", '<filter id="blur"/>'),
    "<pattern>": with_art("", '<pattern id="dots"/>'),
    "a filter": with_art('<rect style="filter:blur(2px)"/>'),
    "link to anything": with_art('<use href="other.svg#x"/>'),
    "outside itself": with_art('<rect fill="url(other.svg#x)"/>'),
    "entities": '<!DOCTYPE svg [<!ENTITY a "b">]>' + TOWERS,
    "100 kB": with_art("<g/>" * 30_000),
    "never in a circle": with_art('<g id="loop"><use href="#loop"/></g>'),
    "6,000 elements": with_art('<use href="#n9"/>', LADDER),
    "segments": with_art(f'<path stroke="red" stroke-dasharray=".001" d="M0 0{"H9000H0" * 90}"/>'),
    "must lie within": with_art('<rect width="1e999" height="1"/>'),
    "#nothing": with_art('<use href="#nothing"/>'),
    "not a colour": with_art('<rect width="1" height="1" fill="sky"/>'),
    "well-formed": TOWERS[:-20],
    "version 2": TOWERS.replace('data-kit="1"', 'data-kit="2"'),
    "data-colours": TOWERS.replace("data-colors", "data-colours"),
    "data-rows": TOWERS.replace('"2 8"', '"8 2"'),
    "data-encodes": TOWERS.replace("the value", "42"),
    'id="shaft"': TOWERS.replace('id="shaft"', 'id="middle"'),
    'data-box="foot"': TOWERS.replace('data-box="foot"', 'data-box="keep-out"'),
    "within 1600 by 900": TOWERS.replace('x="64" y="40"', 'x="640" y="40"'),
}


@pytest.mark.parametrize("reason", BAD)
def test_a_bad_kit_is_refused_in_one_line(reason):
    with pytest.raises(InputError) as refusal:
        read_kit(BAD[reason])
    assert reason in str(refusal.value) and "\n" not in str(refusal.value)


def test_a_kit_may_be_saved_as_editors_save_it():
    saved = '\ufeff<?xml version="1.0" encoding="UTF-8"?>\r\n<!-- made by hand -->' + TOWERS.replace(
        "<defs>", '<e:view xmlns:e="urn:editor"/><defs>'
    )
    assert read_kit(saved)[0].settings == read_kit(TOWERS)[0].settings


def test_transforms_styles_and_opacity_reach_each_shape():
    (shape,) = art_of(
        '<defs><rect id="r" width="10" height="4" opacity=".5"/></defs>'
        '<g style="fill:teal" transform="translate(100 50) scale(2)"><use href="#r" x="5"/></g>'
    )
    assert (shape.fill, tuple(shape.outline.bounds())) == ("#00808080", (110, 50, 20, 8))


def test_a_gradient_spans_its_shape_and_a_clip_makes_a_group():
    (group,) = art_of(
        '<linearGradient id="g"><stop stop-color="red"/>'
        '<stop offset="100%" stop-color="#00f"/></linearGradient>'
        '<clipPath id="c"><circle r="3"/></clipPath>'
        '<rect x="10" width="40" height="5" fill="url(#g)" clip-path="url(#c)"/>'
    )
    assert isinstance(group, Group) and group.clip
    assert group.marks[0].fill == Blend(
        ((0, "#ff0000"), (1, "#0000ff")), (0, 0), (1, 0), None, (40, 0, 0, 5, 10, 0)
    )


def test_current_color_takes_the_rows_colour():
    assert read_kit(TOWERS)[0].part("shaft").tinted("#123456")[0].fill == "#123456"


def test_the_example_in_the_manual_is_the_one_that_is_tested():
    assert TOWERS in (Path(__file__).parents[4] / "tools/vector/kits/README.md").read_text()

import base64
import io
import re
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import uharfbuzz as hb
from lxml import etree
from PIL import Image
from pptx import Presentation
from pptx.enum.shapes import MSO_SHAPE_TYPE

from showtable.tools.vector.export import encode
from showtable.tools.vector.scene import Box, Font, Picture, Poly, Rect, Scene, Text, Wedge
from showtable.tools.vector.text.fonts import package_folder
from showtable.tools.vector.text.measure import measure
from tests.tools.vector.export.scenes import INTER, art, shapes, typefaces
from tests.tools.vector.export.viewers import embedded_fonts

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD = '</text><script>a</script> & "b" ]]> #panic() %d {c} \\'


def awkward():
    words = AWKWARD + "\x00\x0b\x1b\ufffe\ud800"
    marks = [
        Text((words, ""), 10, 50, INTER, 16, "#000000", role="headline"),
        Text(("",), 10, 90, INTER, 16, "#000000"),
        Poly([], fill="#000000"),
        Rect(5, 5, 0, 0, (4, 4, 4, 4), fill="#000000"),
        Wedge(50, 50, 0, 9, 0, 0, fill="#000000"),
    ]
    return Scene(800, 200, "#ffffff", marks=marks, alt_text=words)


def plain_width(font_data, words):
    """What a program that knows nothing of our settings makes of an embedded font, in ems."""
    face, buffer = hb.Face(font_data), hb.Buffer()
    buffer.add_str(words)
    buffer.guess_segment_properties()
    hb.shape(hb.Font(face), buffer)
    assert not face.has_var_data and all(glyph.codepoint for glyph in buffer.glyph_infos)
    return sum(position.x_advance for position in buffer.glyph_positions) / face.upem


def test_svg_has_real_text_a_title_and_a_description():
    scene = shapes()
    root = etree.fromstring(encode([scene], "svg")[0])
    lines = [line for mark in scene.marks if isinstance(mark, Text) for line in mark.lines]
    assert ["".join(text.itertext()) for text in root.iter(SVG + "text")] == lines
    assert root.findtext(SVG + "title") == "Rye outsells wheat by 41% in 2024"
    assert root.findtext(SVG + "desc") == scene.alt_text


@pytest.mark.parametrize("family", ["Playfair Display", "Fraunces", "Inter", "Barlow Condensed"])
def test_embedded_fonts_set_text_as_it_was_measured(family):
    words, font = "office -> 3x4 1,790", Font(family, 800)
    scene = Scene(400, 200, "#ffffff", marks=[Text((words,), 10, 50, font, 16, "#000000")])
    in_svg = base64.b64decode(re.search(rb"base64,([^)]+)", encode([scene], "svg")[0])[1])
    (in_deck,) = embedded_fonts(encode([scene], "pptx")[0])
    for data in (in_svg, in_deck):
        assert plain_width(data, words) == pytest.approx(measure(words, font, 1), abs=0.01)
    assert plain_width(in_deck, "Typed in later: Zürich") > 0


def test_svg_names_real_families_and_gives_marks_their_ids():
    scene = replace(art(), marks=[*art().marks, *[Rect(0, 0, 9, 9, id='1 "a"')] * 2])
    svg = encode([scene], "svg")[0]
    root = etree.fromstring(svg)
    assert set(root.xpath("//@font-family")) == {"'Inter',sans-serif"} and b'font-family:"Inter";' in svg
    assert root.xpath("/*/*/@id") == ["holed", "solid", "nested", "_1_a_", "_1_a_.2"]
    assert len(list(root.iter(SVG + "path"))) < 20  # for 151 trees


def test_two_files_of_one_brand_family_are_both_embedded():
    files = package_folder("fontpkg_barlow_condensed") / "files"
    fonts = [Font(str(files / f"BarlowCondensed-{style}.ttf")) for style in ("Regular", "Bold")]
    scene = Scene(
        400, 200, "#ffffff", marks=[Text(("Sales",), 10, 50, font, 16, "#000000") for font in fonts]
    )
    widths = [plain_width(data, "Sales") for data in embedded_fonts(encode([scene], "pptx")[0])]
    assert widths == [measure("Sales", font, 1) for font in fonts]


def test_cell_text_stays_text():
    root = etree.fromstring(encode([awkward()], "svg")[0])
    assert "".join(root.find(SVG + "text").itertext()).startswith(AWKWARD)
    assert not list(root.iter(SVG + "script"))
    slide = Presentation(io.BytesIO(encode([awkward()], "pptx")[0])).slides[0]
    assert slide.shapes.title.text.startswith(AWKWARD)
    assert encode([awkward()], "pdf")[0].startswith(b"%PDF")


def test_a_deck_is_native_shapes_with_one_box_a_text():
    scenes = [shapes(), replace(typefaces(), height=1200)]
    (data,) = encode(scenes, "pptx")
    deck = Presentation(io.BytesIO(data))
    assert (len(deck.slides), deck.slide_width / deck.slide_height) == (2, 1600 / 1200)
    first = deck.slides[0].shapes
    texts = ["\v".join(mark.lines) for mark in scenes[0].marks if isinstance(mark, Text)]
    assert [shape.text for shape in first if shape.has_text_frame and shape.text] == texts
    pictures = [shape for shape in first if shape.shape_type == MSO_SHAPE_TYPE.PICTURE]
    assert len(pictures) == sum(isinstance(mark, Picture) for mark in scenes[0].marks)
    for slide, scene in zip(deck.slides, scenes, strict=True):
        assert slide.element.xpath("//p:cNvPr/@descr") == [scene.alt_text]
        numbers = slide.element.xpath("//p:cNvPr/@id")
        assert len(numbers) == len(set(numbers))
    assert {entry.date_time[0] for entry in zipfile.ZipFile(io.BytesIO(data)).infolist()} == {1980}


def test_another_process_writes_the_same_bytes():
    program = (
        "import sys; from showtable.tools.vector.export import encode\n"
        "from tests.tools.vector.export.scenes import *\n"
        "for kind in sys.argv[1:]: sys.stdout.buffer.writelines(encode([shapes(), typefaces()], kind))"
    )
    formats = ["png", "svg", "pdf", "pptx"]
    root = Path(__file__).parents[4]
    other = subprocess.run(
        [sys.executable, "-c", program, *formats], cwd=root, capture_output=True, check=True
    )
    assert other.stdout == b"".join(
        file for kind in formats for file in encode([shapes(), typefaces()], kind)
    )


@pytest.mark.parametrize(("alpha", "kind"), [(255, "jpeg"), (100, "png")])
def test_a_picture_given_as_pixels_is_embedded_as_a_file(alpha, kind):
    pixels = np.full((300, 400, 4), (200, 40, 90, alpha), np.uint8)
    scene = Scene(400, 300, "#ffffff", (Picture(pixels, Box(0, 0, 400, 300)),))
    in_svg = re.search(f'data:image/{kind};base64,([^"]+)', encode([scene], "svg")[0].decode())[1]
    with zipfile.ZipFile(io.BytesIO(encode([scene], "pptx")[0])) as slides:
        [in_pptx] = [slides.read(name) for name in slides.namelist() if name.startswith("ppt/media/")]
    for file in base64.b64decode(in_svg), in_pptx:
        assert np.abs(np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"), int) - pixels).max() <= 2
    over_white = 255 + (pixels[0, 0, :3] - 255.0) * alpha / 255
    assert Image.open(io.BytesIO(encode([scene], "png")[0])).getpixel((9, 9))[:3] == pytest.approx(
        over_white, abs=2
    )

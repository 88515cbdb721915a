"""Naming a model, plugging in a function, and picture sizes."""

import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from showtable.tools.diffusion import load_editor, load_generator
from showtable.tools.diffusion.pictures import fit, nearest_size
from showtable.tools.diffusion.spec import split_spec
from showtable.tools.errors import InputError, ShowTableError


@pytest.mark.parametrize(
    ("spec", "parts"),
    [
        ("wan", ("wan", "wan2.5-i2i-preview", {})),
        ("diffusers:C:\\my models\\a, b", ("diffusers", "C:\\my models\\a, b", {})),
        ("diffusers:a/b,steps=30,compile", ("diffusers", "a/b", {"steps": "30", "compile": "on"})),
        ("openai:org/x:7b,url=http://h:1/v1", ("openai", "org/x:7b", {"url": "http://h:1/v1"})),
    ],
)
def test_a_spec_is_split(spec, parts):
    assert split_spec(spec, "editor") == parts


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("Qwen/Qwen-Image", "diffusers:ID_OR_PATH"),
        ("python:painter", "python:MODULE:FUNCTION"),
        ("python:no_such_module:paint", "No module named"),
        ("python:no_such_file.py:paint", "No such file"),
        ("python:math:pi", "no function named 'pi'"),
        ("openai:x,steps=3", "no option 'steps'. Its options: url"),
        ("openai:x,url=localhost", "option url"),
        ("google:x,steps=3", "takes no options"),
    ],
)
def test_a_bad_spec_is_refused(spec, cause):
    with pytest.raises(InputError, match=cause):
        load_generator(spec)


def test_a_lora_needs_a_local_editor(tmp_path):
    with pytest.raises(InputError, match="local editor"):
        load_editor("openai", lora=tmp_path)


@pytest.mark.parametrize(
    ("spec", "library", "extra"), [("wan", "dashscope", "wan"), ("diffusers", "torch", "diffusion")]
)
def test_a_missing_extra_gets_its_install_command(monkeypatch, spec, library, extra):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ShowTableError, match=rf'pip install "\.\[{extra}\]"'):
        load_generator(spec)


def test_no_sdk_is_imported_until_it_is_named():
    heavy = "{'torch', 'openai', 'google.genai', 'dashscope', 'httpx'}"
    code = f"import sys, showtable.tools.diffusion; assert not {heavy} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_functions_in_a_file_generate_and_edit(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from PIL import Image, ImageOps\n"
        "def paint(prompt, size, seed): return Image.new('L', size, seed)\n"
        "def edit(image, instruction, seed): return ImageOps.invert(image)\n"
    )
    images = load_generator(f"python:{tmp_path}/mine.py:paint").generate("A chart", (40, 30), 7, 2)
    assert [image.getpixel((0, 0)) for image in images] == [(7, 7, 7), (8, 8, 8)]
    edited = load_editor(f"python:{tmp_path}/mine.py:edit").edit(images[0], "Invert", 0)
    assert edited.getpixel((0, 0)) == (248, 248, 248)


def test_a_function_cannot_spoil_the_draft_that_it_is_given():
    def edit(image, instruction, seed):
        image.paste("red", (0, 0, 4, 4))
        return image

    draft = Image.new("RGB", (4, 4), "white")
    load_editor(edit).edit(draft, "Redden", 0)
    assert draft.getpixel((0, 0)) == (255, 255, 255)


@pytest.mark.parametrize(
    ("function", "cause"), [(lambda *_: 1 / 0, "ZeroDivisionError"), (lambda *_: "x.png", "not str")]
)
def test_a_failing_function_is_one_line(function, cause):
    with pytest.raises(ShowTableError, match=cause):
        load_generator(function).generate("A chart", (8, 8), 0)


@given(
    st.tuples(st.integers(16, 9000), st.integers(16, 9000)),
    st.sampled_from([(655_360, 2560 * 1440, 3), (1280**2, 1440**2, 4), (768**2, 1280**2, 4)]),
)
def test_any_size_becomes_one_that_the_service_takes(size, limits):
    least, most, ratio = limits
    width, height = nearest_size(size, least, most, ratio=ratio)
    assert width % 16 == height % 16 == 0 and max(width, height) <= 3840
    assert least <= width * height <= most and 1 / ratio <= width / height <= ratio
    assert width / height == pytest.approx(min(max(size[0] / size[1], 1 / ratio), ratio), rel=0.04)


def test_another_shape_is_padded_so_that_its_edges_stay():
    square = Image.new("RGB", (100, 100), "white")
    square.paste("black", (40, 96, 60, 100))
    wide = fit(square, (200, 100))
    assert (wide.getpixel((100, 99)), wide.getpixel((85, 99))) == ((0, 0, 0), (255, 255, 255))

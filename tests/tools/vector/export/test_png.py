import io
import math
import sys
import threading
import zlib
from collections import OrderedDict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from isal import isal_zlib
from PIL import Image

from showtable.tools.errors import InputError
from showtable.tools.vector.export import encode, halves, png
from showtable.tools.vector.scene import (
    Art,
    Box,
    Circle,
    Font,
    Gradient,
    Group,
    Icon,
    Path,
    Picture,
    Poly,
    Rect,
    Scene,
    Text,
    Wedge,
)
from showtable.tools.vector.scene.geometry import bounds, layer_of, outline
from showtable.tools.vector.scene.icons import has_icon, icon_layers
from showtable.tools.vector.scene.regions import clipped
from showtable.tools.vector.scene.thorvg import paint
from showtable.tools.vector.scene.transform import box_of
from tests.tools.vector.export.scenes import logo, shapes, typefaces

BLACK = "#000000"


def coverage(*marks):
    return 1 - png.rasterise(Scene(200, 200, "#ffffff", marks=list(marks)))[..., 1] / 255


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        (Rect(10, 10, 100, 50), 5000),
        (Rect(10, 10, 100, 50, (99, 99, 99, 99)), 2500 + math.pi * 625),
        (Rect(10.1, 10, 0.25, 100), 25),
        (Circle(100, 100, 80), math.pi * 6400),
        (Wedge(100, 100, 40, 80, 30, 200), math.pi * 4800 * 200 / 360),
        (Wedge(100, 100, 0, 80, 300, -100), math.pi * 6400 * 100 / 360),
        (Wedge(100, 100, 40, 80, 17, 360), math.pi * 4800),
        (Wedge(100, 100, 40, 80, 90, 0), 0),
        (Poly([(0, 0), (100, 0), (0, 100)]), 5000),
        (Poly([]), 0),
    ],
)
def test_a_shape_covers_its_true_area(shape, area):
    assert coverage(replace(shape, fill=BLACK)).sum() == pytest.approx(area, rel=0.02)


def test_a_wedge_turns_clockwise_from_twelve():
    assert bounds(Wedge(100, 100, 0, 80, 0, 90)) == pytest.approx((100, 20, 80, 80), abs=0.01)
    assert bounds(Wedge(0, 0, 0, 100, 60, 60)) == pytest.approx((0, -50, 100, 100), abs=0.01)


def test_a_gradient_runs_across_its_own_shape():
    down = coverage(Rect(50, 50, 100, 100, fill=Gradient(BLACK, BLACK + "00")))
    assert down[[50, 100, 149], 100] == pytest.approx([1, 0.5, 0], abs=0.02)
    across = coverage(Rect(50, 50, 100, 100, fill=Gradient(BLACK, "#ffffff", horizontal=True)))
    assert across[100, [50, 100, 149]] == pytest.approx([1, 0.5, 0], abs=0.02)


def test_icons_are_found_by_name():
    assert all(map(has_icon, ["lucide:car", "lucide:home", "brand:github", "emoji:❤", "emoji:❤️"]))
    assert not any(map(has_icon, ["car", "lucide:zzz", "brand:../all", "brand:_init__", "emoji:", "emoji:a"]))
    assert not any(map(has_icon, ["brand:\ud800", "emoji:\ud800", "lucide:' OR 1 --", "brand:%"]))
    with pytest.raises(InputError, match="zzz"):
        coverage(Icon("lucide:zzz", 0, 0, 24, BLACK))


def test_art_that_is_not_square_is_centred():
    rows = np.nonzero(coverage(Icon("emoji:🍉", 0, 0, 200, BLACK)).max(axis=1))[0]
    assert rows.min() == pytest.approx(199 - rows.max(), abs=2)


@pytest.mark.parametrize("name", ["lucide:globe", "brand:github", "emoji:🍩"])
def test_a_clip_cuts_an_icon_in_pixels_and_in_outlines(name):
    icon, clip = Icon(name, 0, 0, 200, BLACK, weight=0.5), Box(0, 70, 130, 130)
    whole, cut = coverage(icon), coverage(replace(icon, clip=clip))
    assert whole[:70].any()
    whole[:70] = whole[:, 130:] = 0
    assert np.abs(cut - whole).max() < 0.1
    pixels = np.full((200, 200, 4), 255, np.uint8)
    paint(pixels, [part for layer in icon_layers(icon) for part in clipped(layer, [layer_of(Rect(*clip))])])
    assert np.abs(1 - pixels[..., 1] / 255 - whole).sum() < 0.06 * whole.sum()


def test_a_picture_is_stretched_faded_and_clipped():
    black = io.BytesIO()
    Image.new("L", (3, 7)).save(black, "JPEG")
    covered = coverage(Picture(black.getvalue(), Box(0, 0, 200, 100), 0.5, Circle(100, 100, 60)))
    assert covered.sum() == pytest.approx(math.pi * 3600 / 4, rel=0.02)
    assert coverage(Picture(logo(), Box(0, 0, 200, 200)))[0, 0] == 0


@pytest.mark.parametrize("scene", [shapes(), typefaces()])
def test_the_file_holds_the_opaque_pixels_and_the_alt_text(scene):
    image = Image.open(io.BytesIO(encode([replace(scene, alt_text="Größe 经济")], "png")[0]))
    assert np.array_equal(image, png.rasterise(scene))
    assert image.getextrema()[3] == (255, 255)
    assert image.info["Description"] == "Größe 经济"


@pytest.mark.parametrize("channels", [3, 4])
def test_painted_pixels_survive_encoding(channels):
    pixels = np.random.default_rng(0).integers(0, 256, (150, 14, channels), np.uint8)
    assert np.array_equal(Image.open(io.BytesIO(png.encode_pixels(pixels))), pixels)


@pytest.mark.parametrize("height", [1, 2, 129, 700])
def test_the_halves_of_a_page_join_in_one_stream_that_zlib_accepts(height):
    pixels = np.random.default_rng(0).integers(0, 256, (height, 40, 4), np.uint8)
    stream = png.encode_pixels(pixels).partition(b"IDAT")[2][:-16]
    assert len(zlib.decompress(stream)) == height * 161  # it verifies the checksum, which Pillow skips


def test_a_page_is_painted_while_the_helper_is_busy():
    scene, release = shapes(), threading.Event()
    expected = encode([scene], "png")
    halves._helper().submit(release.wait)
    try:
        assert encode([scene], "png") == expected
    finally:
        release.set()


@pytest.mark.parametrize(
    "matrix", [(1, 0, 0, 1, 20, 60), (3, 0, 0, 0.5, 5.3, 90), (0.004, 0, 0, 2, 50.1, 30)]
)
def test_kept_art_covers_what_its_shapes_would(matrix):
    parts = (Rect(0, 0, 60, 20, fill=BLACK), Circle(30, 45, 12, fill="#00000080"))
    marks = tuple(Path(outline(part), fill=part.fill) for part in parts)
    kept, loose = Group(Art(marks), matrix), Group(marks, matrix)
    assert coverage(kept).any()
    assert np.abs(coverage(kept) - coverage(loose)).max() < 0.1
    assert box_of(kept) == pytest.approx(box_of(loose), abs=0.01)


def test_compression_does_not_depend_on_where_memory_lies():
    rows = memoryview(b"".join(b"\0" + row.tobytes() for row in png.rasterise(typefaces())[52:55]))
    size, spacers, results = sys.getsizeof(isal_zlib.compressobj()), [], set()
    for _ in range(20_000):
        results.add(png._deflate(iter([rows])))
        spacers.append(np.empty(size, np.uint8))  # never touched; it takes the compressor's last address
    assert len(results) == 1


@pytest.mark.parametrize(
    "first",
    [
        Rect(0, 0, 60, 41, fill=Gradient("#102030", "#f0e0d0")),
        Rect(-5, 10, 70, 20, fill=Gradient("#10203020", "#f0e0d0c0")),
        Rect(0, 0, 60, 40, fill=Gradient("#102030", "#f0e0d0", horizontal=True)),
        Rect(0, 0, 60, 40, (9, 9, 9, 9), fill="#102030"),
        Rect(0, 0, 59, 40, fill="#102030"),
    ],
)
def test_a_backdrop_looks_as_its_marks_would(first):
    marks = [first, Rect(20, 5, 10, 30, fill="#ff000080")]
    behind, in_front = Scene(60, 40, "#00ff00", tuple(marks)), Scene(60, 40, "#00ff00", marks=marks)
    assert np.abs(png.rasterise(behind).astype(int) - png.rasterise(in_front)).max() <= 1


def test_a_finished_picture_leaves_none_of_its_words_in_memory():
    words = " ".join(["Kept", "for", "one", "picture"])
    before = sys.getrefcount(words)
    encode([Scene(400, 90, "#ffffff", marks=[Text((words,), 9, 50, Font("Inter"), 20, BLACK)])], "png")
    halves._helper().submit(int).result()  # a cancelled half stays queued until the helper wakes
    assert sys.getrefcount(words) == before


def test_kept_backdrops_are_bounded_and_never_mixed_up(monkeypatch):
    monkeypatch.setattr(png, "_KEPT_BACKDROPS", 3)
    monkeypatch.setattr(png, "_backdrops", OrderedDict())
    for shade in range(20):
        backdrop = (Rect(0, 0, 20, 40, fill=f"#{shade:02x}0000"),)
        for ground, marks in (
            ("#ffffff", [Rect(0, 0, 40, 40, fill=BLACK)]),
            ("#ffffff", []),
            ("#00ff00", []),
        ):
            pixels = png.rasterise(Scene(40, 40, ground, backdrop, marks))
            assert marks or (pixels[0, 0, 0], f"#{bytes(pixels[0, 39, :3]).hex()}") == (shade, ground)
    assert len(png._backdrops) == 3


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "pptx"])
def test_sixteen_threads_give_the_same_bytes_as_one(format):
    pages = [shapes(), replace(typefaces(), height=300)]
    serial = [encode([scene], format) for scene in pages]
    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(lambda scene: encode([scene], format), pages * 8)) == serial * 8

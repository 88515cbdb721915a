import pytest
from PIL import Image, ImageDraw

from showtable.tools.errors import InputError
from showtable.tools.vector.design.logo import logo_marks, read_logo
from showtable.tools.vector.export.png import rasterise
from showtable.tools.vector.scene import Box, Scene
from showtable.tools.vector.scene.colors import contrast

NAVY, WHITE = "#0b1f4b", "#ffffff"


def disc(folder, color, ground=(0, 0, 0, 0)):
    image = Image.new("RGBA", (300, 300), ground)
    ImageDraw.Draw(image).ellipse((100, 100, 200, 200), fill=color)
    image.save(folder / "logo.png")
    return read_logo(folder / "logo.png")


@pytest.mark.parametrize(
    ("color", "ground", "plated"), [(NAVY, NAVY, True), (WHITE, WHITE, True), (NAVY, WHITE, False)]
)
def test_a_logo_gets_a_plate_only_where_it_would_be_lost(color, ground, plated, tmp_path):
    marks = logo_marks(disc(tmp_path, color), Box(0, 0, 200, 100), ground)
    assert len(marks) == 1 + plated
    pixels, box = rasterise(Scene(200, 100, ground, marks=marks)), marks[-1].box
    middle, corner = (
        "#" + pixels[int(y), int(x), :3].tobytes().hex()
        for x, y in ((box.cx, box.cy), (box.x + 2, box.y + 2))
    )
    assert middle == color and contrast(middle, corner) > 3


def test_a_logo_with_a_ground_of_its_own_gets_no_plate(tmp_path):
    assert len(logo_marks(disc(tmp_path, NAVY, WHITE), Box(0, 0, 200, 100), WHITE)) == 1


@pytest.mark.parametrize(
    ("size", "color", "cause"),
    [((9000, 1), NAVY, "9000 x 1"), ((1, 9000), NAVY, "thin"), ((9, 9), 0, "transparent")],
)
def test_a_logo_that_cannot_be_seen_is_refused(size, color, cause, tmp_path):
    Image.new("RGBA", size, color).save(tmp_path / "logo.png")
    with pytest.raises(InputError, match=cause):
        read_logo(tmp_path / "logo.png")

import math
from dataclasses import replace

import numpy as np
import pytest

from showtable.tools.vector.export import drawings, png
from showtable.tools.vector.scene import Circle, Group, Path, Rect, Scene, Text
from showtable.tools.vector.scene.regions import area
from showtable.tools.vector.scene.transform import box_of, moved, moved_box
from tests.tools.vector.export.scenes import RING, TREE, art, shapes
from tests.tools.vector.export.test_png import BLACK, coverage


@pytest.mark.parametrize(
    ("shape", "clip", "expected"),
    [
        (Path(RING, even_odd=True), None, 40_000 - math.pi * 3600),
        (Path(RING), None, 40_000),
        (Path(RING, even_odd=True), Rect(0, 100, 200, 100), 20_000 - math.pi * 1800),
        (Rect(0, 0, 200, 200), Path(RING, even_odd=True), 40_000 - math.pi * 3600),
        (Rect(0, 0, 50, 50), Circle(150, 150, 10), 0),
    ],
)
def test_an_area_is_what_is_painted(shape, clip, expected):
    assert area(shape, clip) == pytest.approx(expected, rel=2e-4)
    assert coverage(Group((replace(shape, fill=BLACK),), clip=clip)).sum() == pytest.approx(
        expected, rel=0.005
    )


def test_a_group_fades_as_one():
    pair = (Rect(0, 0, 150, 200, fill=BLACK), Rect(50, 0, 150, 200, fill=BLACK))
    assert coverage(Group(pair, opacity=0.5))[9, [9, 100, 190]] == pytest.approx([0.5] * 3, abs=0.01)


def test_stamped_art_looks_as_if_each_were_painted(monkeypatch):
    def forest(tree):
        marks = [Group(tree(), (1, 0, 0, 1, 20 + 18.5 * n, 60 + 9.5 * n)) for n in range(9)]
        return coverage(*marks)

    stamps, paint = [], drawings.paint
    monkeypatch.setattr(drawings, "paint", lambda *given: stamps.append(paint(*given)))
    painted = forest(lambda: (*TREE,))
    assert not stamps
    assert np.abs(forest(lambda: TREE) - painted).max() < 0.05
    assert len(stamps) == 2


def test_a_backdrop_group_is_kept_for_the_next_page_unless_it_moves():
    def page(x):
        return png.rasterise(Scene(99, 99, "#ffffff", (Group(TREE, (1, 0, 0, 1, x, 80)),)))

    first, kept = page(30), set(png._backdrops)
    assert np.array_equal(page(30), first) and set(png._backdrops) == kept
    assert np.array_equal(page(60), np.roll(first, 30, axis=1))


def test_a_mark_s_box_moves_with_it():
    for mark in (*shapes().marks, *art().marks):
        assert box_of(moved(mark, 7, -9, 1.5)) == pytest.approx(moved_box(box_of(mark), 7, -9, 1.5), abs=0.01)


def test_mirrored_art_is_the_picture_flipped():
    scene = replace(art(), marks=[mark for mark in art().marks if not isinstance(mark, Text)])
    mirrored = replace(scene, marks=[moved(mark, scene.width, mirror=True) for mark in scene.marks])
    assert np.abs(png.rasterise(mirrored)[:, ::-1].astype(int) - png.rasterise(scene)).mean() < 0.5


@pytest.mark.parametrize("angle", [-90, 90, 180])
def test_a_turned_text_s_box_is_where_its_ink_is(angle):
    text = replace(shapes().marks[0], lines=("Sales", "by year"), x=100, y=100, angle=angle)
    rows, columns = np.nonzero(coverage(text) > 0.1)
    box = box_of(text)
    ink = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
    assert (box.x, box.y, box.right, box.bottom) == pytest.approx(ink, abs=1.5)

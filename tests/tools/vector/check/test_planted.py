"""The check must find each fault that is planted in a clean scene."""

import pytest

from showtable.tools.vector.check import check
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.layout import lay_out
from showtable.tools.vector.repair import repair
from showtable.tools.vector.scene import Poly, Rect
from tests.tools.vector.drawing import COUNTS, MIX, PAIRS, PARTS, RATES, YEARS, data_marks, draw, texts


def line(scene):
    return next(mark for mark in scene.marks if isinstance(mark, Poly) and mark.vertices)


def change(pick, name, how):
    def plant(scene):
        mark = pick(scene)
        setattr(mark, name, how(getattr(mark, name)))

    return plant


def second(scene):
    return data_marks(scene)[1]


def value(scene):
    return texts(scene, "value")[1]


def onto_its_neighbour(scene):
    first, other = texts(scene, "label")[:2]
    other.x, other.y = first.x + 4, first.y + 3


def cover(scene):
    scene.marks.append(Rect(value(scene).x - 50, value(scene).y - 60, 300, 90, fill="#123456"))


def shift_point(dx, dy):
    return change(
        line, "points", lambda points: [*points[:2], (points[2][0] + dx, points[2][1] + dy), *points[3:]]
    )


PLANTED = {
    "a bar 2% too long": (COUNTS, "bars", change(second, "w", lambda w: w * 1.02), "wrong_size"),
    "a slice too wide": (PARTS, "donut", change(second, "sweep", lambda sweep: sweep + 4), "wrong_size"),
    "a lone ring too full": (RATES, "rings", change(second, "sweep", lambda sweep: sweep + 4), "wrong_size"),
    "a bubble too big": (COUNTS, "bubbles", change(second, "r", lambda r: r * 1.05), "wrong_size"),
    "a dot out of place": (PAIRS, "dumbbell", change(second, "cx", lambda x: x - 9), "wrong_size"),
    "a shade out of order": (MIX, "heat", change(second, "fill", lambda _: "#ffffff"), "wrong_size"),
    "a waffle square lost": (PARTS, "waffle", change(second, "datum", lambda _: None), "wrong_size"),
    "a point too high": (YEARS, "area", shift_point(0, -6), "wrong_size"),
    "a point at the wrong date": (YEARS, "area", shift_point(-90, 0), "wrong_size"),
    "a dropped bar": (COUNTS, "bars", lambda scene: scene.marks.remove(second(scene)), "missing_mark"),
    "a dropped cell": (COUNTS, "bars", lambda scene: scene.marks.remove(value(scene)), "missing_cell"),
    "a changed digit": (COUNTS, "bars", change(value, "lines", lambda _: ("2700",)), "wrong_text"),
    "an added digit": (COUNTS, "bars", change(value, "lines", lambda _: ("21000",)), "wrong_text"),
    "an overlap": (COUNTS, "bars", onto_its_neighbour, "overlap"),
    "a value across its bar's end": (COUNTS, "bars", change(value, "x", lambda x: x - 40), "overlap"),
    "covered text": (COUNTS, "bars", cover, "overlap"),
    "clipped text": (COUNTS, "bars", change(value, "x", lambda _: 1590), "clipped"),
    "tiny text": (COUNTS, "bars", change(value, "size", lambda _: 9), "small_text"),
    "faint text": (COUNTS, "bars", change(value, "color", lambda _: "#1c3a40"), "low_contrast"),
    "a glyph that no font has": (
        COUNTS,
        "bars",
        change(value, "lines", lambda _: ("\U000f1234",)),
        "missing_glyph",
    ),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_planted_fault_is_found(fault):
    table, form, plant, kind = PLANTED[fault]
    document, _, scenes = draw(table, form, theme="hearth")
    assert check(scenes, document) == []
    plant(scenes[0])
    assert kind in {finding.kind for finding in check(scenes, document)}


def test_a_negative_bar_on_the_wrong_side_is_found():
    document, _, scenes = draw("Crop,Change\nBarley,+8%\nOats,-3%", "bars")
    up, down = data_marks(scenes[0])
    down.x = up.x
    assert "wrong_size" in [finding.kind for finding in check(scenes, document)]


def test_two_units_on_one_scale_are_found_and_repaired():
    document = draw("Shop,Sales ($),Margin (%)\nNorth,120,14\nSouth,90,22")[0]
    design = Design(theme="coast", panels=[Panel(form="grouped_columns", columns=[1, 2])])
    findings = check(lay_out(document, design, Brief()), document)
    assert [(finding.kind, finding.panel) for finding in findings] == [("mixed_units", 0)]
    mended = repair(design, findings, document)
    assert check(lay_out(document, mended, Brief()), document) == []


def test_repair_gives_up_on_what_no_design_can_mend():
    document, design, scenes = draw("Sign,Count\n\U000f1234,4\nPlain,2")
    findings = check(scenes, document)
    assert {finding.kind for finding in findings} == {"missing_glyph"}
    assert repair(design, findings, document) is None

"""The check must find each fault that is planted in a clean scene."""

from itertools import product
from random import Random

import pytest

from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.check import check
from showtable.tools.vector.faults import KINDS, plant
from showtable.tools.vector.scene import Poly, Rect
from tests.tools.vector.drawing import (
    COUNTS,
    PAIRS,
    PARTS,
    RATES,
    RATINGS,
    SAMPLES,
    YEARS,
    data_marks,
    drawn,
    texts,
)

MISPLACED = {"misplaced_label", "misplaced_value"}
FOUND_AS = {
    "wrong_length": {"wrong_size"},
    "wrong_digit": {"wrong_text"},
    "missing_mark": {"missing_mark"},
    "missing_label": {"missing_cell"},
    "garbled_text": {"wrong_text", "missing_text"},
    "invented_number": {"invented_number"},
    "swapped_values": MISPLACED,
    "swapped_legend": MISPLACED,
    "swapped_labels": MISPLACED,
    "swapped_marks": MISPLACED | {"off_baseline", "wrong_place"},
    "swapped_colors": {"wrong_key"},
    "off_baseline": {"off_baseline"},
    "moved_point": {"wrong_place"},
    "wrong_tick": {"wrong_tick"},
}


def kinds_in(scene, drawing):
    findings = check([scene], drawing.document, drawing.plan.page.typeset, drawing.sentences())
    return {finding.kind for finding in findings}


def faults_in(drawing, kind, seeds=3):
    planted = (plant(drawing.scenes[0], drawing.document, kind, Random(seed)) for seed in range(seeds))
    return [each for each in planted if each]


@pytest.mark.parametrize("form", FORMS)
def test_every_fault_that_a_form_can_have_is_found(form):
    drawing = drawn(SAMPLES[form], "A small study", form=form)
    assert drawing.findings == []
    planted = [(kind, each) for kind in KINDS for each in faults_in(drawing, kind)]
    missed = [
        each.instruction for kind, each in planted if not FOUND_AS[kind] & kinds_in(each.scene, drawing)
    ]
    assert planted
    assert missed == []


@pytest.mark.parametrize("kind", KINDS)
def test_each_fault_can_be_planted_in_some_form(kind):
    assert any(faults_in(drawn(SAMPLES[form], "A small study", form=form), kind, 1) for form in FORMS)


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
    "a dot out of place": (PAIRS, "dumbbell", change(second, "cx", lambda x: x - 9), "wrong_place"),
    "a shade out of order": (RATINGS, "heat", change(second, "fill", lambda _: "#000000"), "wrong_size"),
    "a waffle square lost": (PARTS, "waffle", change(second, "datum", lambda _: None), "wrong_size"),
    "a point too high": (YEARS, "area", shift_point(0, -6), "wrong_place"),
    "a point at the wrong date": (YEARS, "area", shift_point(-90, 0), "wrong_place"),
    "a dropped bar": (COUNTS, "bars", lambda scene: scene.marks.remove(second(scene)), "missing_mark"),
    "a dropped cell": (COUNTS, "bars", lambda scene: scene.marks.remove(value(scene)), "missing_cell"),
    "a changed digit": (COUNTS, "bars", change(value, "lines", lambda _: ("2700",)), "wrong_text"),
    "an added digit": (COUNTS, "bars", change(value, "lines", lambda _: ("21000",)), "wrong_text"),
    "an overlap": (COUNTS, "bars", onto_its_neighbour, "overlap"),
    "a value across its bar's end": (COUNTS, "bars", change(value, "x", lambda x: x - 40), "overlap"),
    "covered text": (COUNTS, "bars", cover, "overlap"),
    "clipped text": (COUNTS, "bars", change(value, "x", lambda _: 1590), "clipped"),
    "tiny text": (COUNTS, "bars", change(value, "size", lambda _: 9), "small_text"),
    "faint text": (COUNTS, "bars", change(value, "color", lambda _: "#dddddd"), "low_contrast"),
    "a glyph that no font has": (
        COUNTS,
        "bars",
        change(value, "lines", lambda _: ("\U000f1234",)),
        "missing_glyph",
    ),
}


@pytest.mark.parametrize("fault", PLANTED)
def test_a_slight_fault_is_found(fault):
    table, form, spoil, kind = PLANTED[fault]
    drawing = drawn(table, form=form, theme="plain")
    assert drawing.findings == []
    spoil(drawing.scenes[0])
    assert kind in kinds_in(drawing.scenes[0], drawing)


def test_a_negative_bar_on_the_wrong_side_is_found():
    drawing = drawn("Crop,Change\nBarley,+8%\nOats,-3%", form="bars")
    up, down = data_marks(drawing.scenes[0])
    down.x = up.x
    assert "off_baseline" in kinds_in(drawing.scenes[0], drawing)


def test_a_loss_is_put_down_to_its_panel():
    drawing = drawn(f"{COUNTS}\n\n{RATES}", form="bars")
    scene = drawing.scenes[0]
    scene.marks.remove(data_marks(scene)[-1])
    assert [(finding.kind, finding.panel) for finding in drawing.findings] == [("missing_mark", 1)]


@pytest.mark.parametrize("form", ["bars", "table"])
def test_values_swapped_between_the_columns_of_a_page_are_found(form):
    rows = "".join(f"\nStall {a}{b},{900 - 7 * n}" for n, (a, b) in enumerate(product("ABCD", "abcdefghij")))
    drawing = drawn(f"Stall,Takings{rows}", form=form, size="1600x900")
    (scene,) = drawing.scenes
    left, right = (text for text in texts(scene, "value") if text.y == texts(scene, "value")[0].y)
    left.x, right.x = right.x, left.x
    assert "misplaced_value" in kinds_in(scene, drawing)

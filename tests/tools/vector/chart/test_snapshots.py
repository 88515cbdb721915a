"""Each form's marks, rounded. After a change that is meant, run with UPDATE_SNAPSHOTS=1 and read the diff."""

import os
from pathlib import Path

import pytest

from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.scene import Text
from showtable.tools.vector.scene.transform import box_of
from tests.tools.vector.drawing import SAMPLES, drawn


def described(mark):
    box = " ".join(f"{edge:.0f}" for edge in box_of(mark))
    what = f"{mark.color} {'|'.join(mark.lines)}" if isinstance(mark, Text) else mark.fill or mark.stroke
    return f"{type(mark).__name__} {box} {what}\n"


@pytest.mark.parametrize("form", FORMS)
def test_a_form_keeps_its_marks(form):
    drawing = drawn(SAMPLES[form], form=form, theme="plain", headline="A headline", subtitle="A subtitle")
    # A map's regions without data would make its file long.
    marks = [mark for mark in drawing.scenes[0].marks if type(mark).__name__ != "Group"][:130]
    file, text = Path(__file__).with_name("snapshots") / f"{form}.txt", "".join(map(described, marks))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        file.write_text(text, "utf-8")
    assert text == file.read_text("utf-8")

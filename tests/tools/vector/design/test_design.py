import json

import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.design import Design
from showtable.tools.vector.design.flags import patch_from
from showtable.tools.vector.design.upgrade import SUCCESSORS
from showtable.tools.vector.design.wishes import patch_from_words
from tests.tools.vector.drawing import FACTS, MIX, PAIRS, PARTS, RATES, data_marks, drawn, words

VERSION_1 = {
    "version": 1, "theme": "hearth", "composition": "sidebar", "story": "leader", "headline": None,
    "panels": [{"table": 0, "form": "donut", "columns": [1], "groups": [], "transpose": False, "sort": True}],
    "motif": "emoji:🏠", "icons": [{"label": "Rent", "icon": "lucide:house"}], "compact": False,
}  # fmt: skip


def version_1(**panel):
    return Design.model_validate_json(json.dumps(VERSION_1 | {"panels": [VERSION_1["panels"][0] | panel]}))


def test_a_design_of_version_1_draws_this_months_numbers():
    drawing = drawn("Expense,Share\nRent,25%\nFood,60%\nFuel,15%", "Household spending", design=version_1())
    assert [mark.sweep for mark in data_marks(drawing.scenes[0])] == pytest.approx([216, 90, 54])
    assert (drawing.design.version, drawing.design.theme, drawing.design.panels[0].columns) == (
        2,
        "hearth",
        ["Share"],
    )


@pytest.mark.parametrize("form", SUCCESSORS)
def test_a_retired_form_becomes_its_successor(form):
    table = {"silhouette": PARTS, "donuts": MIX, "medallions": FACTS, "orbit": FACTS}.get(form, RATES)
    drawing = drawn(
        table, design=version_1(form=form, columns=[1, 2, 3] if table == MIX else [1], sort=False)
    )
    assert drawing.design.panels[0].form == SUCCESSORS[form] and drawing.findings == []
    assert len(words(drawing.scenes, "value")) == len(drawing.points)


def test_vessels_of_several_series_become_grouped_columns():
    drawing = drawn(PAIRS, design=version_1(form="vessels", columns=[1, 2], sort=False))
    assert drawing.design.panels[0].form == "grouped_columns"


def test_a_panel_of_version_1_that_no_longer_fits_gives_way_and_says_so():
    drawing = drawn(
        "Player,Shirt number,Goals\nAsh,47,19\nElm,9,27", design=version_1(form="multiples", columns=[1, 2])
    )
    assert {point.value for point in drawing.points if point.mark != "text"} == {19, 27}
    assert {"47", "9"} <= set(words(drawing.scenes)) and "Shirt number" in drawing.notes[-1]


def test_a_later_version_is_refused():
    with pytest.raises(ValueError, match="version"):
        Design.model_validate({"version": 3})


def test_a_patch_stays_a_patch_when_saved():
    patch = Design.model_validate_json(patch_from(decimals=1).model_dump_json())
    assert patch.model_dump() == {"version": 2, "decimals": 1}
    assert Design(theme="neon", kit=None).patched(patch).model_dump() == patch.model_dump() | {
        "theme": "neon",
        "kit": None,
    }


def test_patches_merge_entries_by_what_they_name():
    merged = patch_from(color=["Oak=red", "Ash=blue"], top=3).patched(
        patch_from(color="oak=teal", where="a>=2")
    )
    assert [entry.color for entry in merged.colors] == ["teal", "blue"]
    assert (merged.shape.top, merged.shape.where[0].test) == (3, ">=")
    assert merged.patched(Design(colors=[])).colors == []


def test_a_form_alone_changes_the_panels_of_a_saved_design():
    assert drawn(PARTS, design=drawn(PARTS).design, form="bars").design.panels[0].form == "bars"


@pytest.mark.parametrize(
    "flags",
    [
        {"note": "Oak"},
        {"line": "high"},
        {"shade": "2001"},
        {"as_": "N=colour"},
        {"where": "x"},
        {"decimals": -1},
        {"sum": "a", "count": True},
        {"headline": "x" * 401},
    ],
)
def test_a_malformed_flag_is_refused_by_name(flags):
    with pytest.raises(InputError, match=f"{next(iter(flags)).rstrip('_')}|role"):
        patch_from(**flags)


@pytest.mark.parametrize(
    ("wish", "expected"),
    [
        ("columns, in the neon theme", {"theme": "neon", "panels": [{"form": "columns"}]}),
        ("bars instead of columns", {"panels": [{"form": "bars"}]}),
        ("a pie chart", {"panels": [{"form": "donut"}]}),
        ("dark and formal", {"theme": "vault"}),
        ('title: "Bars, in plain words"', {"headline": "Bars, in plain words"}),
    ],
)
def test_plain_words_become_a_patch(wish, expected):
    assert patch_from_words(wish) == (Design.model_validate(expected), [])

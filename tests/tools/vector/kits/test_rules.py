"""Marks are measured here on the finished picture, apart from the kit's own check."""

from pathlib import Path

import numpy as np
import pytest

from showtable.tools.errors import InputError
from showtable.tools.vector.export import encode
from showtable.tools.vector.export.png import rasterise
from tests.tools.vector.drawing import COUNTS, PAIRS, PARTS, RATES, drawn, words

TOWERS = (Path(__file__).parent / "towers.svg").read_text()
INKS = ("#ff0000", "#00a000", "#0000ff", "#ff00ff")
SHAPE = '<path id="{}" d="M0 0H200L150 300H50z" fill="currentColor"/>'
STRIPES = '<path d="M0 75H1600" stroke="#fff" stroke-width="99" stroke-linecap="butt" stroke-dasharray="12"/>'
PEAKS = "Year,Walkers\n2018,120\n2019,480\n2020,200\n2021,610\n2022,340\n2023,900"


def kit(rule, parts, more=""):
    return f"""<svg xmlns="http://www.w3.org/2000/svg" data-kit="1" data-rule="{rule}" {more}
      data-encodes="Size" data-palette="{" ".join(INKS)}"><defs>{parts}</defs>
      <g data-page="wide"><rect width="1600" height="900" fill="#fff"/>
      <rect data-box="marks" x="60" y="240" width="1000" height="580"/>
      {'<rect data-box="labels" x="1200" y="240" width="340" height="580"/>' * (rule in ("divide", "slice"))}
      <rect data-box="title" x="60" y="30" width="1400" height="190"/>
      <rect data-box="foot" x="60" y="840" width="1400" height="50"/></g></svg>"""


def inked(table, svg):
    drawing = drawn(table, "Trial", kit=svg, headline="Trial")
    assert not drawing.findings
    pixels = rasterise(drawing.scenes[0])[:, :, :3].astype(int)
    return [np.abs(pixels - tuple(bytes.fromhex(ink[1:]))).sum(axis=2) < 190 for ink in INKS]


@pytest.mark.parametrize("direction", ["right", "up"])
@pytest.mark.parametrize("tile", ["", 'data-tile=""'])
@pytest.mark.parametrize("short", ["squash", "cut", "shrink"])
def test_length_includes_the_ends_down_to_one_in_fifty(direction, tile, short):
    turn = f'transform="rotate({-90 if direction == "up" else 0})" fill="currentColor"'
    parts = (
        f'<rect id="foot" width="60" height="100" {turn}/>'
        f'<rect id="shaft" x="60" width="50" height="100" {turn} {tile}/>'
        f'<path id="tip" d="M110 0L210 30V70L110 100z" {turn}/>'
    )
    masks = inked(
        "Name,Count\nAsh,500\nElm,210\nFir,60\nOak,10",
        kit("stretch", parts, f'data-direction="{direction}" data-short="{short}"'),
    )
    lengths = np.array([mask.any(axis=int(direction == "up")).sum() for mask in masks])
    assert lengths == pytest.approx(np.array([500, 210, 60, 10]) * lengths[0] / 500, abs=2)
    widths = [mask.any(axis=int(direction != "up")).sum() for mask in masks]
    assert (widths[3] < widths[0] * 0.3) == (short == "shrink")


@pytest.mark.parametrize(
    ("svg", "table", "values"),
    [
        (kit("repeat", SHAPE.format("unit")), COUNTS, (4800, 2100, 900)),
        (kit("scale", SHAPE.format("glyph")), COUNTS, (4800, 2100, 900)),
        (kit("divide", SHAPE.format("body")), RATES, (58, 47, 41)),
        (kit("slice", '<circle id="disc" r="90" fill="currentColor"/>'), PARTS, (38, 27, 21, 14)),
    ],
    ids=["repeat", "scale", "percentages", "slice"],
)
def test_ink_is_in_proportion_to_the_values(svg, table, values):
    areas = np.array([mask.sum() for mask in inked(table, svg)[: len(values)]])
    assert areas / areas[0] == pytest.approx(np.array(values) / values[0], rel=0.02)


@pytest.mark.parametrize("direction", ["right", "up"])
def test_layers_have_their_share_of_a_tapering_body_with_a_hole(direction):
    body = '<path id="body" fill-rule="evenodd" d="M0 0H300L200 300H100zM120 40h60v90h-60z"/>'
    drawing = drawn(PARTS, kit=kit("divide", body, f'data-direction="{direction}"'), headline="Trial")
    drawing.scenes[0].marks = [mark for mark in drawing.scenes[0].marks if getattr(mark, "datum", None)]
    pixels = rasterise(drawing.scenes[0])[:, :, :3].astype(int)
    areas = np.array(
        [(np.abs(pixels - tuple(bytes.fromhex(ink[1:]))).sum(axis=2) < 190).sum() for ink in INKS]
    )
    assert 100 * areas / areas.sum() == pytest.approx([38, 27, 21, 14], abs=0.4)


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        ('<path id="tip"', '<path id="tip" data-span="-100 -70"', "wrong_size"),
        ('data-tile=""', 'data-tile="" data-span="-70 130"', "wrong_size"),
        ("</g>\n</svg>", '<rect y="480" width="1600" height="110" fill="#000"/></g></svg>', "hidden"),
        ("</g>\n</svg>", f"{STRIPES}</g></svg>", "low_contrast"),
    ],
    ids=["too long", "dropped", "covered", "busy ground"],
)  # fmt: skip
def test_bad_art_is_a_finding(old, new, kind):
    assert not drawn(COUNTS, "Shoppers", kit=TOWERS).findings
    faulty = TOWERS.replace(old, new)
    kinds = {f.kind for f in drawn(COUNTS, "Shoppers", kit=faulty).findings if f.auditor == "pixels"}
    assert kind in kinds


def test_a_mark_in_the_colour_of_its_ground_is_a_finding():
    drawing = drawn(COUNTS, kit=kit("scale", SHAPE.format("glyph")), color={"Hillside": "white"})
    assert [finding.kind for finding in drawing.findings] == ["hidden"]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("pencils", COUNTS),
        ("forest", COUNTS),
        ("balloons", COUNTS),
        ("coffee", PARTS),
        ("pizza", PARTS),
        ("ridge", PEAKS),
    ],
)
def test_notes_and_the_source_are_printed_in_every_format_and_at_a_larger_size(name, table):
    row = table.split("\n")[2].split(",")[0]
    drawing = drawn(
        table,
        "Trial",
        kit=name,
        size="slide",
        highlight=row,
        note={row: "Up on last year"},
        source="Town hall",
    )
    printed = " ".join(words(drawing.scenes))
    assert "Up on last year" in printed and "Town hall" in printed
    assert not drawing.findings and drawing.scenes[0].width == 1920
    assert all(point.mark != "text" for point in drawing.points)
    assert (
        encode(drawing.scenes, "svg")[0].count(b"<path") > 10
        and encode(drawing.scenes, "pptx")[0][:2] == b"PK"
    )


@pytest.mark.parametrize("series", ["Men", "Women"])
def test_a_highlighted_series_differs_from_the_other_when_the_pair_holds_the_accent(series):
    shaft = '<rect id="shaft" width="50" height="100" fill="currentColor"/>'
    svg = kit("stretch", shaft, 'data-series="2" data-accent="#ff0000" data-pair="#0000ff #f01000"')
    drawing = drawn("Town,Men,Women\nAsh,50,40\nElm,20,30", "Trial", kit=svg, highlight=series)
    pixels = rasterise(drawing.scenes[0])[:, :, :3]
    assert all((pixels == ink).all(axis=2).sum() > 10_000 for ink in ((255, 0, 0), (0, 0, 255)))


def test_two_series_have_a_key_and_a_line_stands_on_their_scale():
    drawing = drawn(PAIRS, "Trial", kit="pencils", line={40: "Aim"})
    assert {"2005", "2025", "Aim"} <= {*words(drawing.scenes)} and not drawing.findings


@pytest.mark.parametrize(
    ("table", "flags", "reason"),
    [
        ("Shop,Profit\nAsh,5\nElm,-2", {"kit": "pencils"}, "negative"),
        (PAIRS, {"kit": "coffee"}, "1 series"),
        (COUNTS, {"kit": "ridge"}, "shows dates"),
        (PARTS, {"kit": "pizza", "line": {30: "Aim"}}, "no axis"),
        (COUNTS, {"kit": TOWERS, "size": "story"}, "1600x900"),
        (COUNTS, {"kit": "pencils", "theme": "plain"}, "a theme"),
        (COUNTS, {"kit": "pencils", "form": "bars"}, "a form"),
        (COUNTS, {"kit": "../pencils"}, "no kit named"),
        (
            "Name,Count\n" + "".join(f"{c}{'very long ' * 19},{ord(c)}\n" for c in "ABCDEFGH"),
            {"kit": "forest"},
            "too long",
        ),
    ],
)
def test_a_kit_that_was_asked_for_is_refused_with_the_reason(table, flags, reason):
    with pytest.raises(InputError, match=reason):
        drawn(table, "Trial", **flags)


def test_a_refusal_gives_the_rows_that_all_the_layouts_take():
    table = "Name,Count\n" + "\n".join(f"Shop {chr(65 + n)},{90 - n}" for n in range(16))
    with pytest.raises(InputError, match="takes 2 to 14 rows, and the table has 16"):
        drawn(table, "Trial", kit="pencils")

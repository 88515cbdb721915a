"""Planted faults and `showtable check`, through the real renderer and OCR."""

import io
import json
import struct
import zlib
from pathlib import Path
from random import Random

import pytest
from PIL import Image, ImageDraw, ImageFont

from showtable.bench.planted import PLANTERS, measure_auditor, scenes_for
from showtable.cli import main
from showtable.tools.audit.ocr import Page, read_text
from showtable.tools.audit.picture import audit_picture
from showtable.tools.tables.read import read_table
from showtable.tools.vector.check import check as check_geometry
from showtable.tools.vector.export import encode
from showtable.tools.vector.faults import KINDS, plant
from tests.tools.vector.drawing import drawn

TOPIC = "Harbour traffic"
TABLE = """| Port | Ferries | Tankers |
|-|-|-|
| Bergen | 412 | 175 |
| Stavanger | 287 | 306 |
| Trondheim | 163 | 128 |
| Narvik | 59 | 94 |
"""


@pytest.fixture(scope="module")
def scene():
    return scenes_for(read_table(TABLE), TOPIC)[0]


@pytest.fixture
def check(tmp_path, capsys):
    def run(picture, *arguments):
        (tmp_path / "t.md").write_text(TABLE)
        (tmp_path / "x.png").write_bytes(picture)
        paths = "--table", tmp_path / "t.md", "--image", tmp_path / "x.png"
        status = main(["check", "--topic", TOPIC, *map(str, (*paths, *arguments))])
        return status, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    "kind", [kind for kind in KINDS if kind not in ("wrong_length", "wrong_tick", "moved_point")]
)
def test_planting_changes_a_copy_repeatably(kind):
    # Names too long to stand on their bars get a key, which one of the faults needs.
    names = "Ferries that called at the port in the year | Tankers that called at the port at any time"
    document = read_table(TABLE.replace("Ferries | Tankers", names))
    scene = drawn(document, TOPIC, form="grouped_columns").scenes[0]
    before = list(scene.marks)
    fault = plant(scene, document, kind, Random(3))
    assert fault == plant(scene, document, kind, Random(3))
    assert scene.marks == before != fault.scene.marks
    assert fault.instruction


def test_a_wrong_length_is_seen_by_geometry_and_not_by_ocr():
    document = read_table(
        "| Port | Ships |\n|-|-|\n" + "".join(f"| Pier {c} | {ord(c)} |\n" for c in "abcdefghijk")
    )
    (scene,) = scenes_for(document, "")
    fault = plant(scene, document, "wrong_length", Random(0))
    assert check_geometry([fault.scene], document)
    assert audit_picture(encode([fault.scene], "png"), document) == []


def test_a_clean_picture_passes(check, scene):
    status, out, err = check(encode([scene], "png")[0])
    assert (status, out) == (0, "")
    assert "8 of 8 data points" in err


@pytest.mark.parametrize("kind", [kind for kind in PLANTERS if kind != "wrong_unit"])
def test_a_planted_fault_is_found_and_boxed(kind, check, scene, tmp_path):
    (picture,) = encode([PLANTERS[kind](scene, read_table(TABLE), Random(3)).scene], "png")
    status, out, _ = check(picture, "--json", "--out", tmp_path / "boxed.png")
    report = json.loads(out)
    assert (status, report["status"]) == (3, "flawed")
    left, _, _, bottom = next(finding["box"] for finding in report["findings"] if finding["box"])
    assert Image.open(tmp_path / "boxed.png").getpixel((left - 2, bottom)) == (0xE0, 0x18, 0x2D)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("noscale", "reads $4.6; it should be $4.6M"),
        ("currency", "reads €4.6M"),
        ("pct_for_dollar", "reads 4.6%"),
        ("headline_swap", '$4.6M belongs to "North", but is said of "West"'),
        ("headline_100", "100% is not in the table"),
    ],
)
def test_the_right_digits_do_not_excuse_a_false_picture(name, message):
    folder = Path(__file__).with_name("painted")
    findings = audit_picture([folder / f"painted_{name}.png"], read_table(folder / "painted_sales.csv"))
    assert message in findings[0].message


def test_a_planted_currency_is_found():
    document = read_table("Port,Fees\nBergen,$412\nNarvik,$287\nAlta,$163")
    fault = PLANTERS["wrong_unit"](scenes_for(document, TOPIC)[0], document, Random(3))
    [finding] = audit_picture(encode([fault.scene], "png"), document, TOPIC)
    assert "€" in finding.message


def test_text_is_read_on_transparency_and_when_turned():
    image, font = Image.new("RGBA", (600, 400)), ImageFont.load_default(30)
    ImageDraw.Draw(image).text((150, 200), "Cargo 1,250", "black", font)
    image = image.rotate(90, expand=True)
    ImageDraw.Draw(image).text((20, 40), "Bergen 41%", "black", font)
    assert [word.text for word in read_text(image)] == ["Bergen 41%", "Cargo 1,250"]


def png_claiming(width, height):
    Image.new("L", (1, 1)).save(file := io.BytesIO(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + file.getvalue()[24:29]
    return file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header)) + file.getvalue()[33:]


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (b"<svg/>", "is not a picture"),
        (png_claiming(500, 500), "cannot be read"),
        (png_claiming(8000, 8000), "40 megapixels"),
        (png_claiming(50000, 50000), "40 megapixels"),
    ],
    ids=["other format", "cut short", "large", "huge"],
)
def test_a_bad_picture_gets_one_line(picture, cause, check):
    status, _, err = check(picture)
    assert (status, err.count("\n")) == (2, 1)
    assert cause in err


@pytest.mark.slow
def test_the_auditor_catches_planted_faults_on_real_tables(dev_tables, tmp_path):
    (tables := tmp_path / "t.jsonl").write_text("".join(json.dumps(item) + "\n" for item in dev_tables[:30]))
    counts = measure_auditor(tables, tmp_path)
    clean = counts.pop("clean")["sharp"]
    assert clean["accused"] <= 3 and clean["pictures"] >= 27
    assert sum(kind["sharp"]["accused"] for kind in counts.values()) >= clean["pictures"] - 4


@pytest.mark.parametrize("zoom", [1, 4])
def test_figures_are_found_without_the_detector(zoom):
    image = Image.new("RGB", (1600, 700), "#fdeedd")
    draw = ImageDraw.Draw(image)
    draw.ellipse((40, 40, 130, 130), "#88aadd")
    draw.text((145, 35), "44%", "black", ImageFont.load_default(64), stroke_width=2)
    draw.rectangle((400, 200, 880, 260), "#223366")
    draw.text((500, 220), "0", "white", ImageFont.load_default(18))
    draw.text((700, 60), "7", "black", ImageFont.load_default(18))
    page = Page(image.resize((1600 * zoom, 700 * zoom), Image.Resampling.BICUBIC))
    figures = {word.text: word for word in page.read_figures([])}
    assert figures.keys() >= {"44%", "0", "7"}
    assert "7" not in [word.text for word in page.read_figures([figures["7"]])]


@pytest.mark.parametrize(("printed", "found"), [("0", []), ("", ["missing_value"]), ("8", ["wrong_number"])])
def test_a_lone_zero_is_read_but_never_imagined(printed, found):
    image, font = Image.new("RGB", (1600, 900), "white"), ImageFont.load_default(18)
    for row, cells in enumerate(
        [("Bergen", "412"), ("Narvik", printed), ("Trondheim", "163"), ("Alta", "59")]
    ):
        for column, text in enumerate(cells):
            ImageDraw.Draw(image).text((100 + 500 * column, 200 + 90 * row), text, "black", font)
    document = read_table("Port,Ferries\nBergen,412\nNarvik,0\nTrondheim,163\nAlta,59")
    assert [finding.kind for finding in audit_picture([image], document)] == found


def test_the_ticks_of_a_dial_are_not_ones():
    image = Image.new("RGB", (6400, 2800), "white")  # shrunk below, for smooth edges
    draw = ImageDraw.Draw(image)
    for tick in range(32):
        draw.line((400 + 160 * tick, 400, 384 + 161 * tick, 448), "#555", 7)
    draw.text((1200, 1200), "1", "black", ImageFont.load_default(96))
    assert [round(word.box[1], -2) for word in Page(image.reduce(4)).read_figures([])] == [300]

"""Each document format, as another program draws it, against our PNG."""

import io
import re
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from pptx import Presentation

from showtable.tools.vector.export import encode
from showtable.tools.vector.scene import Font, Rect, Scene, Text
from showtable.tools.vector.text.measure import line_boxes
from tests.tools.vector.drawing import COUNTS, SAMPLES, data_marks, drawn
from tests.tools.vector.export import viewers
from tests.tools.vector.export.scenes import art, shapes, typefaces
from tests.tools.vector.export.test_slides import NATIVE, charts_in, plain, sheet_of, slide_of

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not all(map(shutil.which, ["chromium", "soffice", "pdftoppm"])),
        reason="needs Chromium, LibreOffice and Poppler",
    ),
]
TOLERANCE = {"svg": 10, "pdf": 16, "pptx": 26}


def views(scenes, format, folder):
    files = encode(scenes, format)
    if format == "svg":
        return [viewers.chromium(file, scene, folder) for file, scene in zip(files, scenes, strict=True)]
    (pdf,) = files
    if format == "pptx":
        pdf = viewers.libreoffice(pdf, folder, viewers.embedded_fonts(pdf))
    return [viewers.poppler(pdf, page + 1) for page in range(len(scenes))]


def changed(scene, chosen, **changes):
    target = next(filter(chosen, scene.marks))
    return replace(
        scene, marks=[replace(mark, **changes) if mark is target else mark for mark in scene.marks]
    )


@pytest.mark.parametrize("format", TOLERANCE)
def test_it_matches_the_png_and_no_other_picture(format, tmp_path):
    scenes = [shapes(), typefaces(), art()]
    seen = views(scenes, format, tmp_path)
    assert max(map(viewers.mismatch, scenes, seen)) <= TOLERANCE[format]
    shorter_bar = changed(scenes[0], lambda mark: isinstance(mark, Rect) and mark.w == 470, w=455)
    other_value = changed(
        scenes[0], lambda mark: getattr(mark, "lines", ()) == ("999.0",), lines=("1,999.0",)
    )
    for wrong in (shorter_bar, other_value):
        assert viewers.mismatch(wrong, seen[0]) > TOLERANCE[format]


@pytest.mark.parametrize("format", TOLERANCE)
def test_the_examples_match_their_png(format, tmp_path):
    tables = sorted((Path(__file__).parents[4] / "examples").glob("*.md"))
    # LibreOffice rounds the space between letters, so the end of a long headline drifts by a pixel or two.
    scenes = [drawn(path, size="slide", theme="coast", headline=path.stem).scenes[0] for path in tables]
    seen = views(scenes, format, tmp_path)
    assert max(map(viewers.mismatch, scenes, seen)) <= 1.5 * TOLERANCE[format]
    assert min(map(viewers.mismatch, scenes[1:], seen)) > 3 * TOLERANCE[format]


def test_pdf_text_can_be_selected_and_each_page_is_described():
    scenes = [shapes(), typefaces()]
    (pdf,) = encode(scenes, "pdf")
    found = viewers.run("pdftotext", "-", "-", input=pdf).decode()
    lines = [line for mark in scenes[0].marks if isinstance(mark, Text) for line in mark.lines]
    assert [
        line for line in [*lines, "Выручка за 2024 год", "中国各省经济增长", "भारत"] if line not in found
    ] == []
    structure = viewers.run("pdfinfo", "-struct", "-", input=pdf).decode()
    assert "Figure" in structure
    assert all(scene.alt_text.encode() in pdf for scene in scenes)


def test_letters_with_raised_dots_and_marks_are_copied_from_a_pdf_once():
    lines = ["عدد المشاريع", "النقل العام", "پاکستان کی معیشت", "שלום עולם", "ភ្នំពេញ"]
    marks = [Text((line,), 90, 90 + 90 * n, Font("Inter"), 30, "#000000") for n, line in enumerate(lines)]
    (pdf,) = encode([Scene(1600, 900, "#ffffff", marks=marks)], "pdf")
    found = re.sub("[\u202a-\u202e]", "", viewers.run("pdftotext", "-", "-", input=pdf).decode())
    assert found.split() == " ".join(lines).split()


def test_without_our_fonts_slide_text_shrinks_only_where_it_would_collide(tmp_path):
    labels = ["Barlow is narrow", "1,111", "Will it fit", "2,000"]
    tight = Text((labels[0],), 50, 100, Font("Barlow Condensed", 700), 40, "#000000")
    wall = Rect(line_boxes(tight)[0].right + 30, 50, 100, 80, fill="#000000")
    free = [
        Text((words,), 50, 200 + 90 * n, Font("Outfit"), 40, "#000000") for n, words in enumerate(labels[1:])
    ]
    pdf = viewers.libreoffice(
        encode([Scene(1600, 900, "#ffffff", marks=[tight, wall, *free])], "pptx")[0], tmp_path
    )
    assert b"Barlow" not in viewers.run("pdffonts", "-", input=pdf)
    report = viewers.run("pdftotext", "-bbox-layout", "-", "-", input=pdf).decode()
    found = re.findall(r'<line [^>]*yMin="(.+?)" xMax="(.+?)" yMax="(.+?)"', report)
    lines = [[float(points) / 0.6 for points in line] for line in found]
    assert len(lines) == len(labels)
    assert lines[0][1] < wall.x
    assert len({round(bottom - top) for top, _, bottom in lines[1:]}) == 1


def test_native_charts_print_each_figure_that_the_picture_does(tmp_path):
    scenes = [plain(SAMPLES[form], form).scenes[0] for form in (*NATIVE, "table")]
    pdf = viewers.libreoffice(encode(scenes, "pptx")[0], tmp_path)
    pages = viewers.run("pdftotext", "-raw", "-", "-", input=pdf).decode().split("\f")
    for scene, page in zip(scenes, pages[:-1], strict=True):
        figures = [mark.lines[0] for mark in scene.marks if getattr(mark, "role", "") == "value"]
        assert [figure for figure in figures if figure not in page] == []


@pytest.mark.skipif(not shutil.which("localc"), reason="needs LibreOffice Calc")
@pytest.mark.parametrize(
    ("form", "table"),
    [
        ("waterfall", SAMPLES["waterfall"]),
        ("waterfall", "Line,Amount\nRevenue,90\nGoods,30\nWages,25\nRent,10\nProfit,25"),
        ("rating_bars", SAMPLES["rating_bars"]),
    ],
)
def test_a_spreadsheet_works_the_formulas_out_to_what_is_drawn(form, table, tmp_path):
    (chart,) = charts_in(slide_of(plain(table, form).scenes))
    sheet_of(chart).parent.save(tmp_path / "book.xlsx")  # saved without the formulas' results
    profile = f"-env:UserInstallation={(tmp_path / 'office').as_uri()}"
    viewers.run(
        "soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", "out", "book.xlsx", cwd=tmp_path
    )
    worked = openpyxl.load_workbook(tmp_path / "out" / "book.xlsx", data_only=True).active
    for row, wanted in zip(worked.values, sheet_of(chart, data_only=True).values, strict=True):
        assert row == pytest.approx(wanted)


def test_a_native_chart_follows_its_workbook(tmp_path):
    """LibreOffice reads only the chart's copy of its ranges, so that is refreshed as Edit Data would."""
    scenes = plain(COUNTS, "bars").scenes
    deck = Presentation(io.BytesIO(encode(scenes, "pptx")[0]))
    (chart,) = charts_in(deck.slides[0])
    sheet = sheet_of(chart)
    sheet["B4"] = 9600
    for reference in chart._chartSpace.xpath("//c:numRef"):
        cells = sheet[reference[0].text.partition("!")[2]]
        for (cell,), copy in zip(cells, reference.iter("{*}v"), strict=True):
            copy.text = str(cell.value)
    deck.save(edited := io.BytesIO())
    pdf = viewers.libreoffice(edited.getvalue(), tmp_path)
    assert b"9,600" in viewers.run("pdftotext", "-", "-", input=pdf)
    pixels, bars = np.asarray(viewers.poppler(pdf), int), data_marks(scenes[0])
    rows = [pixels[round(bar.y + 6)] for bar in bars]
    lengths = [(np.abs(row - row[round(bars[0].x + 9)]).max(axis=1) < 4).sum() for row in rows]
    assert [length / lengths[0] for length in lengths] == pytest.approx([1, 2100 / 4800, 2], abs=0.02)

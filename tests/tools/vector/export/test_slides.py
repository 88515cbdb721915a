"""Native charts and tables, and slides on a template."""

import io
import zipfile

import openpyxl
import pytest
from openxml_audit import OpenXmlValidator
from pptx import Presentation
from pptx.dml.color import RGBColor

from showtable.tools.errors import InputError
from showtable.tools.tables.read import load
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.flags import patch_from
from showtable.tools.vector.drawing import draw, title_pages
from showtable.tools.vector.export import encode
from showtable.tools.vector.export.slides.charts import _MAKERS
from showtable.tools.vector.export.slides.charts.workbook import number_format
from showtable.tools.vector.scene import EMU
from tests.tools.vector.drawing import COUNTS, SAMPLES, data_marks, drawn
from tests.tools.vector.export.scenes import art, shapes

NATIVE = [form for form in _MAKERS if form in SAMPLES]
RENTS = "Area (m²),Rent ($)\n" + "\n".join(
    f"{20.5 + n * 29 % 83},{300 + n * 29 % 83 * 12 + n}" for n in range(80)
)


def plain(table, form, **flags):
    return drawn(table, "Sample", form=form, theme="plain", **flags)


def slide_of(scenes, number=0):
    return Presentation(io.BytesIO(encode(scenes, "pptx")[0])).slides[number]


def charts_in(slide):
    return [shape.chart for shape in slide.shapes if shape.has_chart]


def sheet_of(chart, **options):
    return openpyxl.load_workbook(io.BytesIO(chart.part.chart_workbook.xlsx_part.blob), **options).active


def rezipped(data, change):
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(result := io.BytesIO(), "w") as target:
        for name in source.namelist():
            target.writestr(name, change(name, source.read(name)))
    return result.getvalue()


def company_template(folder):
    """A .potx with its own accent, font, footer and ground, and a slide that must not leak."""
    deck = Presentation()
    deck.slide_master.background.fill.solid()
    deck.slide_master.background.fill.fore_color.rgb = RGBColor(0xF4, 0xF0, 0xE6)
    next(shape for shape in deck.slide_layouts[5].placeholders if "Footer" in shape.name).text = "Mill & Co"
    secret = deck.slides.add_slide(deck.slide_layouts[1])
    secret.shapes.title.text = secret.notes_slide.notes_text_frame.text = "Merger plans"
    deck.save(saved := io.BytesIO())

    def change(_, data):
        data = data.replace(b".presentation.main", b".template.main").replace(b"4F81BD", b"00664F")
        return data.replace(b'<a:latin typeface="Calibri"/>', b'<a:latin typeface="House Sans"/>')

    (path := folder / "company.potx").write_bytes(rezipped(saved.getvalue(), change))
    return str(path)


def on_template(template, table=COUNTS, **flags):
    return draw(load(table), patch_from(**flags), Brief("Shoppers by branch", template=template))


@pytest.mark.parametrize("form", NATIVE)
def test_a_chart_is_native_and_its_workbook_holds_the_values(form):
    drawing = plain(SAMPLES[form], form)
    slide = slide_of(drawing.scenes)
    charts = charts_in(slide)
    assert charts and not [shape for shape in slide.shapes if shape.name.startswith("mark/")]
    held = {cell for chart in charts for row in sheet_of(chart).values for cell in row}
    assert held >= {*drawing.frames[0].numbers, *(item.text for item in drawing.frames[0].items)}
    for chart in charts:  # the chart's copy of each range is what the workbook holds there
        sheet = sheet_of(chart, data_only=True)
        for reference in chart._chartSpace.xpath("//c:numRef"):
            cells = [row[0].value for row in sheet[reference[0].text.partition("!")[2]]]
            copied = [float(each.text) for each in reference.iter("{*}v")]
            assert copied == pytest.approx([cell for cell in cells if cell is not None])


def test_a_chart_lies_on_the_scale_that_its_reference_line_stands_against():
    (scene,) = plain(COUNTS, "bars", line=["3000=Target"]).scenes
    (frame,) = (shape for shape in slide_of([scene]).shapes if shape.has_chart)
    x, w = (float(frame.chart._chartSpace.xpath(f"//c:plotArea/c:layout//c:{n}/@val")[0]) for n in "xw")
    longest = data_marks(scene)[0]
    assert (frame.left + x * frame.width) / EMU == pytest.approx(longest.x, abs=0.1)
    assert w * frame.width / EMU * 4800 / frame.chart.value_axis.maximum_scale == pytest.approx(
        longest.w, abs=0.1
    )


def test_a_line_of_best_fit_is_the_chart_s_own_and_so_follows_its_data():
    slide = slide_of(plain(RENTS, "scatter").scenes)
    assert charts_in(slide)[0]._chartSpace.xpath("//c:trendlineType/@val") == ["linear"]
    assert "best-fit" not in [shape.name for shape in slide.shapes]


def test_a_lone_chart_s_axis_starts_at_zero_and_grows_with_its_data():
    (chart,) = charts_in(slide_of(plain(COUNTS, "bars").scenes))
    assert (chart.value_axis.minimum_scale, chart.value_axis.maximum_scale) == (0, None)


@pytest.mark.parametrize("label", ["=1+1", "{=A1}", "@SUM(A1)", "https://example.com", "<b> & </c:v>"])
def test_a_label_stays_text_in_the_workbook(label):
    (chart,) = charts_in(slide_of(plain(f"Branch,Shoppers\n{label},9\nHill,4\nPort,2", "bars").scenes))
    cell = sheet_of(chart)["A2"]
    assert (cell.data_type, cell.hyperlink, cell.value) == ("s", None, chart.plots[0].categories[0])
    assert label.startswith("<") or cell.value == label


def test_a_forecast_is_a_dashed_series_that_copies_the_values():
    table = "Year,Members\n2021,31\n2022,34\n2023,39\n2024 (forecast),45"
    (chart,) = charts_in(slide_of(plain(table, "lines").scenes))
    solid, dashed, whole = chart.plots[0].series
    assert (solid.values, dashed.values) == ((31, 34, 39, None), (None, None, 39, 45))
    assert [bool(each._element.xpath("c:spPr//a:custDash")) for each in (solid, dashed)] == [False, True]
    assert whole.values == (31, 34, 39, 45) and sheet_of(chart)["D5"].value == "=B5"


def test_each_colour_of_a_scatter_is_a_series():
    (chart,) = charts_in(slide_of(plain(SAMPLES["scatter"], "scatter", highlight=["Elm"]).scenes))
    assert [list(each.values) for each in chart.plots[0].series] == [
        [15200, 11800, 8100, None],
        [None, None, None, 4300],
    ]


def test_bars_of_groups_that_alternate_are_one_chart_in_their_own_colours():
    rows = "".join(f"{group},Town {n},{90 - 7 * n}\n" for n, group in enumerate(["North", "South"] * 4))
    drawing = plain("Region,Town,Shoppers\n" + rows, "bars")
    for frame in drawing.frames:
        for n, item in enumerate(frame.items):
            item.group = "AB"[n % 2]
    bars = data_marks(drawing.scenes[0])
    for n, bar in enumerate(bars):
        bar.y, bar.fill = 260 + 60 * n, ("#aa0000", "#0000aa")[n % 2]
    (chart,) = charts_in(slide_of(drawing.scenes))
    assert chart._chartSpace.xpath("//c:dPt/c:idx/@val") == ["1", "3", "5", "7"]


def test_a_table_is_native():
    table = "Branch,Shoppers,Note\nHarbour,4800,Largest by far\nHillside,2100,Shut on Sundays"
    (shape,) = (shape for shape in slide_of(plain(table, "table").scenes).shapes if shape.shape_type == 19)
    assert [[cell.text for cell in row.cells] for row in shape.table.rows][1:] == [
        ["Harbour", "4,800", "Largest by far"],
        ["Hillside", "2,100", "Shut on Sundays"],
    ]


def test_other_forms_and_themes_stay_shapes():
    assert not charts_in(slide_of(plain(SAMPLES["treemap"], "treemap").scenes))
    assert not charts_in(slide_of(drawn(COUNTS, form="bars", theme="coast").scenes))


@pytest.mark.parametrize(
    ("text", "number", "code"),
    [
        ("4,800", 4800, '#,##0;"−"#,##0'),
        ("$4.6M", 4_612_000, '"$"#,##0.0,,"M";"−$"#,##0.0,,"M"'),
        ("−3.25%", -3.25, '#,##0.00"%";"−"#,##0.00"%"'),
        ("(12)", -12, '#,##0;"("#,##0")"'),
        ("1.234,5 €", 1234.5, '#,##0.0" €";"−"#,##0.0" €"'),
        ("3万", 30_000, None),
        ("2 to 4", 3, None),
    ],
)
def test_a_figure_s_format_is_found_from_its_text(text, number, code):
    assert number_format(text, number) == code


def test_slides_use_the_template_s_layouts_placeholders_colours_and_fonts(tmp_path):
    template = company_template(tmp_path)
    drawing = on_template(template, form="bars", highlight=["Hillside"])
    assert not drawing.findings and (drawing.scenes[0].width, drawing.scenes[0].ground) == (1200, "#f4f0e6")
    (data,) = encode(
        [*title_pages("Review", "Till rolls", Brief(template=template)), *drawing.scenes], "pptx"
    )
    cover, page = Presentation(io.BytesIO(data)).slides
    assert (cover.slide_layout.name, page.slide_layout.name) == ("Title Slide", "Title Only")
    assert [shape.text for shape in cover.placeholders] == ["Review", "Till rolls"]
    assert [shape.text for shape in page.placeholders] == [drawing.plan.page.words.headline, "Mill & Co", "2"]
    assert not page.shapes.title.element.xpath(".//a:xfrm | .//a:latin")
    chart = charts_in(page)[0]._chartSpace
    assert chart.xpath("//c:dPt/c:spPr/a:solidFill/a:schemeClr/@val") == ["accent1"]
    assert set(chart.xpath("//a:latin/@typeface")) == {"+mn-lt"}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        assert not any(b"Merger" in archive.read(name) for name in archive.namelist())


def test_the_source_fills_an_empty_footer(tmp_path):
    Presentation().save(tmp_path / "blank.pptx")
    slide = slide_of(on_template(str(tmp_path / "blank.pptx"), source="Till rolls").scenes)
    assert [shape.is_placeholder for shape in slide.shapes if "Till rolls" in getattr(shape, "text", "")] == [
        True
    ]


def test_a_template_that_is_no_presentation_is_refused(tmp_path):
    (tmp_path / "text.pptx").write_text("hello")
    openpyxl.Workbook().save(tmp_path / "book.pptx")
    zipfile.ZipFile(tmp_path / "empty.potx", "w").close()
    for name in ("text.pptx", "book.pptx", "empty.potx", "absent.pptx", "."):
        with pytest.raises(InputError, match="The template"):
            on_template(str(tmp_path / name))


@pytest.mark.slow
def test_decks_are_valid_office_open_xml(tmp_path):
    def faults(data):
        (tmp_path / "deck.pptx").write_bytes(data)
        return [str(error) for error in OpenXmlValidator().validate(tmp_path / "deck.pptx").errors]

    scenes = [scene for form in (*NATIVE, "table") for scene in plain(SAMPLES[form], form).scenes]
    (data,) = encode([*scenes, *plain(RENTS, "scatter").scenes, shapes(), art()], "pptx")
    assert faults(data) == []
    assert faults(encode(on_template(company_template(tmp_path)).scenes, "pptx")[0]) == []
    assert faults(rezipped(data, lambda _, part: part.replace(b"<c:gapWidth", b"<c:gapWide")))


def test_a_unit_in_words_is_not_put_on_every_tick():
    table = "Year,Lead (ppm)\n" + "\n".join(f"{1980 + n},{300 + 4 * n}" for n in range(30))
    (chart,) = charts_in(slide_of(plain(table, "lines").scenes))
    assert "ppm" not in chart.value_axis.tick_labels.number_format

import pytest

from showtable.tools.errors import InputError
from showtable.tools.tables.read import load
from showtable.tools.vector.chart.forms import FORMS
from showtable.tools.vector.design import Design, Panel
from showtable.tools.vector.design.brief import Brief
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.drawing import alternatives, draw
from showtable.tools.vector.export.png import to_png
from tests.tools.vector.drawing import COUNTS, PARTS, SAMPLES, YEARS, data_marks, drawn, texts, words

ROADS = """Country,Deaths per million,Total deaths
Romania,80.6,1540\nGreece,69.2,720\nBelgium,54.4,640\nItaly,51.3,3010\nGermany,30.8,2590\nSweden,19.1,200"""
ASKED = {
    "form": "bars", "theme": "plain", "highlight": "belgium", "line": "36=2030 target", "decimals": 0,
    "note": "Belgium=Closing the gap would save lives", "subtitle": "People killed on the roads",
}  # fmt: skip


def fills(drawing):
    table = drawing.document.tables[0]
    return {table.label(mark.datum.cell.row): mark.fill for mark in data_marks(drawing.scenes[0])}


def assert_steered(drawing, rows):
    (scene,) = drawing.scenes
    assert drawing.findings == [] and list(fills(drawing)) == rows
    assert [label for label, fill in fills(drawing).items() if fill == THEMES["plain"].accent] == ["Belgium"]
    bar = next(mark for mark in data_marks(scene) if mark.id == "mark/Belgium/Deaths per million")
    value = next(point.value for point in drawing.points if point.label == "Belgium")
    line = [mark for mark in scene.marks if getattr(mark, "dash", 0) and mark.tick]
    assert line and all(part.points[0][0] == pytest.approx(bar.x + bar.w * 36 / value) for part in line)
    note = next(text for text in texts(scene, "note") if "Closing" in text.lines[0])
    assert bar.y < note.y < bar.y + bar.h
    assert {"2030 target", "People killed on the roads", f"{value:.0f}", "1,540"} <= set(words([scene]))


def test_a_steered_chart_and_its_saved_design_on_next_months_table():
    drawing = drawn(ROADS, "Road deaths", **ASKED)
    assert_steered(drawing, ["Romania", "Greece", "Belgium", "Italy", "Germany", "Sweden"])
    saved = drawing.design.model_dump_json()
    assert not any(value in saved for value in ("54", "80.6", "1540"))
    header, *rows = ROADS.replace("54.4", "47.2").split("\n")
    later = "\n".join([header, "Poland,58.1,2120", *rows[::-1]])
    again = draw(load(later), Design.model_validate_json(saved), Brief(topic="Road deaths"))
    assert_steered(again, ["Romania", "Greece", "Poland", "Italy", "Belgium", "Germany", "Sweden"])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_takes_a_highlight_a_note_and_a_line_if_it_has_an_axis(form):
    plain = drawn(SAMPLES[form], form=form, theme="plain", headline="Words")
    frame = plain.frames[0]
    label = (frame.series if form in ("lines", "stacked_area", "bump") else frame.items)[-2].name
    lit = drawn(SAMPLES[form], form=form, theme="plain", headline="Words", highlight=label)
    assert lit.findings == [] and to_png(lit.scenes[0]) != to_png(plain.scenes[0])
    noted = drawn(SAMPLES[form], form=form, note={label: "Worth a look"})
    assert noted.findings == [] and any("Worth a look" in text for text in words(noted.scenes))
    at = {"gantt": "2025-03-01", "histogram": 30}.get(form) or (frame.numbers or [1])[-1]
    if FORMS[form].scaled:
        lined = drawn(SAMPLES[form], form=form, line={at: "The aim"})
        assert lined.findings == [] and any("The aim" in text for text in words(lined.scenes))
        assert any(getattr(mark, "dash", 0) and mark.tick for mark in lined.scenes[0].marks)
    else:
        with pytest.raises(InputError, match="line"):
            drawn(SAMPLES[form], form=form, line=at)


def test_a_line_turns_the_rules_from_a_form_with_no_axis():
    assert drawn(PARTS).design.panels[0].form == "donut"
    assert FORMS[drawn(PARTS, line=25).design.panels[0].form].scaled


def test_colours_and_new_names_follow_their_labels():
    drawing = drawn(COUNTS, color="Airport=teal", rename={"airport": "Terminal 2"})
    assert fills(drawing)["Airport"] == "#008080" and drawing.findings == []
    assert "Terminal 2" in words(drawing.scenes) and "Airport" not in words(drawing.scenes)


def test_a_colour_that_no_mark_can_take_is_refused():
    with pytest.raises(InputError, match=r"'Alder' has no mark of its own.*'2005', '2025'"):
        drawn(SAMPLES["dumbbell"], form="dumbbell", color="Alder=teal")


@pytest.mark.parametrize(("shade", "upright"), [("2010..2020=Boom", True), ("250..300=Boom", False)])
def test_a_range_of_dates_or_of_values_is_shaded(shade, upright):
    drawing = drawn(YEARS, form="lines", shade=shade)
    shaded = next(m for m in drawing.scenes[0].marks if len(getattr(m, "fill", None) or "") == 9)
    at = {point.label: point.box for point in drawing.points}
    assert "Boom" in words(drawing.scenes) and drawing.findings == []
    if upright:
        assert (shaded.x, shaded.x + shaded.w) == pytest.approx(
            (at["2010"][0] + 3, at["2020"][0] + 3), abs=0.1
        )
    else:
        assert at["2020"][1] < shaded.y < at["2010"][1] < shaded.y + shaded.h < at["2005"][1]


def test_every_fault_of_a_patch_is_told_at_once_with_what_is_near():
    with pytest.raises(InputError, match=r"'Harbor'. Did you mean 'Harbour'.*'Moon'.*'nocolour'.*'mauve'"):
        drawn(COUNTS, highlight="Harbor", note="Moon=Far", color="Airport=nocolour", theme="mauve")


@pytest.mark.parametrize(
    ("panel", "reason"),
    [
        (Panel(columns=["Year"]), "--as 'Year=value'"),
        (Panel(columns=["Memberz"]), "Did you mean 'Members'"),
        (Panel(table=3), "no table 3"),
        (Panel(groups=["North"]), "no row group"),
        (Panel(sort=True), "Dates keep their order"),
    ],
)
def test_a_panel_that_does_not_fit_is_refused(panel, reason):
    with pytest.raises(InputError, match=reason):
        drawn(YEARS, design=Design(panels=[panel]))


def test_a_saved_form_that_no_longer_fits_is_refused():
    with pytest.raises(InputError, match="'donut' needs the parts of one whole"):
        drawn(PARTS.replace("38%", "88%"), design=drawn(PARTS).design)


def test_the_rules_draw_a_table_that_no_panel_names():
    report = "| A | N |\n|-|-|\n| x | 1 |\n| y | 3 |\n\n## More\n\n| B | M |\n|-|-|\n| z | 2 |\n| w | 5 |"
    drawing = drawn(report, design=Design(panels=[Panel(table=0, form="lollipops")]))
    assert [panel.table for panel in drawing.design.panels] == [0, 1] and drawing.findings == []


def test_a_style_steers_and_its_idle_words_are_reported():
    drawing = drawn(PARTS, style="plain bar chart, no clip art, sparkly")
    assert (drawing.design.theme, drawing.design.panels[0].form, drawing.design.icons) == (
        "plain",
        "bars",
        [],
    )
    assert drawing.notes == ("These words of the style had no effect: sparkly.",)
    assert drawn(PARTS, style="bars", form="waffle").design.panels[0].form == "waffle"


def test_a_grave_subject_is_drawn_plain():
    assert drawn(COUNTS, "Child deaths from malaria").design.theme == "plain"
    assert drawn(COUNTS, "Shoppers by branch").design.theme != "plain"


def test_alternatives_differ_honour_the_patch_and_include_a_plain_one():
    table, brief = load(PARTS), Brief(topic="Household spending")
    designs = alternatives(table, Design(highlight=["Food"]), brief, 6)
    assert len({design.model_dump_json() for design in designs}) == 6
    assert len({design.panels[0].form for design in designs}) >= 2
    assert any(design.theme == "plain" and design.kit is None for design in designs)
    assert all(d.highlight == ["Food"] and draw(table, d, brief).findings == [] for d in designs)

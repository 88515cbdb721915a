import io
import json
import subprocess

import pytest
from coloraide import Color
from langgraph.checkpoint.memory import InMemorySaver
from pptx import Presentation

from showtable import Figure, Settings, ShowTableError
from showtable.agent.delivery import scenes_of
from showtable.graphs.deck import build_deck
from showtable.graphs.deck.run import run_deck
from showtable.graphs.deck.slides import _series_colours
from showtable.tools.tables.model import Document
from showtable.tools.tables.read import load
from showtable.tools.vector.design.themes import THEMES
from showtable.tools.vector.scene.points import data_of
from tests.fakes.chat_server import Call, Status
from tests.graphs.samples import APPROVE, DESCRIBE, Painter
from tests.showtable.common import files_of
from tests.tools.vector.export.viewers import libreoffice

REPORT = """# The ferry year

Words before the first table.

## Tickets sold

| Route | Online | Kiosk | Agent |
|---|---|---|---|
| Alden | 410 | 220 | 95 |
| Brisk | 305 | 260 | 130 |
| Corvo | 150 | 190 | 60 |

## Hospital transfers refunded

| Route | Agent | Phone | Online |
|---|---|---|---|
| Alden | 14 | 22 | 31 |
| Brisk | 9 | 17 | 26 |
| Corvo | 4 | 12 | 19 |

## Forest excursions

| Tour | Guests |
|---|---|
| Pines | 1,240 |
| Oaks | 860 |
"""


def words_by_slide(path):
    return [
        " ".join(" ".join(slide.element.xpath(".//a:t/text()")).casefold().split())
        for slide in Presentation(str(path)).slides
    ]


def test_each_table_becomes_an_editable_slide_in_order(command, here):
    (here / "report.md").write_text(REPORT)
    assert command("deck", "report.md")[:2] == (0, "report.pptx\n")
    slides = words_by_slide("report.pptx")
    wanted = ("tickets sold", "410"), ("transfers refunded", "phone"), ("forest excursions", "1,240")
    assert all(word in slide for slide, words in zip(slides, wanted, strict=True) for word in words)
    assert command("deck", "report.md").out == "report-2.pptx\n"
    made = files_of(here)
    assert (made["report.pptx"] == made["report-2.pptx"], len(made)) == (True, 4)


def test_a_deck_has_one_theme_and_one_colour_for_a_series(tmp_path):
    settings = Settings(size="slide")
    graph = build_deck(settings, tmp_path / "deck.pptx").copy({"checkpointer": InMemorySaver()})
    thread = {"configurable": {"thread_id": "1"}}
    for _ in range(2):  # the second run on a thread keeps no slide of the first
        figures = graph.invoke({"report": REPORT}, thread)["figures"]
    assert (len(figures), len({figure["design"]["theme"] for figure in figures})) == (3, 1)

    paints = {}
    for slide in [slide for slide in graph.get_state(thread).values["drawn"] if slide["number"] < 2]:
        document, look = Document.model_validate(slide["table"]), settings.replace(**slide["look"])
        [scene] = scenes_of(Figure.model_validate(slide["figure"]), load(document), slide["topic"], look)
        for mark in scene.marks:
            for datum in data_of(mark):
                fill = Color(getattr(mark.fill, "end", mark.fill))  # forms shade a colour differently
                nearest = fill.closest(THEMES[figures[0]["design"]["theme"]].palette).to_string(hex=True)
                paints.setdefault(document.tables[0].columns[datum.cell.column].name, set()).add(nearest)
    assert {name: len(found) for name, found in paints.items()} == dict.fromkeys(paints, 1)
    assert len(set.union(*paints.values())) == 4


def test_series_that_never_meet_share_the_palette_and_those_that_do_never_share_a_colour():
    slides = [["Hub", f"a{n}", f"b{n}"] for n in range(5)] + [["b4", "HUB"], ["alone", "too"]]
    *tied, untied = _series_colours(slides, palette=3)
    assert untied == ()
    assert [sorted(filter(None, names)) for names in tied] == [sorted(names) for names in slides[:-1]]
    assert {names[0] for names in tied} == {"Hub", "HUB"}
    assert max(map(len, tied)) == 3
    assert tied[4].index("b4") == tied[5].index("b4")


def test_a_workbook_gives_a_slide_for_each_sheet(command, here):
    import openpyxl

    book = openpyxl.Workbook()
    for name in "Spring", "Autumn":
        sheet = book.create_sheet(name)
        for row in ["Port", "Boats"], ["Alden", 7], ["Brisk", 4]:
            sheet.append(row)
    book.save(data := io.BytesIO())
    assert command("deck", "-", "--out", "x.pptx", stdin=data.getvalue()).status == 0
    first, second = words_by_slide("x.pptx")
    assert ("spring" in first, "autumn" in second) == (True, True)


def test_painted_slides_keep_their_records_beside_the_deck(here, chat):
    chat.script = lambda request: APPROVE if request.images else DESCRIBE
    deck = build_deck(Settings(**Painter().settings()), here / "x.pptx").invoke({"report": here / "t.md"})
    assert Figure.model_validate(deck["figures"][0]).record.is_relative_to(here / "showtable-runs")
    assert (len(Presentation("x.pptx").slides), sorted(files_of(here))) == (1, ["t.md", "x.pptx"])


def test_a_deck_cut_short_does_not_pay_again_for_its_finished_slides(here, chat):
    painter = Painter()
    arguments = REPORT.encode(), "", Settings(**painter.settings()), here / "x.pptx", "deck"

    def script(request):
        return APPROVE if request.images else Call("generate_image", reasoning="Bars.", prompt="A chart.")

    chat.script = lambda request: Status(401) if "Pines" in request.text else script(request)
    with pytest.raises(ShowTableError):
        run_deck(*arguments)
    chat.script = script
    assert [figure["status"] for figure in run_deck(*arguments)["figures"]] == ["audited"] * 3
    assert (len(painter.prompts), list(here.rglob("*.sqlite*"))) == (3, [])


@pytest.mark.parametrize(
    ("arguments", "cause"), [("t.md --out x.png", ".pptx"), ("-", "table"), ("- --model openai:m", "table")]
)
def test_bad_input_gets_one_line(command, here, arguments, cause):
    status, _, err = command("deck", *arguments.split(), stdin=b"Only words here.")
    assert (status, err.count("\n"), cause in err, list(here.iterdir())) == (2, 1, True, [here / "t.md"])


@pytest.mark.slow
def test_libreoffice_opens_the_deck(tmp_path):
    build_deck(Settings(), tmp_path / "x.pptx").invoke({"report": REPORT})
    pdf = libreoffice((tmp_path / "x.pptx").read_bytes(), tmp_path)
    pages = (
        subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout.decode().split("\f")
    )
    assert [value in page for value, page in zip(("410", "31", "1,240"), pages[:-1], strict=True)] == [
        True
    ] * 3


def test_a_saved_deck_design_follows_its_headings_and_flags_reach_the_slides_that_they_name(command, here):
    (here / "report.md").write_text(REPORT)
    assert command("deck", "report.md", "--save-design", "d.json", "--rename", "Pines=Firs").status == 0
    saved = json.loads((here / "d.json").read_text())
    saved["slides"][0]["design"]["footnote"] = "Provisional"
    (here / "d.json").write_text(json.dumps(saved))
    head, tickets, *rest = REPORT.replace("410", "444").split("## ")
    (here / "report.md").write_text("## ".join([head, *reversed(rest), tickets]).replace("|\n##", "|\n\n##"))
    assert command("deck", "report.md", "--design", "d.json", "--out", "next.pptx").status == 0
    forest, transfers, tickets = words_by_slide("next.pptx")
    assert ("firs" in forest, "provisional" in transfers) == (True, False)
    assert ("provisional" in tickets, "444" in tickets) == (True, True)
    status, _, err = command("deck", "report.md", "--highlight", "Nowhere")
    assert (status, "Nowhere" in err) == (2, True)

import base64
import io
import json
import os
import shlex
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from showtable.app.store import Store
from showtable.tools.vector.design.flags import patch_from
from tests.fakes.chat_server import Call, Status

CASES = Path(__file__).parents[2] / "cases"
STEERED = {
    "theme": "vault",
    "headline": '-Pears\' "$HOME" `year`',
    "highlight": ["Pears"],
    "colors": [{"label": "Figs", "color": "#336699"}],
    "lines": [{"value": 100, "text": "Goal"}],
}


def picture(answer):
    return base64.b64decode(answer["view"]["picture"].partition(",")[2])


def logo():
    Image.new("RGB", (90, 30), "#cc2200").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def rows(app, work):
    return app.ask("rows", work=work)["rows"]


@pytest.mark.parametrize("format", ["png", "svg", "pdf", "pptx"])
def test_a_download_is_what_the_command_line_gives(app, command, here, format):
    work = app.work((here / "t.md").read_bytes(), "t.md", size="square", design={"theme": "neon"})
    assert (
        command("--table", "t.md", "--theme", "neon", "--size", "square", "--out", f"a.{format}").status == 0
    )
    assert app.download(work, format) == (here / f"a.{format}").read_bytes()


@pytest.mark.parametrize("kind", ["plain", "flags", "design file", "brand", "edited"])
def test_the_copied_command_makes_the_picture_that_is_shown(app, command, here, kind):
    change = {
        "plain": {},
        "flags": {"patch": STEERED, "work": {"topic": "Crates sold", "size": "story"}},
        "design file": {"patch": {"compact": True, "rename": [{"label": "Figs", "text": "a=b"}]}},
        "brand": {
            "patch": STEERED,
            "work": {"brand": {"palette": ["#008866"]} | app.upload(logo(), kind="logo")},
        },
        "edited": {"cell": {"row": 1, "column": 1, "text": "99"}},
    }[kind]
    answer = app.changed(app.work(), **change)
    name, *words = shlex.split(app.ask("command", work=answer["work"])["command"])
    assert (name, "--design" in words) == ("showtable", kind == "design file")
    command(*words)
    assert (here / "fruit.png").read_bytes() == picture(answer) == app.download(answer["work"], "png")


def test_several_pages_come_in_a_zip(app):
    table = "Shop,Sales\n" + "".join(
        f"Shop {chr(65 + n // 26)}{chr(97 + n % 26)},{n + 5}\n" for n in range(130)
    )
    work = app.work(table, "shops.csv", size="slide", design={"shape": {"all": True}})
    pages = app.changed(work)["view"]["pages"]
    assert len(zipfile.ZipFile(io.BytesIO(app.download(work, "svg"))).namelist()) == pages > 1


def test_saved_work_opens_on_another_machine(app, serving, tmp_path):
    work = app.work(design=STEERED, brand=app.upload(logo(), kind="logo"))
    before, file = picture(app.changed(work)), app.download(work, "work")
    app.store.folder.rename(tmp_path / "gone")
    with serving() as other:
        assert picture(other.changed(other.upload(file, kind="work")["work"])) == before


def test_new_data_keeps_the_design_and_names_what_no_longer_fits(app):
    table = app.work("Fruit,Crates\nPears,150\nLimes,70\nDates,30\n", "next.csv")
    answer = app.changed(app.work(design=STEERED), work=table)
    assert answer["dropped"] == ["the colour of “Figs”"]
    assert answer["work"]["design"].keys() >= STEERED.keys() - {"colors"}
    assert "Limes" in answer["view"]["alt"]


def test_an_impossible_request_says_why(app):
    work = app.work()
    assert "needs" in app.changed(work, patch={"panels": [{"form": "sankey"}]})["error"]
    assert "no number" in app.changed(work, line=["lots", ""])["error"]
    assert "outside the limits" in app.changed(work, work={"size": "9x9"})["error"]
    assert "no such cell" in app.changed(work, cell={"row": 99})["error"]
    assert not app.ask("start")["recent"]
    forms = {form["name"]: form for form in app.ask("choices", work=work)["forms"]}
    assert forms["bars"]["suits"]
    assert not forms["sankey"]["suits"]


def test_raw_records_get_summaries_to_choose_from(app):
    work = app.work(
        "Sales region,Kind,Net sales\n" + "North,Tea,5\nSouth,Jam,7\nEast,Tea,2\nEast,Jam,9\n" * 30
    )
    view = app.ask("change", work=work, has_picture=False)["view"]
    assert "--" not in view["problem"]
    assert view["suggestions"][0]["title"] == "Total Net sales by Sales region"
    assert all("picture" in app.changed(work, patch=each["patch"])["view"] for each in view["suggestions"])


def test_a_table_that_cannot_be_drawn_can_be_mended_in_the_grid(app):
    work = app.work("Stadt;Einwohner\nUlm;126.790\nHof;45.125\n", "german.csv")
    assert "ambiguous" in app.ask("change", work=work, has_picture=False)["view"]["problem"]
    for row, text in enumerate(["126790", "45125"]):
        edit = {"cell": {"row": row, "column": 1, "text": text}}
        work = (answer := app.ask("change", work=work, change=edit, has_picture=False))["work"]
    assert "Ulm" in answer["view"]["alt"]


def test_a_guessed_encoding_can_be_overruled(app):
    work = app.work("Town,People\nKöln,9\nHof,4\n".encode("cp1252"), "towns.csv")
    assert app.ask("rows", work=work)["guessed"]
    assert rows(app, work | {"encoding": "cp1251"})[0][0] == "Köln".encode("cp1252").decode("cp1251")


def test_one_entry_can_be_cleared(app):
    design = patch_from(color={"Figs": "red", "Pears": "blue"}, highlight="Figs", top=4).model_dump()
    answer = app.changed(
        app.work(design=design), clear=[["colors", "Figs"], ["highlight", "Figs"], "shape.top"]
    )
    assert answer["work"]["design"].keys() - {"version"} == {"colors"}
    assert answer["work"]["design"]["colors"] == [{"label": "Pears", "color": "blue"}]


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("german.csv", b"Stadt;Einwohner\nUlm;1.126.790\nHof;45.125\nAue;20.084\n"),
        *((name, (CASES / name).read_bytes()) for name in ("number_formats.xlsx", "total_row.md")),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_editing_a_cell_changes_nothing_else(app, name, table):
    work = app.work(table, name)
    assert picture(app.changed(work, cell={"text": rows(app, work)[0][0]})) == picture(app.changed(work))


def test_rows_headers_and_notes_can_be_edited(app):
    work = app.work("Fruit,Crates\nApples,3\nPears,2\nFigs,1\n\nSource: a guess\n", "fruit.csv")
    for cell in (
        {"action": "remove", "row": 0},
        {"action": "add"},
        {"row": 2, "text": "=1+1, <b>"},
        {"row": 2, "column": 1, "text": "9"},
        {"row": -1, "column": 1, "text": "Boxes"},
        {"action": "note", "note": "Source: a guess", "text": "Source: a count"},
    ):
        work = (answer := app.changed(work, cell=cell))["work"]
    grid = app.ask("rows", work=work)
    assert grid["rows"] == [["Pears", "2"], ["Figs", "1"], ["=1+1, <b>", "9"]]
    assert [(c["name"], c["role"]) for c in grid["columns"]] == [("Fruit", "label"), ("Boxes", "value")]
    assert "Source: a count" in [target.get("note") for target in answer["view"]["targets"]]


def test_pasted_cells_fill_the_grid_and_extend_it(app):
    work = app.changed(app.work(), cell={"action": "paste", "row": 3, "text": "Dates\t7\r\nLimes\t5\r\n"})[
        "work"
    ]
    column = {"action": "paste", "row": -1, "column": 1, "text": "May\tJune\n1\t2\n3\t4\n5\t6\n7\t8\n9\t1\n"}
    assert rows(app, app.changed(work, cell=column)["work"])[2:] == [
        ["Plums", "5", "6"],
        ["Dates", "7", "8"],
        ["Limes", "9", "1"],
    ]


def test_starting_drops_only_old_files_of_ours_that_no_work_uses(app):
    used, unused = app.work(), app.work(name="other.tsv")
    app.changed(used)
    (files := app.store.folder / "files").joinpath("holiday").mkdir()
    for each in files.iterdir():
        os.utime(each, (0, 0))
    assert app.store.path(unused["table"]).exists()
    Store(app.store.folder)
    assert {each.name for each in files.iterdir()} == {"holiday", used["table"]}


def test_two_tabs_on_one_work_keep_both_their_changes(app):
    work = app.work()
    place = app.changed(work)["place"]
    for headline in "Mine", "Yours":
        app.ask("change", work=work, place=place, change={"patch": {"headline": headline}})
    assert {each["title"] for each in app.ask("start")["recent"]} == {"Mine", "Yours"}


def test_deleting_work_deletes_its_table_once_no_other_uses_it(app):
    work = app.work()
    first, second = (app.changed(work)["place"]["id"] for _ in range(2))
    path = app.store.path(work["table"])
    app.ask("forget", id=first)
    assert path.exists()
    app.ask("forget", id=second)
    assert not path.exists()


def test_every_example_opens(app):
    examples = app.ask("start")["examples"]
    assert len(examples) > 5
    assert all("picture" in app.ask("thumbnail", work=each["work"]) for each in examples)


def wished(app, work, text):
    return [
        json.loads(line) for line in app.http.post("api/wish", json={"work": work, "text": text}).iter_lines()
    ]


def test_only_a_wish_reaches_the_model_and_it_may_overrule_a_choice(serving, chat, monkeypatch):
    monkeypatch.setenv("SHOWTABLE_MODEL", "openai:any")
    chat.script = [Call(design={"theme": "neon"}), Call("approve_image")]
    with serving() as app:
        work = app.changed(app.work(design={"theme": "plain", "highlight": ["Figs"]}))["work"]
        app.download(work, "png")
        assert app.ask("command", work=work)["command"].startswith("env -u SHOWTABLE_MODEL showtable ")
        assert app.ask("hello")["model"] == {"name": "openai:any", "host": chat.url.removeprefix("http://")}
        assert not chat.requests
        events = wished(app, work, "for a night club")
    last = [event for event in events if "drafts" in event][-1]
    design = last["drafts"][last["best"]]["design"]
    assert (design["theme"], design["highlight"], events[-1]["done"]) == ("neon", ["Figs"], True)
    assert "for a night club" in chat.requests[0].text


def test_a_model_that_fails_is_reported_without_its_key(serving, chat):
    chat.script = [Status(401)]
    with serving(model="openai:any") as app:
        end = wished(app, app.work(), "something grander")[-1]
    assert not end["done"]
    assert "openai:any" in end["notes"][0]
    assert "secret" not in str(end)

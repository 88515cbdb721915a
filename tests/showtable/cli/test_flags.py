"""Each flag is a patch, and `visualize` takes the same as a keyword."""

import json
import shutil
from pathlib import Path

import pytest

from showtable import InputError, visualize
from showtable.tools.vector import kits
from tests.showtable.common import TABLE

TRIPS = (
    "Port,Boat,Riders\nAlden,Gull,5\nAlden,Tern,7\nBrisk,Gull,3\nBrisk,Tern,1\nAlden,Gull,30\nCorvo,Gull,2\n"
)


@pytest.mark.parametrize(
    ("flags", "keywords"),
    [
        (["--form", "lollipops", "--kit", "none"], {"form": "lollipops", "kit": "none"}),
        (["--subtitle", "By boat", "--footnote", "Draft"], {"subtitle": "By boat", "footnote": "Draft"}),
        (["--highlight", "Brisk"], {"highlight": "Brisk"}),
        (["--color", "Brisk=teal"], {"color": {"Brisk": "teal"}}),
        (["--rename", "Brisk=Bay", "--rename", "Corvo=Cape"], {"rename": ["Brisk=Bay", "Corvo=Cape"]}),
        (["--note", "Brisk=Reopened"], {"note": {"Brisk": "Reopened"}}),
        (["--decimals", "1"], {"decimals": 1}),
        (["--line", "300=Target"], {"line": {300: "Target"}}),
        (["--line", "300"], {"line": 300}),
        (["--shade", "200..300=Usual"], {"shade": "200..300=Usual"}),
        (["--as", "Crossings=id"], {"as_": {"Crossings": "id"}}),
        (["--where", "Crossings>200"], {"where": "Crossings>200"}),
        (["--style", "neon lollipops"], {"style": "neon lollipops"}),
    ],
)
def test_a_flag_and_its_keyword_draw_the_same_picture_which_the_saved_design_draws_again(
    command, here, flags, keywords
):
    reply = command("t.md", "--out", "flag.svg", "--save-design", "d.json", *flags)
    assert reply.status == 0, reply.err
    command("t.md", "--out", "saved.svg", "--design", "d.json")
    command("t.md", "--out", "bare.svg")
    visualize(TABLE, out="keyword.svg", **keywords)
    flag, keyword, saved, bare = (Path(f"{n}.svg").read_text() for n in ("flag", "keyword", "saved", "bare"))
    assert flag == keyword == saved != bare


@pytest.mark.parametrize(
    ("summary", "values"),
    [("--sum Riders", [42, 4]), ("--mean Riders", [14, 2]), ("--median Riders", [7, 2]), ("--count", [3, 2])],
)
def test_records_are_filtered_grouped_and_summarised(command, summary, values):
    reply = command(
        "--by", "Port", "--where", "Port!=Corvo", "--json", *summary.split(), stdin=TRIPS.encode()
    )
    points = {point["label"]: point["value"] for point in json.loads(reply.out)["points"]}
    assert points == dict(zip(("Alden", "Brisk"), values, strict=True))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--highlight Nowhere", "Nowhere"),
        ("--form spiral", "spiral"),
        ("--color Brisk", "--color"),
        ("--line high", "--line"),
        ("--kit absent.svg", "absent.svg"),
        ("--encoding klingon", "klingon"),
        ("--form bars --preset paper --model openai", "would not use"),
    ],
)
def test_what_cannot_be_done_is_refused_with_the_cause(command, here, flags, cause):
    status, _, err = command("t.md", *flags.split())
    assert (status, cause in err, list(here.iterdir())) == (2, True, [here / "t.md"]), err


def test_words_of_the_style_that_had_no_effect_are_reported(command):
    reply = command("t.md", "--style", "neon with zeppelins", "--json")
    assert (json.loads(reply.out)["design"]["theme"], reply.err.count("zeppelins")) == ("neon", 1)


def test_an_encoding_can_be_named_for_one_table_and_for_a_batch(command, here):
    (here / "in").mkdir()
    (here / "in" / "t.csv").write_text("Город,Рейсы\nОмск,5\nТула,3\n", encoding="koi8-r")
    assert "Омск" in command("in/t.csv", "--encoding", "koi8-r", "--json").out
    assert command("batch", "in", "--out", "out", "--encoding", "koi8-r", "--highlight", "Тула").status == 0


def test_each_assumption_is_in_the_figure_and_is_a_line_on_standard_error(command):
    records = "Port,Riders\n" + "".join(f"{'ABC'[n % 3]}ay,{n * 7 % 23}\n" for n in range(300))
    reply = command("--json", stdin=records.encode())
    reading = json.loads(reply.out)["reading"]
    assert reading
    assert reply.err.splitlines() == reading


def test_the_better_direction_is_kept_in_the_design(command):
    assert (
        json.loads(command("t.md", "--better", "lower", "--json").out)["design"]["reading"]["better"]
        == "lower"
    )


def test_each_point_says_where_its_mark_is(here):
    figure = visualize(TABLE, form="bars", kit="none")
    widths = [(point.box[2] - point.box[0]) / point.value for point in figure.points]
    assert widths == pytest.approx([widths[0]] * 3, rel=0.01)
    assert (figure.version, {point.page for point in figure.points}) == (2, {0})


def test_a_design_never_names_a_file(here):
    (here / "kit.svg").write_text("<svg/>")
    with pytest.raises(InputError, match=r"kit\.svg"):
        visualize(TABLE, design={"kit": "kit.svg"})


def test_a_kit_file_is_read_into_the_design_which_then_needs_no_file(command, here):
    shutil.copy(Path(kits.__file__).with_name("library") / "pencils.svg", "mine.svg")
    assert command("t.md", "--kit", "mine.svg", "--save-design", "d.json", "--out", "a.png").status == 0
    (here / "mine.svg").unlink()
    assert "<svg" in json.loads((here / "d.json").read_text())["kit"]
    command("t.md", "--design", "d.json", "--out", "b.png")
    assert (here / "a.png").read_bytes() == (here / "b.png").read_bytes()

"""Lists of results, groups and gaps: what is charted, and what is only printed or noted."""

import pytest

from showtable.tools.tables.infer.wholes import is_whole
from showtable.tools.tables.model import CellRef
from showtable.tools.tables.read import interpret, load, source_rows
from showtable.tools.tables.shape.model import Shape
from tests.fakes.tables import labels, markdown, names, values


def read(text, topic="", **options):
    loaded = load(text if "\n" in text else markdown(text))
    document = interpret(loaded, topic, **options)
    assert interpret(loaded, topic, document.reading, document.shape).tables == document.tables
    (table,) = document.tables
    return table


def roles(table):
    return " ".join(column.role for column in table.columns)


def log(*games):
    rows = (
        f"{n}|Town {chr(64 + n)}|{score}|Ada ({n})|{record}" for n, (score, record) in enumerate(games, 1)
    )
    return "; ".join(["Game|Team|Score|Top scorer|Record", *rows])


SEASON = log(("90–80", "1–0"), ("70–75", "1–1"), ("88–86 (OT)", "2–1"), ("60–61", "2–2"))
WINNER_FIRST = log(("W 90–80", "1–0"), ("L 75–70", "1–1"), ("W 88–86", "2–1"), ("L 61–60", "2–2"))


@pytest.mark.parametrize("text", [SEASON, WINNER_FIRST])
def test_a_game_log_is_drawn_by_its_margins(text):
    table = read(text)
    assert (names(table), values(table)) == (["Opponent", "Score", "Margin"], [10, -5, 2, -1])
    assert "2 of these 4" in table.notes[0] and "Top scorer" in table.assumptions[-1]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (log(("90–80", "1–0"), ("75–70", "1–1"), ("88–86", "2–1"), ("61–60", "2–2")), {}),
        (SEASON, {"shape": Shape(all=True)}),
        (SEASON, {"form": "table"}),
    ],
)
def test_no_margin_is_made_in_doubt_or_against_what_was_asked(text, options):
    assert not interpret(load(markdown(text)), **options).tables[0].value_columns


def test_standings_are_drawn_as_wins_and_losses():
    table = read("School|Record; Ash|5–1; Elm|4–2; Oak|3–3; Yew|0–6")
    assert (names(table)[-2:], values(table)) == (["Won", "Lost"], [5, 1, 4, 2, 3, 3, 0, 6])


def test_a_winning_share_is_taken_from_the_count():
    seats = "Ash|Ada 60% Bo 40%; Elm|Cy 45.5% Di 54.5%; Oak|Ed unopposed; Yew|Flo 70% Gil 30%"
    assert values(read(f"Seat|Candidates; {seats}")) == [60, 54.5, None, 70]


def test_winners_are_counted():
    races = (
        f"Cup {chr(65 + n)}|{name}|Hill {chr(65 + n)}" for n, name in enumerate(["Ada", "Bo", "Ada"] * 4)
    )
    table = read("; ".join(["Race|Winner|Course", *races]))
    assert (labels(table), values(table), table.computed) == (["Ada", "Bo"], [8, 4], "12 wins in all")


def test_a_teams_points_are_not_each_drivers():
    table = read("Team|Driver|Points; Ash|Ada|50; Ash|Bo|50; Elm|Cy|31; Elm|Di|31; Oak|Ed|9; Oak|Flo|9")
    assert (labels(table), values(table)) == (["Ash", "Elm", "Oak"], [50, 31, 9])


def test_a_groups_figure_is_printed_beside_its_members_own():
    rows = "Ash|Ada|4|50; Ash|Bo|2|50; Elm|Cy|7|31; Elm|Di|1|31; Oak|Ed|3|9; Oak|Flo|5|9"
    assert roles(read(f"Club|Player|Goals|Points; {rows}")) == "group label value text"


@pytest.mark.parametrize(
    ("header", "rounds", "role"),
    [("Round", "131", "id"), ("Round", "111", "value"), ("Lane", "132", "value")],
)
def test_a_clock_within_a_round_is_no_length(header, rounds, role):
    rows = map("|".join, zip(["Ada", "Bo", "Cy"], rounds, ["4:10", "0:45", "2:30"], strict=True))
    assert read("; ".join([f"Opponent|{header}|Time", *rows])).columns[-1].role == role


def test_points_share_no_axis_with_games():
    table = read("Club|Played|Drawn|Lost|Points; Ash|5|1|0|9; Elm|5|2|1|6; Oak|4|0|4|0")
    assert table.columns[-1].unit != table.columns[1].unit == table.columns[2].unit


@pytest.mark.parametrize(("third", "order"), [("50-249", "ordinal"), ("2-5", "none")])
def test_bands_in_brackets_keep_their_tiers_in_order(third, order):
    assert (
        read(f"Firm|Share; Corner (1-9 staff)|4; Local (10-49 staff)|9; Town ({third} staff)|2").order
        == order
    )


def test_every_groups_bands_run_one_way():
    rows = "Old|3-4 hours|9; Old|1-2 hours|8; New|1-2 minutes|16; New|5-10 minutes|46; New|20-30 minutes|3"
    assert labels(read(f"Way|Wait|Share; {rows}"))[:3] == ["1-2 hours", "3-4 hours", "1-2 minutes"]


@pytest.mark.parametrize(("topic", "order"), [("Calls over time", "time"), ("Calls", "ordinal")])
def test_numbered_columns_are_a_series_if_the_topic_says(topic, order):
    assert read("Line|Reading 1|Reading 2|Reading 3; Ash|1|2|3; Elm|4|5|9", topic).column_order == order


@pytest.mark.parametrize(("last", "role"), [(80, "group"), (10, "text")])
def test_a_list_typed_kind_by_kind_keeps_its_kinds_together(last, role):
    text = f"Gain|Who|Share; Calm|Staff|60; Time|Staff|50; Fun|Pupils|40; Marks|Pupils|{last}"
    assert read(text).columns[1].role == role


GAPS = "Town|Visits; Ash|–; Elm|40; Oak|Not reported; Yew|9; Fir|Not reported; Box|7"


def test_rows_with_no_figure_are_named_in_a_note():
    table = read(GAPS)
    assert (labels(table), table.computed) == (["Elm", "Yew", "Box"], "of the 3 with a figure")
    assert table.notes == ("No figure: Ash. Not reported: Oak and Fir.",)
    assert len(read(GAPS, shape=Shape(all=True)).rows) == 6
    loaded = load(markdown(GAPS))
    assert source_rows(loaded, interpret(loaded), CellRef(0, 1, 1)) == [3]


def test_a_series_keeps_its_gaps():
    assert len(read("Year|Visits; 2018|; 2019|4; 2020|; 2021|9; 2022|; 2023|7").rows) == 6


def test_a_facts_long_remark_goes_into_a_note():
    table = read("Metric|Value; Projects|12; Budget|$400; Guests|600 (from many towns along the coast)")
    assert table.rows[2].cells[1].text == "600"
    assert table.notes == ("Guests: from many towns along the coast.",)


def test_a_figure_that_never_changes_goes_into_a_note():
    rows = (f"{name}|{n + 1} GHz|65 W" for n, name in enumerate(["Ash", "Elm", "Oak", "Yew", "Fir"]))
    table = read("; ".join(["Chip|Clock|Draw", *rows]))
    assert (names(table), table.notes) == (["Chip", "Clock"], ("Draw: 65 W.",))


def test_a_list_with_only_zeros_has_nothing_to_draw():
    rows = (f"{name}|Car {name}|Motor {name}|0" for name in ["Ash", "Elm", "Oak", "Yew", "Fir"])
    table = read("; ".join(["Entrant|Chassis|Engine|Points", *rows]))
    assert (table.value_columns, table.notes) == ([], ("Points: 0.",))


@pytest.mark.parametrize(("last", "count"), [("Oak", 1), ("Yew", 2)])
def test_two_wholes_of_the_same_rows_are_one_table(last, count):
    money, deals = markdown("Kind|%; Ash|5; Elm|25; Oak|70"), markdown(f"Kind|%; Ash|50; Elm|30; {last}|20")
    tables = interpret(load(f"### Money\n{money}\n\n### Deals\n{deals}")).tables
    assert len(tables) == count
    assert count == 2 or (names(tables[0]), values(tables[0])[:2]) == (["Kind", "Money", "Deals"], [5, 50])


FILMS = "Film|Budget ($)|Length (min)|Rating; A|9|90|4; B|3|120|5; C|7|100|6; D|1|95|7; E|5|150|8"


@pytest.mark.parametrize(("topic", "key"), [("Films", "Rating"), ("The biggest budgets", "Budget ($)")])
def test_the_key_measure_is_the_one_that_ranks_the_rows(topic, key):
    assert [column.name for column in read(FILMS, topic).columns if column.key] == [key]


@pytest.mark.parametrize(("step", "whole"), [(1, True), (5, False)])
def test_columns_are_parts_if_the_rows_are_ranked_by_their_sum(step, whole):
    rows = [f"Town {chr(65 + n)}|{300 - 10 * n + n % 2 * 40}|{90 - n % 2 * 40}" for n in range(13)]
    table = read("; ".join(["Town|Barley|Oats", *(rows[n * step % 13] for n in range(13))]))
    assert is_whole(table, [0], table.value_columns) == whole

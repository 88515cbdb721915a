"""The auditor's reasoning, on text placed by hand. No OCR runs here."""

import pytest

from showtable.tools.audit.compare import compare
from showtable.tools.audit.ocr import Word
from showtable.tools.audit.prompt import prompt_gaps
from showtable.tools.tables.read import read_table

ROWS = [("Strongly agree", "412"), ("Agree", "287"), ("Aged 18-24", "163"), ("Disagree", "40")]


def table(rows, header=("Answer", "People")):
    return read_table(
        "\n".join("| " + " | ".join(row) + " |" for row in [header, ["-"] * len(header), *rows])
    )


def at(text, x, y, size=24):
    return Word(text, (x, y, x + 0.5 * size * len(text), y + size))


def bars(rows):
    return [
        word
        for i, (label, value) in enumerate(rows)
        for word in (at(label, 50, 300 + 80 * i), at(value, 1200 - 200 * i, 300 + 80 * i))
    ]


def columns(rows):
    return [
        word
        for i, (label, value) in enumerate(rows)
        for word in (at(label, 100 + 300 * i, 800), at(value, 110 + 300 * i, 300 + 100 * i))
    ]


def cards(rows):
    return [
        word
        for i, (label, value) in enumerate(rows)
        for x, y in [(100 + 700 * (i % 2), 300 + 250 * (i // 2))]
        for word in (
            at(value, x, y, 60),
            *(at(part, x, y + 70 + 28 * n) for n, part in enumerate(label.split())),
        )
    ]


def kinds(words, document=None, topic="Survey"):
    return [
        f.kind
        for f in compare([[word for word in words if word.text]], document or table(ROWS), topic).findings
    ]


def changed(row, label=None, value=None):
    rows = list(ROWS)
    rows[row] = (rows[row][0] if label is None else label, rows[row][1] if value is None else value)
    return rows


@pytest.mark.parametrize("layout", [bars, columns, cards])
@pytest.mark.parametrize(
    ("rows", "found"),
    [
        (ROWS, []),
        (changed(1, value="237"), ["wrong_number"]),
        (changed(1, value="-287"), ["wrong_number"]),
        (changed(1, value=""), ["missing_value"]),
        (changed(1, label=""), ["missing_label"]),
        (changed(3, label="Disagrxe"), ["garbled_text"]),
        (changed(2, label="Aged 18-27"), ["garbled_text"]),
        ([ROWS[0], ("Agree", "163"), ("Aged 18-24", "287"), ROWS[3]], ["misplaced_value"] * 2),
    ],
)
def test_each_fault_is_named_in_any_layout(layout, rows, found):
    assert kinds(layout(rows)) == found


def test_a_finding_has_its_page_and_place():
    wrong = bars(changed(3, value="48"))
    result = compare([wrong[:4], wrong[4:]], table(ROWS))
    assert [(f.page, f.box) for f in result.findings] == [(1, (600, 540, 624, 564))]
    assert (result.points, result.wrong_points, result.values_read) == (4, 1, 3)


def test_a_headline_does_not_stand_in_for_the_chart():
    story = [at("Strongly agree leads the field", 50, 40, 60), at("412", 50, 120, 90)]
    assert kinds(story + bars(ROWS)) == []
    assert kinds(story + bars(changed(0, value="472"))) == ["wrong_number"]
    assert kinds(story + bars(changed(0, label=""))) == ["missing_label"]


def test_ticks_are_no_inventions_and_no_values():
    axis = [at(str(40 * i), 300 + 150 * i, 700) for i in range(6)]
    assert kinds(bars(ROWS) + axis) == []
    assert kinds(bars(changed(3, value="")) + axis) == ["missing_value"]
    assert kinds([*bars(ROWS), *axis[:3], at("170", 750, 700), *axis[4:]]) == ["invented_number"]


def test_data_that_runs_evenly_is_no_axis():
    rows = [("Oak", "30"), ("Elm", "20"), ("Ash", "10")]
    words = [at(text, 50 + 300 * j, 100 + 50 * i) for i, row in enumerate(rows) for j, text in enumerate(row)]
    assert kinds(words, table(rows)) == []


@pytest.mark.parametrize(
    ("sentence", "invented"),
    [
        ("A lead of 125 people", False),
        ("10.3× as many", False),
        ("902 in all", False),
        ("46% of the total", False),
        ("A lead of 135 people", True),
        ("10.8× as many", True),
        ("125", True),
    ],
)
def test_a_computed_figure_passes_only_if_right_and_in_a_sentence(sentence, invented):
    assert kinds([at(sentence, 50, 50), *bars(ROWS)]) == ["invented_number"] * invented


def test_words_are_english_or_the_tables_own():
    assert kinds([at("Zorblat's favourite colour", 50, 50), *bars(ROWS)], topic="Zorblat") == []
    assert kinds([at("Custmoer opinions", 50, 50), *bars(ROWS)]) == ["garbled_text"]


@pytest.mark.parametrize(
    ("typed", "printed", "right"),
    [("1,200", "1200", True), ("1.2M", "1,200,000", True), ("3.50", "3.5", True), ("1.2M", "1.2B", False)],
)
def test_a_number_may_change_style_but_not_size(typed, printed, right):
    assert (
        kinds(bars([("Oak", printed), ("Elm", "7")]), table([("Oak", typed), ("Elm", "7")])) == []
    ) == right


def test_values_swapped_across_a_grid_and_an_unnamed_series():
    header, rows = ("Tree", "North", "South"), [("Oak", "31", "47"), ("Elm", "52", "68"), ("Ash", "19", "83")]

    def grid(lines):
        return [
            at(text, 50 + 300 * j, 100 + 50 * i) for i, row in enumerate(lines) for j, text in enumerate(row)
        ]

    assert kinds(grid([header, *rows]), table(rows, header)) == []
    assert (
        kinds(grid([header, ("Oak", "47", "31"), *rows[1:]]), table(rows, header)) == ["misplaced_value"] * 2
    )
    assert kinds(grid([("Tree", "North", ""), *rows]), table(rows, header)) == ["missing_label"]


def test_labels_in_an_unknown_script_are_reported_and_not_accused():
    result = compare([bars([("xqzwv", "12"), ("", "7")])], table([("القاهرة", "12"), ("دبي", "7")]))
    assert (result.findings, result.unread) == ([], ["القاهرة", "دبي"])


def test_a_prompt_must_hold_every_label_and_value():
    whole = 'Bars: "STRONGLY AGREE" 412, "agree" 287, "Aged 18–24" 163.0 and "Disagree" 40.'
    assert prompt_gaps(whole, table(ROWS)) == []
    assert prompt_gaps(whole.replace('"agree"', "").replace("40", "400"), table(ROWS)) == ["Agree", "40"]
    assert prompt_gaps("Oak - 5, Elm -7", table([("Oak", "5"), ("Elm", "-7")])) == []
    assert prompt_gaps("Top 10 and Elm: 7", table([("Top 10", "10"), ("Elm", "7")])) == ["10"]


def test_lines_that_cross_are_no_swap():
    header, rows = ("Tree", "2023", "2024"), [("Oak", "31", "68"), ("Elm", "62", "37")]
    words = [at("2023", 200, 850), at("2024", 900, 850)]
    for label, before, now in rows:
        words += [at(before, 200, 700 - 2 * int(before)), at(now, 900, 700 - 2 * int(now))]
        words += [at(label, 1000, 700 - 2 * int(now))]
    assert kinds(words, table(rows, header)) == []


def test_a_time_axis_may_name_only_some_of_its_dates():
    rows = [(str(2000 + n), str(41 + n * n)) for n in range(11)]

    def line(named):
        years = [at(year, 100 + 120 * n, 800) for n, (year, _) in enumerate(rows) if named(n)]
        return years + [at(value, 110 + 120 * n, 700 - 3 * int(value)) for n, (_, value) in enumerate(rows)]

    assert kinds(line(lambda n: n % 5 == 0), table(rows, ("Year", "Visits"))) == []
    assert kinds(line(lambda n: n != 4), table(rows, ("Year", "Visits"))) == ["missing_label"]


def test_a_label_is_not_pieced_together_from_two_other_rows():
    rows = [("Shop", "55"), ("Email visits", "46"), ("Shop visits", "31")]
    words = [at(text, 50 + 400 * j, 100 + 36 * i) for i, row in enumerate(rows) for j, text in enumerate(row)]
    assert kinds(words, table(rows)) == []


def test_a_headlines_quote_mark_is_no_number():
    assert kinds([at("Most say yes", 50, 40, 80), at("99", 535, 40), *bars(ROWS)]) == []
    assert kinds([at("99", 535, 40), *bars(ROWS)]) == ["invented_number"]


def test_an_icon_before_a_label_is_no_number():
    assert kinds([*bars(ROWS), at("58", 18, 380)]) == []
    assert kinds([*bars(ROWS), at("58", 700, 700)]) == ["invented_number"]


def test_a_pattern_is_no_word():
    assert kinds([*bars(ROWS), at("eseeeee", 700, 700)._replace(score=0.6)]) == []
    assert kinds([*bars(ROWS), at("qzvbrkt", 700, 700)._replace(score=0.6)]) == ["garbled_text"]


def test_one_value_above_another_is_not_a_band():
    rows = [("3-4", "3"), ("5-7", "4"), ("8-11", "9")]
    words = [at(text, 50 + 400 * c, 300 + 36 * r) for r, row in enumerate(rows) for c, text in enumerate(row)]
    assert kinds(words, table(rows, ("Age", "Toys"))) == []


def test_a_wordy_value_may_stand_far_from_its_label():
    wordy = "More than 600 (from several towns and abroad)"
    rows = [*ROWS[:2], ("Guests", wordy)]
    lines = ("More than 600 (from", "several", "towns", "and", "abroad)", "Guests")
    words = [*cards(rows[:2]), *(at(line, 100, 550 + 28 * n) for n, line in enumerate(lines))]
    assert kinds(words, table(rows)) == []


def test_a_share_does_not_take_the_count_in_the_next_panel():
    document = read_table("Saving,Share\nOften,74%\nNever,1%\n\nFeeling,Count\nGlad,16\nFun,8\nSad,1")
    counts = [("Glad", "16"), ("Fun", "8"), ("Sad", "1")]
    words = [
        at(text, 900 + 300 * c, 140 + 80 * r) for r, row in enumerate(counts) for c, text in enumerate(row)
    ]
    words += [at("Often", 50, 220), at("74%", 500, 220), at("Never", 50, 300), at("1%", 500, 300)]
    assert kinds(words, document) == []


SALES = [("North", "$4.6M"), ("South", "$3.3M"), ("West", "$2.1M")]


@pytest.mark.parametrize(
    ("typed", "printed", "heading", "right"),
    [
        ("$4.6M", "$4.6", "", False),
        ("$4.6M", "$4.6", "Dollars in millions", True),
        ("$4.6M", "$4.6", "Dollars in billions", False),
        ("$4.6M", "€4.6M", "", False),
        ("$4.6M", "4.6%", "", False),
        ("$4.6M", "$4.6 million", "", True),
        ("$4.6M", "$4,600,000", "", True),
        ("46", "46M", "", False),
        ("46%", "$46", "", False),
        ("46%", "46", "", False),
        ("46%", "46", "In percent", True),
        ("46 kg", "46 lb", "", False),
        ("46 kg", "46 kilograms", "", True),
        ("4612345", "4,612,345", "", True),
        ("4612345", "4.6M", "", True),
        ("4612345", "4.7M", "", False),
        ("4612345", "4.6 bn", "", False),
        ("12.345678", "12.3", "", True),
        ("12.345678", "12.4", "", False),
        ("4.6", "5", "", False),
        ("0.46", "46%", "", False),
    ],
)
def test_a_figure_keeps_its_size_and_its_unit(typed, printed, heading, right):
    words = [at(heading, 50, 50), *bars([("Oak", printed), ("Elm", "none")])]
    found = kinds(words, table([("Oak", typed), ("Elm", "n/a")]))
    assert (found == []) == right, found


def test_cells_may_be_printed_as_they_are_typeset():
    document = table([("2024-01-01", "0.46"), ("2024-02-01", "0.31")], ("Month", "market_share"))
    assert kinds(bars([("Jan 2024", "46%"), ("Feb 2024", "31%")]), document) == []
    assert kinds(bars([("Jan 2024", "31%"), ("Feb 2024", "46%")]), document) == ["misplaced_value"] * 2


def test_a_scale_in_the_header_is_part_of_the_value():
    rows = [("Oak", "4.6"), ("Elm", "3.3")]
    document = table(rows, ("Tree", "Sales ($m)"))
    assert kinds([at("Sales ($m)", 50, 50), *bars(rows)], document) == []
    assert kinds(bars([("Oak", "$4.6M"), ("Elm", "$3.3M")]), document) == []
    assert kinds(bars([("Oak", "$4.6B"), ("Elm", "$3.3")]), document) == ["wrong_number"] * 2


@pytest.mark.parametrize(
    ("lines", "found"),
    [
        (["North leads with $4.6M"], []),
        (["West leads with $4.6M"], ["misplaced_value"]),
        (["South sold the", "most, at $4.6M"], ["misplaced_value"]),
        (["West sold $4.6M, far more than North"], ["misplaced_value"]),
        (["North sold $2.1M, and West sold $4.6M"], ["misplaced_value"] * 2),
        (["North and West sold $4.6M and $2.1M"], []),
        (["The best sold $4.6M, more than West"], []),
        (["West is last. The best sold $4.6M"], []),
        (["West is last; the best sold $4.6M"], []),
        (["West sold $2.1M, against $4.6M"], []),
        (["West trails by $2.5M"], []),
        (["North leads with €4.6M"], ["invented_number"]),
        (["North leads with $4.6"], ["invented_number"]),
        (["Sales up 100%"], ["invented_number"]),
        (["Sales up 46%"], ["invented_number"]),
        (["North has 46% of sales"], []),
        (["Some 500 shops"], ["invented_number"]),
        (["Some 3,000 shops"], ["invented_number"]),
        (["Twice the figure for West: $4.6M"], []),
    ],
)
def test_a_sentence_is_held_to_the_row_that_it_names(lines, found):
    headline = [at(line, 50, 40 + 42 * n, 40) for n, line in enumerate(lines)]
    assert kinds(headline + bars(SALES), table(SALES)) == found


@pytest.mark.parametrize(
    ("line", "accused"),
    [
        ("Corvo sold 30", True),  # the gap between two other rows
        ("Alden leads by 30", False),
        ("Alden sold 30 more", False),
        ("Alden is 30 ahead", False),
        ("Alden stands at 30", True),
        ("Alden's lead is 30", False),
    ],
)
def test_another_rows_figure_passes_only_as_one_worked_out_for_this_row(line, accused):
    rows = [("Alden", "97"), ("Brisk", "67"), ("Corvo", "41"), ("Dunmore", "30")]
    assert kinds([at(line, 50, 40, 40), *bars(rows)], table(rows)) == ["misplaced_value"] * accused


def test_a_figure_in_a_columns_name_quotes_no_cell():
    rows = [("Alden", "51", "42"), ("Brisk", "35", "31")]
    page = [
        at("Alden scores 42 among those aged 35+", 50, 40, 40),
        at("18-34", 600, 220),
        at("35+", 900, 220),
    ]
    page += [
        at(cell, 300 + 300 * c, 300 + 80 * r) for r, row in enumerate(rows) for c, cell in enumerate(row)
    ]
    assert kinds(page, table(rows, ("Town", "18-34", "35+"))) == []


def test_a_round_number_passes_only_on_an_axis_or_in_a_key():
    axis = [at(text, 300 + 200 * i, 700) for i, text in enumerate(("$0", "$2 mn", "$4 mn", "$6 mn"))]
    assert kinds(bars(SALES) + axis, table(SALES)) == []
    assert kinds([*bars(ROWS), at("O", 300, 700), at("500", 1300, 700)]) == []
    assert kinds([*bars(ROWS), at("= 50", 700, 700)]) == []
    for stray in ("2,000", "100", "100%"):
        assert kinds([*bars(ROWS), at(stray, 700, 700)]) == ["invented_number"]


def test_a_wrong_number_is_wrong_text_however_well_formed():
    assert compare([bars(changed(1, value="237"))], table(ROWS)).wrong_characters == 3

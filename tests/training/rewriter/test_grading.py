import pytest

from showtable.tools.tables.read import read_table
from showtable.training.rewriter.grading import grade, summarise

TABLE = "| Fruit | Share |\n|---|---|\n| Apple | 41% |\n| Green apple | 4% |\n| Pear | 55% |"
SERIES = "| Year | Women | Men |\n|---|---|---|\n| 2020 | 1,200 | 30 |\n| 2021 | 7 | -5 |"


def credited(description, table=TABLE, **options):
    return grade(description, read_table(table), **options).credited


@pytest.mark.parametrize(
    ("description", "pairs"),
    [
        ('A donut chart. "Apple" reads 41%. "Green apple" reads 4%. "Pear" reads 55%.', 3),
        ("A pie chart gives 41 percent to apple, 4% to green apple and 55% to pear.", 3),
        ("A bar chart where Apple is 4%, Green apple is 41% and Pear is 55%.", 1),
        ("A bar chart where Apple is 141%, Green apple is 0.4% and Pear is 55.5%.", 0),
        ("A bar chart of Apple, Green apple and Pear. The values are 41%, 4% and 55%.", 0),
        ("It is lovely: Apple is 41%, Green apple is 4% and Pear is 55%.", 0),
        ("It uses a table: Apple is 41%, Green apple is 4% and Pear is 55%.", 0),
    ],
)
def test_a_value_counts_only_beside_its_own_label_in_a_chart(description, pairs):
    assert credited(description) == pairs


@pytest.mark.parametrize(
    "echo",
    [
        TABLE,
        f"Here is a fine bar chart of the data that you gave:\n{TABLE}",
        "Here is a fine bar chart of the data that you gave:\nApple,41%\nGreen apple,4%\nPear,55%",
        "Here is a fine bar chart of the data that you gave:\n- Apple: 41%\n- Green apple: 4%\n- Pear: 55%",
        "A bar chart. <tr><td>Apple</td><td>41%</td></tr><tr><td>Pear</td><td>55%</td></tr>",
    ],
)
def test_echoing_the_table_scores_zero(echo):
    assert credited(echo) == 0


def test_series_must_keep_their_order_and_signs():
    assert credited("A line chart: 2020 reads 1,200 and 30. 2021 reads 7 and -5.", SERIES) == 4
    assert credited("A line chart: 2020 reads 30 and 1,200. 2021 reads -7 and 5.", SERIES) == 1


def test_a_form_named_only_by_the_topic_is_not_a_choice():
    assert credited("My timeline shows that Pear is 55%.", topic="My timeline") == 0


def test_an_unfinished_reply_scores_zero():
    assert credited("A bar chart where Pear is 55%.", finished=False) == 0


def test_invented_numbers_are_counted():
    graded = grade("A bar chart of 2024: Pear is 55%, up 12.5 on 2019.", read_table(TABLE), "Fruit in 2024")
    assert graded.invented == ("12.5", "2019")
    figures = summarise([graded])
    assert (figures["invented_numbers"], figures["score"]) == (2, pytest.approx(1 / 3))

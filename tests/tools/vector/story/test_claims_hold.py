"""Seeded random tables: each claim is worked out again here, from the numbers that made the table."""

import random
import re

import pytest

from showtable.tools.tables.read import read_table
from showtable.tools.vector.story import tell
from showtable.tools.vector.story.verify import headline_fault

NAMES = ["Pears", "Plums", "Cheese", "Bread", "Honey", "Olives", "Walnuts"]
FRACTIONS = {
    "a fifth": 1 / 5, "a quarter": 1 / 4, "a third": 1 / 3, "two fifths": 2 / 5, "half": 1 / 2,
    "two thirds": 2 / 3, "three quarters": 3 / 4, "four fifths": 4 / 5, "nine tenths": 9 / 10,
}  # fmt: skip
TOPIC = "Market sales"


def told(header, rows):
    document = read_table("\n".join(",".join(map(str, row)) for row in [header, *rows]))
    stories = tell(document, TOPIC)
    assert len({story.kind for story in stories}) == len(stories)
    for story in stories:
        assert len(story.headline) <= 80 and story.accent in story.headline
        assert story.focus and all(document.cell(cell).quantity for cell in story.focus)
        assert len(story.callouts) <= 2 and all(len(note.text) <= 45 for note in story.callouts)
        assert headline_fault(story.headline, document, TOPIC) is None, story.headline
    return stories


def assert_hedged(hedge, claimed, actual, slack):
    if hedge == "nearly ":
        assert actual < claimed
    elif hedge:
        assert actual > claimed
    else:
        assert actual == pytest.approx(claimed, abs=slack)


@pytest.mark.parametrize("seed", range(4))
def test_claims_about_shares(seed):
    rng, kinds = random.Random(seed), set()
    for _ in range(100):
        cuts = sorted(rng.choices(range(0, 101, rng.choice([1, 5])), k=rng.randint(1, 6)))
        values = [b - a for a, b in zip([0, *cuts], [*cuts, 100], strict=True)]
        ranked = sorted(values, reverse=True)
        for story in told(
            ["Food", "Share"], [(name, f"{v}%") for name, v in zip(NAMES, values, strict=False)]
        ):
            kinds.add(story.kind)
            focus = sorted((values[cell.row] for cell in story.focus), reverse=True)
            assert focus == ranked[: len(focus)] and focus[-1] not in ranked[len(focus) :]
            assert story.share in (None, sum(focus))
            if found := re.search(f"(nearly |over )?({'|'.join(FRACTIONS)})", story.headline):
                assert_hedged(found[1], 100 * FRACTIONS[found[2]], sum(focus), 0.5)
            if found := re.search(r"by (nearly |more than )?(\d+) to 1", story.headline):
                assert_hedged(found[1], int(found[2]), ranked[0] / ranked[1], 1e-9)
            if found := re.search(r"(\d+) points", story.headline):
                assert int(found[1]) == ranked[0] - ranked[1]
    assert kinds >= {"majority", "portion", "ratio", "tie", "top_two", "leader"}


@pytest.mark.parametrize("seed", range(4))
def test_claims_about_time(seed):
    rng, kinds = random.Random(seed), set()
    for _ in range(100):
        years, unit = list(range(2015, 2015 + rng.randint(2, 7))), rng.choice(["", "%"])
        lines = [[rng.randint(1, 45) for _ in years] for _ in range(rng.randint(1, 3))]
        rows = [[year, *(f"{line[i]}{unit}" for line in lines)] for i, year in enumerate(years)]
        step = rng.choice([1, -1])
        for story in told(["Year", *NAMES[: len(lines)]], rows[::step]):
            kinds.add(story.kind)
            cell = story.focus[0]
            line, year = lines[cell.column - 1], years[::step][cell.row]
            change = line[-1] - line[0]
            if story.kind in ("growth", "decline"):
                assert (change > 0) == (story.kind == "growth") and change
                figure = float(re.search(r"[\d.]+", story.hero)[0])
                if found := re.search(r"(?:rises?|falls?|Up|Down) ([\d.]+)(%| point)", story.headline):
                    assert story.hero == f"{line[-1]}{unit}" and (found[2] == "%") != bool(unit)
                    size = abs(change if unit else 100 * change / line[0])
                    assert float(found[1]) == pytest.approx(size, abs=0.5)
                elif story.hero.endswith("×"):
                    assert figure == pytest.approx(line[-1] / line[0], rel=0.03)
                else:
                    assert story.hero.endswith(("pt", "pts") if unit else "%")
                    assert figure == pytest.approx(abs(change if unit else 100 * change / line[0]), abs=0.5)
            elif story.kind in ("peak", "trough"):
                extreme = max(line) if story.kind == "peak" else min(line)
                assert line.count(extreme) == 1 and years[line.index(extreme)] == year
            elif story.kind == "crossover":
                name, date = re.search(r"overtakes? (\w+) by (\d+)", story.headline).groups()
                other, index = lines[NAMES.index(name.title())], years.index(int(date))
                assert line[0] < other[0] and line[index - 1] <= other[index - 1]
                assert all(a > b for a, b in zip(line[index:], other[index:], strict=True))
    assert kinds >= {"growth", "decline", "peak", "trough", "crossover"}


@pytest.mark.parametrize("seed", range(2))
def test_claims_about_several_series(seed):
    rng, kinds = random.Random(seed), set()
    for _ in range(150):
        width = rng.randint(2, 3)
        grid = [[rng.randrange(5, 100, 5) for _ in range(width)] for _ in range(rng.randint(2, 5))]
        rows = [[name, *(f"{v}%" for v in row)] for name, row in zip(NAMES, grid, strict=False)]
        for story in told(["Food", *["Spain", "Italy", "Peru"][:width]], rows):
            kinds.add(story.kind)
            row, column = story.focus[0].row, story.focus[0].column - 1
            others = grid[:row] + grid[row + 1 :]
            if story.kind == "row_sweep":
                assert all(a > b for other in others for a, b in zip(grid[row], other, strict=True))
            elif story.kind == "column_sweep":
                assert all(cells[column] == max(cells) and cells.count(max(cells)) == 1 for cells in grid)
            elif story.kind == "widest_gap":
                assert all(abs(grid[row][0] - grid[row][1]) > abs(a - b) for a, b in others)
            elif story.kind == "highest":
                assert all(grid[row][column] > other[column] for other in others)
    assert kinds >= {"row_sweep", "column_sweep", "widest_gap", "highest"}


@pytest.mark.slow
def test_most_real_tables_get_a_headline_that_the_verifier_accepts(dev_tables):
    headlines = 0
    for entry in dev_tables:
        document, topic = read_table(entry["table"]), entry["topic"] or ""
        for story in tell(document, topic)[:1]:
            headlines += bool(story.headline)
            assert headline_fault(story.headline, document, topic) is None, (entry["id"], story.headline)
    print(f"{headlines} of {len(dev_tables)} have a headline")
    assert headlines >= 0.75 * len(dev_tables)


@pytest.mark.slow
def test_the_verifier_catches_a_headline_moved_to_the_wrong_row(dev_tables):
    verdicts = []
    for entry in dev_tables:
        document, topic = read_table(entry["table"]), entry["topic"] or ""
        for story in tell(document, topic):
            table, cell = document.tables[story.focus[0].table], story.focus[0]
            if story.kind in ("leader", "majority", "gap") and story.accent and len(table.value_columns) == 1:
                rows = [
                    i
                    for i, row in enumerate(table.rows)
                    if row.kind == "item" and row.cells[cell.column].quantity
                ]
                lowest = min(rows, key=lambda i: table.rows[i].cells[cell.column].quantity.value)
                wrong = story.headline.replace(story.accent, table.label(lowest))
                verdicts.append(bool(headline_fault(wrong, document, topic)))
    print(f"caught {sum(verdicts)} of {len(verdicts)}")
    assert sum(verdicts) >= 0.95 * len(verdicts)

"""Which of a table's unlike measures it is about, so that this one gets the marks."""

import re

from showtable.tools.tables.model import Table
from showtable.tools.tables.parse.periods import is_monotonic
from showtable.tools.tables.shape.rules.topic import Topic, scores
from showtable.tools.tables.typeset.names import says_nothing

_MOST_COLUMNS = 20


def with_key_column(table: Table, topic: str) -> Table:
    columns = [c for c in table.value_columns if table.columns[c].kind == "item"]
    units = {table.columns[c].unit for c in columns}
    if len(units) < 2 or len(columns) > _MOST_COLUMNS or table.records or table.order not in ("none", "rank"):
        return table
    named = _named(table, columns, topic) or _share_beside_tally(table, columns)
    sorting = {c: values for c in columns if (values := _sorted_values(table, c))}
    if len(named) == 1:
        key = named[0]
    elif named:
        return table
    elif len(sorting) == 1 or (sorting and table.order == "rank"):
        key = max(sorting, key=lambda c: (table.columns[c].better is not None, _spread(sorting[c])))
    else:
        return table
    own = table.columns[key]
    climbs = key in sorting and sorting[key][0] < sorting[key][-1]
    placed = not named and any(c.role == "rank" for c in table.columns)
    own = own.model_copy(
        update={"key": True, "better": own.better or ("lower" if climbs and placed else None)}
    )
    return table.model_copy(update={"columns": (*table.columns[:key], own, *table.columns[key + 1 :])})


def _named(table: Table, columns: list[int], topic: str) -> list[int]:
    """Those that the topic speaks of. Except in a ranking, it may as well mean a percentage beside them."""
    asked = Topic(topic)
    if not asked.says("ranking"):
        topic = "" if any(table.columns[c].unit == "%" for c in columns) else asked.parts[0]
    fits = scores([table.columns[c].name.partition(" (")[0] for c in columns], re.sub(r"\d", "", topic))
    return [c for c, fit in zip(columns, fits, strict=True) if fit]


def _share_beside_tally(table: Table, columns: list[int]) -> list[int]:
    """A bare "Count" beside a percentage is only the number of answers behind it."""
    shares = [c for c in columns if table.columns[c].unit == "%"]
    tallies = [c for c in columns if c not in shares and says_nothing(table.columns[c].name)]
    if not len(shares) == len(tallies) == len(columns) - 1 == 1:
        return []
    cells = ((row.cells[shares[0]].quantity, row.cells[tallies[0]].quantity) for row in table.rows)
    pairs = [(share.value, tally.value) for share, tally in cells if share and tally]
    most, count = max(pairs, default=(0, 0))
    return shares * all(count and abs(share - tally * most / count) <= 1 for share, tally in pairs)


def _sorted_values(table: Table, column: int) -> list[float]:
    """Its values, if the rows are in their order, and are too many for that to be chance."""
    values = [q.value for row in table.rows if row.kind == "item" and (q := row.cells[column].quantity)]
    enough = len(set(values)) > (3 if table.order == "rank" and len(values) > 7 else 4)
    return values if enough and is_monotonic(values) else []


def _spread(values: list[float]) -> float:
    return (max(values) - min(values)) / max(map(abs, values))

"""Signs in a table's figures that its largest value does not mean what it suggests."""

import re

from showtable.tools.tables.infer.columns.contents import names_rank
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Table
from showtable.tools.tables.parse.units import is_currency
from showtable.tools.tables.vocabulary.cldr import place_code
from showtable.tools.vector.story.english.grammar import (
    among,
    is_country,
    is_plural,
    mentions,
    stems,
    tokens,
)
from showtable.tools.vector.story.english.labels import bare
from showtable.tools.vector.story.english.topic import Topic

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_END = re.compile(r"(\d+(?:\.\d+)?)([kK]?)")
_MARGIN = re.compile(r"(?:±|\+/-) ?(\d+(?:\.\d+)?)")
_VALUATION = re.compile(
    r"(?:(?:at|in) )?(?:(?:current|constant|real|nominal|cash|\d{4}\S*) )+(?:prices|terms|money|dollars)"
    r"|nominal|(?:inflation.)?adjusted(?: for inflation)?"
)
_RISK_RATIO = re.compile(r"\b(?i:(?:hazard|odds|risk|rate) ratios?|relative risks?)\b|^a?(?:OR|RR|IRR|HR)\b")


def values_of(table: Table, column: int) -> list[float]:
    cells = (row.cells[column] for row in table.rows if row.kind in ("item", "other"))
    return [cell.quantity.value for cell in cells if cell.quantity]


def headers_of(table: Table) -> str:
    return " ".join(table.columns[c].name for c in table.value_columns[:8])


def is_running(table: Table) -> bool:
    return bool(table.value_columns) and all(
        table.columns[c].measure == "running" for c in table.value_columns
    )


def narrows(table: Table) -> bool:
    """Each row takes in those after it, as "At least 1 year" does."""
    values = values_of(table, table.value_columns[0])
    return table.order != "time" and values != sorted(values)


def is_ratio_to_one(table: Table) -> bool:
    """Ratios of risk, by their name or by limits that lie the same multiple above and below each."""
    if len(table.value_columns) != 1 or table.columns[at := table.value_columns[0]].unit != "":
        return False
    values = values_of(table, at)
    if not values or not 0 < min(values) <= max(values) < 20 or all(v % 1 == 0 for v in values):
        return False
    if _RISK_RATIO.search(table.columns[at].name):
        return True
    rows = [
        [float(n) for cell in row.cells[at:] for n in _NUMBER.findall(cell.text)][:3] for row in table.rows
    ]
    if not all(len(row) == 3 and row[1] < row[0] < row[2] for row in rows):
        return False
    skewed = any(low + high > 2.04 * value for value, low, high in rows)
    even = all(abs(low * high / value**2 - 1) < 0.06 for value, low, high in rows)
    return skewed and even and min(row[1] for row in rows) < 1 < max(row[2] for row in rows)


def is_doubtful(table: Table, topic: Topic) -> bool:
    if not table.value_columns or table.records:
        return False
    if why_unlike(table, topic) or is_running(table) or _is_valuation(table) or _is_mirrored(table):
        return True
    if _may_run_backwards(table, topic) or is_ratio_to_one(table):
        return True
    if table.order == "time":
        return len(table.value_columns) == 1 and (_drops_out(table, topic) or _may_build_up(table))
    return _towers(table) or _is_too_close(table)


def why_unlike(table: Table, topic: Topic) -> str:
    """What in the figures themselves would make their lengths mislead."""
    values = values_of(table, table.value_columns[0]) or [0]
    if table.columns[table.value_columns[0]].unit == "°" and max(values) - min(values) > 180:
        return "Bearings go round a circle"
    if table.order == "time":
        return ""
    if _rows_are_unlike(table) or _owes_to_width(table):
        return "Some rows may take in more than others"
    backwards = table.column_order != "time" and min(values) >= 0 and _may_run_backwards(table, topic)
    return "Nothing shows which end is the better" * backwards


def _is_valuation(table: Table) -> bool:
    """A series called "Current prices" or "Pay (cash)" says how the topic's money was valued."""
    headers = [table.columns[c].name for c in table.value_columns[:8]]
    series = table.labels[:8] if table.column_order == "time" else headers
    asides = [name.partition(" (")[2].rstrip(")") for name in series] if len(series) > 1 else []
    return any(
        _VALUATION.fullmatch(name.lower()) for name in (*map(bare, series), *asides * (len(set(asides)) > 1))
    )


def _may_run_backwards(table: Table, topic: Topic) -> bool:
    """Nothing says which end is the good one: watts per task, levels below zero, or players' bare scores."""
    columns, headers = [table.columns[c] for c in table.value_columns], headers_of(table)
    if any(column.better or column.measure == "rank" for column in columns):
        return False
    if names_rank(columns[0].name):
        return True
    about = f"{topic.text} {headers}"
    judged = any(among(word, "merit") and not among(word, "framing") for word in tokens(topic.title))
    if judged and re.search(r"\([^()]*[^\W\d] ?(?:/| per ) ?\d* ?[^\W\d][^()]*\)", about):
        return True
    if "time" in (table.order, table.column_order) or table.label_column is None:
        return False
    units = " ".join(column.unit or "" for column in columns).split()
    if "%" in units or any(map(is_currency, units)) or mentions(about, "change"):
        return False
    values = values_of(table, table.value_columns[0])
    if max(values, default=0) < 0 or units == ["°"]:
        return True
    noun = (tokens(bare(columns[0].name)) or ("",))[-1]
    counted = (
        columns[0].measure == "amount"
        and not units
        and is_plural(noun)
        and not among(noun, "measured", "money")
    )
    if counted and len(columns) == 1 and not table.computed and any(value % 1 for value in values):
        return True  # Odds have fractions, as things that are counted have not.
    unnamed = all(
        among(word, "generic", "period") or len(word.rstrip("0123456789")) < 2 for word in stems(headers)
    )
    named = topic.subject and (topic.subject.is_measure or topic.subject.is_count) and topic.by
    players = mentions(table.columns[table.label_column].name, "individual", "team")
    return players and unnamed and len(columns) > 1 and not units and not named


def _is_mirrored(table: Table) -> bool:
    """Minus signs that only put one of two series on the left."""
    if len(table.value_columns) != 2 or any(column.key for column in table.columns):
        return False
    low, high = sorted((values_of(table, c) or [0] for c in table.value_columns), key=max)
    return max(low) < 0 < min(high)


def _drops_out(table: Table, topic: Topic) -> bool:
    """Zeros in a series that is otherwise far from zero."""
    values = values_of(table, table.value_columns[0])
    rest = [value for value in values if value > 0]
    signed = min(values, default=0) < 0 and mentions(f"{topic.text} {headers_of(table)}", "signed", "change")
    return 2 < len(rest) < len(values) and max(rest) < 2 * min(rest) and not signed


def _may_build_up(table: Table) -> bool:
    """A "total" that never falls from one week or month to the next may be the total so far."""
    values, times = values_of(table, table.value_columns[0]), [row.time or 0 for row in table.rows]
    brief = max(times) < 1000 or max(times) - min(times) < len(times) / 3
    rises = len(values) > 4 and values == sorted(values) and values[-1] > 3 * values[0]
    return brief and rises and tokens(headers_of(table))[:1] == ("total",)


def _owes_to_width(table: Table) -> bool:
    """The fullest band holds the most only because it is wider than another."""
    column, bands = table.value_columns[0], []
    for r, row in enumerate(table.rows if table.order == "ordinal" else ()):
        ends = [float(n) * (1000 if k else 1) for n, k in _END.findall(table.label(r).replace(",", ""))]
        if (count := row.cells[column].quantity) and len(ends) == 2 and ends[0] < ends[1]:
            bands.append((count.value, count.value / (ends[1] - ends[0] + 1)))
    counts = len(table.value_columns) == 1 and table.columns[column].unit == ""
    return counts and bool(bands) and max(density for _, density in bands) > 1.5 * max(bands)[1]


def _rows_are_unlike(table: Table) -> bool:
    """One place under two names, bands inside bands, or a total among its parts."""
    if len(table.groups) > 1:
        return False
    if table.order == "none" and 3 * sum(row.kind == "parent" for row in table.rows) >= len(table.rows):
        return True
    labels = [table.label(r) for r, row in enumerate(table.rows[:60]) if row.kind == "item"]
    places = [place_code(label) for label in labels if is_country(label)]
    open_ended = sum(bool(re.search(r"\d ?\+\)?$", label)) for label in labels)
    if len(set(places)) < len(places) or open_ended > 1:
        return True
    values = values_of(table, table.value_columns[0])
    if len(values) < 4 or table.order != "none" or table.computed:
        return False
    *rest, last = values
    shares = table.columns[table.value_columns[0]].unit == "%"
    # A last row that is worded unlike the others, and outweighs them or is over their 100%, is no sibling.
    wordy = bool(labels[1:]) and labels[-1].count(" ") > max(1, *(label.count(" ") for label in labels[:-1]))
    if wordy and max(rest) < last and (abs(sum(rest) - 100) < 1 if shares else sum(rest) < 1.25 * last):
        return len(labels) == len(table.rows) < 12
    # In a sorted or long list, or among round figures, two often make a third by chance.
    fewest = 3 if values == sorted(values, reverse=True) or len(values) > 9 else 2
    return not shares and any(
        sum(run) == value > 100
        and (len(run) > 2 or value == max(values) or len(f"{value:.0f}".strip("0")) > 1)
        for r, value in enumerate(values[:20])
        for n in (*range(fewest, 6), len(rest))
        for run in (values[r + 1 : r + 1 + n], values[max(r - n, 0) : r])
        if len(run) == n
    )


def _towers(table: Table) -> bool:
    """People put the largest first, or else anywhere. One that towers at the end may take in the rest."""
    *rest, last = values_of(table, at := table.value_columns[0]) or [0]
    plain = table.order == "none" and table.columns[at].unit != "%" and len(table.groups) == 1
    plain = plain and all(row.kind == "item" for row in table.rows)
    if not plain or table.computed or not 2 < len(rest) < 11 or rest == sorted(rest):
        return False
    return 1.4 * max(rest) < last < 1.25 * sum(rest) and not any(map(is_country, table.labels))


def _is_too_close(table: Table) -> bool:
    """The first two are within the table's own margin of error."""
    column = table.value_columns[0]
    rows = sorted(
        ((quantity.value, r) for r, row in enumerate(table.rows) if (quantity := row.cells[column].quantity)
         and row.kind == "item"),
        reverse=True,
    )[:2]  # fmt: skip
    noted = _MARGIN.search(" ".join([table.title, *table.notes, headers_of(table)]))
    stated = (row for r, row in enumerate(table.rows) if claim_of(table.label(r)) == "margin")
    noted = noted or next((_NUMBER.search(row.cells[column].text) for row in stated), None)
    margin = 0.0
    for _, r in rows:
        own = (
            _NUMBER.search(cell.text) if head.role == "spread" else _MARGIN.search(cell.text)
            for head, cell in zip(table.columns, table.rows[r].cells, strict=True)
        )
        found = next(filter(None, own), noted)
        margin += float(found[found.lastindex or 0]) if found else 0
        bounds = [
            float(end[0])
            for head, cell in zip(table.columns, table.rows[r].cells, strict=True)
            if mentions(head.name, "bound") and (end := _NUMBER.search(cell.text.replace(",", "")))
        ]
        margin += abs(bounds[1] - bounds[0]) / 2 if len(bounds) == 2 and len(table.value_columns) != 2 else 0
    return len(rows) == 2 and rows[0][0] - rows[1][0] < margin

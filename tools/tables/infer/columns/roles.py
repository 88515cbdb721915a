"""Which column labels the rows, which group them, and which hold values."""

import re
from collections import Counter
from dataclasses import replace
from itertools import groupby, pairwise

from showtable.tools.errors import InputError
from showtable.tools.tables.blocks.split import Block
from showtable.tools.tables.infer.asked import asked_columns
from showtable.tools.tables.infer.columns.codes import is_id, unnamed_places
from showtable.tools.tables.infer.columns.contents import Nature, is_scoreline, nature_of
from showtable.tools.tables.infer.columns.helpers import helper_roles
from showtable.tools.tables.infer.columns.measures import ends_with_whole_year, measure_of
from showtable.tools.tables.infer.columns.positions import positions_among
from showtable.tools.tables.infer.rows.wording import claim_of
from showtable.tools.tables.model import Role
from showtable.tools.tables.parse.periods import is_monotonic, is_period, positions, split_period
from showtable.tools.tables.parse.quantity import is_missing, parse_figure, values_in
from showtable.tools.tables.parse.units import Unit, stated_unit
from showtable.tools.tables.reading import ColumnReading
from showtable.tools.tables.vocabulary import terms

_FIGURES = ("value", "ranges", "bands")
_SENTENCE = 60
_ROLES: dict[Nature, Role] = {
    "value": "value",
    "ranges": "value",
    "bands": "value",
    "code": "id",
    "time": "time",
}
_ASKED_NATURES: dict[Role, Nature] = {
    "value": "value", "target": "value", "spread": "value", "base": "value",
    "time": "time", "rank": "rank", "id": "code",
}  # fmt: skip
_THINGS, _NO_NAME = terms("columns.numbered"), terms("columns.remark")
_RECORDING, _STEPS = terms("columns.recording"), terms("columns.step")
_CHART = re.compile(r"[A-Z]{2,3}(?: [A-Z][\w&/]*)?")
_SERIAL = re.compile(r"[A-Z]*[-_#]?\d{3,}")


def assign_roles(block: Block) -> list[Role]:
    """What the Reading says, and the rules' choice for the rest."""
    asked: dict[int, Role] = {
        c: "text" if entry.role == "note" else entry.role for c, entry in _asked(block).items() if entry.role
    }
    roles = _guessed(block, asked)
    # The column of times that labels the rows is their label.
    asked = {c: role for c, role in asked.items() if (role, roles[c]) != ("time", "label")}
    roles = [asked.get(c) or role for c, role in enumerate(roles)]
    for c, role in helper_roles(block, roles).items():
        roles[c] = asked.get(c, role)
    return _with_places_drawn(block, roles, asked)


def _with_places_drawn(block: Block, roles: list[Role], asked: dict[int, Role]) -> list[Role]:
    """Ranks that were asked for are drawn, and not just printed, if they run over time or stand alone."""
    if "rank" not in asked.values() or "label" not in roles:
        return roles
    label = roles.index("label")
    drawn = "value" not in roles or is_period(block.rows[0].cells[label])
    return [
        "value"
        if asked.get(c) == "rank"
        and c > label
        and (drawn or is_period(block.names[c]))
        and not _asked(block)[c].optional
        else role
        for c, role in enumerate(roles)
    ]


def _asked(block: Block) -> dict[int, ColumnReading]:
    """A table has one label: the last asked for, since a patch comes after what it amends."""
    asked = asked_columns(block.reading, block.names)
    labels = [c for c, entry in asked.items() if entry.role == "label"]
    for c in labels[:-1]:
        asked[c] = ColumnReading(name=asked[c].name, role=None if asked[c].optional else "group")
    for c, entry in asked.items():
        numeric = entry.role in ("value", "target", "spread") and not entry.optional
        if numeric and not any(parse_figure(row.cells[c]) for row in block.rows):
            raise InputError(f'The column "{entry.name}" has no numbers, so it cannot be a {entry.role}.')
    return asked


def _guessed(block: Block, asked: dict[int, Role]) -> list[Role]:
    columns = [block.column(c) for c in range(len(block.names))]
    natures = [
        nature_of("position" if c and _holds_places(block, c) else name, columns[c], first=c == 0)
        for c, name in enumerate(block.names)
    ]
    if natures[-1] == "time" and len(natures) > 3 and ends_with_whole_year(block.names[1:]):
        natures[-1] = nature_of("total", columns[-1], first=False)
    if natures[:3] == ["rank", "value", "words"] and block.names[1].lower() in ("no.", "no", "#"):
        natures[1] = "code"  # a car or shirt number, between the place and the name
    _find_numeric_labels(block.names, columns, natures)
    for c in range(len(natures)):
        if natures[c] == "value" and c not in asked and is_id(block.names, columns, natures, c):
            natures[c] = "code"
    for c in positions_among(block.names, columns, natures):
        natures[c] = "code"
    for c in unnamed_places(block.names, columns, natures):
        natures[c] = "rank"
    for c, role in asked.items():
        natures[c] = _ASKED_NATURES.get(role) or (natures[c] if natures[c] == "time" else "words")
    timed = natures[0] == "time" or any(split_period(name)[0] for name in block.names[1:])
    if not set(_FIGURES) & set(natures) and natures[0] != "rank" and timed:
        # With nothing else to draw, places over time are the values.
        natures = ["value" if n == "rank" and c not in asked else n for c, n in enumerate(natures)]
    roles = [_ROLES.get(nature, "text") for nature in natures]
    named = [c for c, nature in enumerate(natures) if nature in ("words", "time", "code")]
    named = [c for c in named if asked.get(c, "time") in ("label", "time")]
    if "rank" in natures:
        rank = natures.index("rank")
        if not named and rank not in asked:
            named = [rank]
        elif (
            not named
            or rank < named[0]
            or (natures.count("rank") == 1 and is_monotonic(places_of(columns[rank])))
        ):
            roles[rank] = "rank"
    if natures[0] == "empty" and all(row.group for row in block.rows):
        roles[0] = "group"
    first_value = roles.index("value") if "value" in roles else len(roles)
    while (
        len(named) > 1
        and not {"label", "group"} & {asked.get(c) for c in named[:2]}
        and named[1] < max(first_value, named[0] + 2)
        and _groups(columns[named[0]], columns[named[1]])
    ):
        outer, inner = columns[named[0]], columns[named[1]]
        # Each year with the same few names under it: the names are series over time.
        series = natures[named[0]] == "time" and len(named) == 2 and _are_series(outer, inner)
        roles[named.pop(series)] = "group"
    if named:
        label = next((c for c in named if asked.get(c) == "label"), None)
        if label is None:
            dated = [c for c in named if c in asked and "label" not in asked.values()]
            label = dated[0] if len(dated) == 1 else _label(named, block.names, natures, columns, first_value)
        roles[label] = "label"
        if "group" not in (*roles, *asked.values()) and len(set(columns[label])) < len(block.rows):
            # Labels that repeat may be told apart by a column that comes in runs.
            owner = next((c for c in named if c != label and _divides(columns[c], columns[label])), None)
            if owner is not None:
                roles[owner] = "group"
        elif not {"group", "rank", "time"} & {*roles, *asked.values()} and not block.rows[0].group:
            beside = label + 1
            if (
                beside in named
                and beside + 1 == first_value < len(roles)
                and natures[label] == natures[beside] == "words"
                and _are_sections(columns[beside], columns[beside + 1])
            ):
                roles[beside] = "group"
    return roles


def places_of(texts: list[str]) -> list[float]:
    """The places in a column of ranks: 2 for `T2`, `=2` and `2nd`."""
    return [figure.value for text in texts if (figure := parse_figure(text.strip("#=T.stndrh")))]


def _holds_places(block: Block, column: int) -> bool:
    """As under "Chart positions", or under US and UK in a list of singles."""
    if "position" in block.banner.lower():
        return True
    charted = _CHART.fullmatch(block.names[column]) and any(map(_RECORDING.matches, block.names[:3]))
    return bool(charted) and max(places_of(block.column(column)), default=0) <= 200


def grouped(block: Block, roles: list[Role]) -> Block:
    """The block with its group columns copied into each row's group."""
    block = _with_summaries_labelled(block, roles)
    levels = [c for c, role in enumerate(roles) if role == "group"]
    if not levels:
        return block
    label = roles.index("label") if "label" in roles else None
    path = [""] * len(levels)
    rows = []
    for row in block.rows:
        cells = list(row.cells)
        typed = [n for n, c in enumerate(levels) if cells[c]]
        if typed:
            path = path[: typed[0]] + [cells[c] for c in levels[typed[0] :]]
        shown = path
        if typed and label is not None and cells[label] in ("", "-", "–", "—"):
            # A row with no label of its own, such as a total, goes by its innermost group's name.
            inner = levels[typed[-1]]
            cells[label], cells[inner] = cells[inner], cells[label]
            shown = path[: typed[-1]]
        rows.append(row._replace(cells=cells, group=" · ".join(filter(None, [row.group, *shown]))))
    return replace(block, rows=rows)


def _with_summaries_labelled(block: Block, roles: list[Role]) -> Block:
    """`Total` is often typed in the first column, even where that holds ranks and not the labels.
    Where it spanned several columns, it may have been copied into each."""
    if roles[0] not in ("rank", "text", "id", "time") or "label" not in roles:
        return block
    label = roles.index("label")
    rows = [
        row._replace(
            cells=[
                row.cells[0] if c == label else "" if text == row.cells[0] else text
                for c, text in enumerate(row.cells)
            ]
        )
        if row.cells[label] in ("", row.cells[0]) and claim_of(row.cells[0])
        else row
        for row in block.rows
    ]
    return replace(block, rows=rows)


def _find_numeric_labels(names: list[str], columns: list[list[str]], natures: list[Nature]) -> None:
    """Numbers and ranges that name their rows are not values, whatever they look like."""
    for c, nature in enumerate(natures[:3]):
        if nature == "bands" and _repeats(columns[c]):
            natures[c] = "words"
        if not any(later in _FIGURES for later in natures[c + 1 :]):
            break
        leads = c == 0 or (c == 1 and natures[0] == "words" and _repeats(columns[0]))
        if nature == "bands" or (nature == "ranges" and leads):
            natures[c] = "words"
        elif nature == "value" and leads and _STEPS.within(names[c]) and not stated_unit(names[c]).base:
            natures[c] = "code" if c == 0 or _repeats(columns[c]) else nature
    unlabelled = not {"words", "time", "code", "rank"} & set(natures)
    if unlabelled and natures[0] == "value" and "value" in natures[1:] and _numbers_rows(names, columns[0]):
        natures[0] = "code"


def _numbers_rows(names: list[str], texts: list[str]) -> bool:
    """In a table of numbers alone, does the first column say which row is which?"""
    values = values_in(texts[:300])
    if len(values) < 2 or len(set(values)) < len(values) or is_period(names[0]):
        return False
    if is_monotonic(values) or _THINGS.matches(names[0]) or is_period(names[1]):
        return True
    measured = measure_of(names[0]) or stated_unit(names[0]) != Unit()
    return len(names) == 2 and not measured and all(text.isdecimal() for text in texts)


def _repeats(texts: list[str]) -> bool:
    return len(set(texts)) * 3 <= len(texts) * 2


def _groups(outer: list[str], inner: list[str]) -> bool:
    """Is `outer` left blank or repeated, while `inner` names each row within it?"""
    count = len(outer)
    if not outer[0] and len(set(outer)) < 2:
        return False
    if "" in outer:
        if outer.index("") == count - 1 and not inner[-1]:  # only a closing total is blank
            return _groups(outer[:-1], inner[:-1])
        blanks = [name for text, name in zip(outer, inner, strict=True) if not text]
        nested = "" in inner and not any(
            text and not name for text, name in zip(outer[:-1], inner, strict=False)
        )
        return bool(outer[0]) and len(blanks) * 5 >= count and (all(blanks) or nested)
    if not _repeats(outer) or sum(map(len, inner)) > _SENTENCE * 1.5 * count:
        return False
    if sum(map(is_missing, inner)) * 4 > count:
        return False
    if _in_runs(outer):
        return len(set(zip(outer, inner, strict=True))) > len(set(outer))
    return not _in_runs(inner) and len(set(inner)) < count == len(set(zip(outer, inner, strict=True)))


def _are_series(times: list[str], names: list[str]) -> bool:
    return all(times) and len(set(times)) > 2 and len(set(names)) * 2 <= len(names)


def _divides(owner: list[str], labels: list[str]) -> bool:
    return (
        all(owner)
        and len(set(owner)) * 2 <= len(owner)
        and _in_runs(owner)
        and len(set(zip(owner, labels, strict=True))) == len(labels)
    )


def _are_sections(texts: list[str], values: list[str]) -> bool:
    """A short list that was typed kind by kind, and not by size."""
    sizes = Counter(texts).values()
    if not (len(texts) <= 20 and 1 < len(sizes) < 5 and min(sizes) > 1 and all(texts) and _in_runs(texts)):
        return False
    return not is_monotonic(values_in(values))


def _in_runs(texts: list[str]) -> bool:
    return sum(1 for _ in groupby(texts)) == len(set(texts))


def _label(
    named: list[int], names: list[str], natures: list[Nature], columns: list[list[str]], first_value: int
) -> int:
    """The first column of names, unless a later one plainly names the rows better."""
    count = len(columns[0])
    unique = {c for c in named if natures[c] == "words" and len(set(columns[c])) == count}

    def fault(c: int) -> int:
        texts = columns[c]
        distinct = len(set(texts) - {""})
        return (
            2 * (sum(map(len, texts)) > _SENTENCE * 1.5 * count)
            + 2 * (texts.count("") * 2 > count)
            + (
                natures[c] == "code"
                or (all(_SERIAL.fullmatch(text) for text in texts[:5]) and natures[c] == "words")
            )
            + 2 * (distinct * 2 <= count or (natures[c] == "time" and distinct < count - texts.count("")))
            + dates_events(c)
            + (natures[c] == "words" and distinct * 10 < (count - texts.count("")) * 8 and c + 1 in unique)
            + 2 * (_NO_NAME.matches(names[c]) or all(map(is_scoreline, texts[:5])))
        )

    def dates_events(c: int) -> bool:
        """Days, or uneven dates, beside names that seldom repeat are a list of events, not a series."""
        named_next = natures[c] == "time" and c + 1 < first_value and natures[c + 1 : c + 2] == ["words"]
        if not (named_next and count * 0.7 <= len(set(columns[c + 1]) - {""})):
            return False
        steps = [abs(b - a) for a, b in pairwise(positions(columns[c]) or [])]
        daily = bool(steps) and max(steps) < 2 / 365
        return daily or (bool(steps) and max(steps) > 1.2 * min(steps))

    leading = [c for c in named if c < first_value] or named
    if natures[leading[-1]] == "time" and not is_monotonic(positions(columns[leading[-1]]) or []):
        # Dates in no order belong to the rows' names, wherever those stand.
        leading = sorted(unique) or leading
    if all(natures[c] == "code" for c in leading):  # a name is better than a number, wherever it stands
        leading += sorted(unique)
    return min(leading[:4], key=fault)

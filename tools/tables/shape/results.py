"""Figures that a table of results holds inside its text: a game's margin, a team's wins, a winner's share."""

import re
from dataclasses import replace
from itertools import pairwise

from showtable.tools.tables.shape.fields import Field, Fields
from showtable.tools.tables.vocabulary import terms

_PAIR = re.compile(r"(?:([wltd]) )?(\d{1,3}) ?[-–] ?(\d{1,3})(?: ?[-–] ?(\d{1,3}))?(?: \(.*\))?", re.I)
_PERCENT = re.compile(r"(\d+(?:\.\d+)?) ?%")
_RECORD = terms("columns.record")
_SIDES = {"w": 1, "l": -1, "t": 0, "d": 0}
_FEWEST, _MOST = 4, 200

_Pairs = list[re.Match[str]]
_Worked = tuple[Field, dict[str, list[str]], str]
"""The column that was read, the columns made from it, and the note that says so."""


def with_results(source: Fields) -> tuple[Fields, list[str]] | None:
    """A table with nothing to draw, with such columns added; and the columns that then tell its story."""
    if {"value", "target"} & set(source.roles) or not _FEWEST <= len(source) <= _MOST:
        return None
    texts = [f for f in source.fields if f.role == "text"]
    pairs = {f: found for f in texts if len(found := _pairs(f)) == len(source)}
    worked = _margins(pairs) or _records(pairs) or next(filter(None, map(_largest_shares, texts)), None)
    if not worked or any(map(source.get, worked[1])):
        return None
    origin, made, note = worked
    kept = [origin]
    names = source.block.names
    if "Margin" in made:  # the margin is not that of the team beside it
        kept = [f for f in source.fields[: (origin.index or 0) + 1] if f.role != "id"]
        names = ["Opponent" if name.lower() == "team" else name for name in names]
    lines = zip(source.block.rows, *made.values(), strict=True)
    block = replace(
        source.block,
        names=[*names, *made],
        rows=[row._replace(cells=[*row.cells, *cells]) for row, *cells in lines],
        notes=[note, *source.block.notes],
    )
    shown = (name for name, f in zip(names, source.fields, strict=False) if f in kept or f.role == "label")
    return source.extended(block), [*filter(None, shown), *made]


def _pairs(column: Field) -> _Pairs:
    return [pair for text in column.texts if (pair := _PAIR.fullmatch(text))]


def _outcomes(record: _Pairs) -> list[int] | None:
    """Of each game after the first, if this is a tally of wins and losses that grows by one a row."""
    tallies = ([int(n or 0) for n in pair.groups()[1:]] for pair in record)
    steps = [[b - a for a, b in zip(*two, strict=True)] for two in pairwise(tallies)]
    return [won - lost for won, lost, _ in steps] if all(sorted(s) == [0, 0, 1] for s in steps) else None


def _margins(pairs: dict[Field, _Pairs]) -> _Worked | None:
    """A score alone does not say whose it is. A W or an L does, and so does a running record."""
    records = {f: outcomes for f, own in pairs.items() if (outcomes := _outcomes(own))}
    scores = [f for f, own in pairs.items() if f not in records and not any(pair[4] for pair in own)]
    if len(scores) != 1:
        return None
    gaps = [int(pair[2]) - int(pair[3]) for pair in pairs[scores[0]]]
    signs = [(gap > 0) - (gap < 0) for gap in gaps]
    sides = [_SIDES[pair[1].lower()] for pair in pairs[scores[0]] if pair[1]]
    if len(sides) < len(gaps):
        if signs[1:] not in records.values() or len(set(signs[1:])) < 2:
            return None
        sides = signs
    if any(bool(side) != bool(gap) for side, gap in zip(sides, gaps, strict=True)):
        return None
    margins = [f"{side * abs(gap):+}" if side else "0" for side, gap in zip(sides, gaps, strict=True)]
    won = f"{sides.count(1)} of these {len(sides)} games"
    return (
        scores[0],
        {"Margin": margins},
        f"Margins are worked out from the scores. Above zero is a win: {won}.",
    )


def _records(pairs: dict[Field, _Pairs]) -> _Worked | None:
    for f, own in pairs.items():
        if _RECORD.closes(f.name) and not _outcomes(own) and not _outcomes(own[::-1]):
            if any(pair[1] or pair[4] for pair in own) or not _are_of_one_season(own):
                return None
            made = {"Won": [pair[2] for pair in own], "Lost": [pair[3] for pair in own]}
            return f, made, f"Wins and losses are those of “{f.name}”."
    return None


def _are_of_one_season(records: _Pairs) -> bool:
    """Rivals have played about as often as each other. One team's record keeps growing."""
    played = [int(pair[2]) + int(pair[3]) for pair in records]
    return max(played) - min(played) <= max(1, max(played) // 5)


def _largest_shares(column: Field) -> _Worked | None:
    """As in `Ada 66.2% Bo 33.8%`, where the shares in a cell make a whole."""
    cells = [_PERCENT.findall(text) for text in column.texts]
    contests = [list(map(float, shares)) for shares in cells if shares]
    if len(contests) < max(3, len(cells) / 2) or not all(s[1:] and 90 < sum(s) < 101 for s in contests):
        return None
    largest = [f"{max(shares, key=float)}%" if shares else "" for shares in cells]
    return column, {"Winning share": largest}, f"The winning share is the largest under “{column.name}”."

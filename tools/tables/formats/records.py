"""JSON and JSON Lines: records, columns, rows, or labels with their values."""

import json
import re
from collections.abc import Iterator
from typing import Any

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.grid import Grid, Line, Source, clean, trimmed
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.limits import MAX_DEPTH, Budget
from showtable.tools.tables.vocabulary import terms

_OPENING = re.compile(r'\[\s*(?:[\[{]|\]\s*$|["\d][^\n]*,[^\n]*\]\s*$)|\{\s*["}]')
_WRAPPER = terms("cells.wrapper")
_SPACE = re.compile(r"\s*")


def looks_like_json(start: str) -> bool:
    return _OPENING.match(start) is not None


def read_json(text: str, budget: Budget) -> Source:
    try:
        values = list(_values(text, budget))
    except json.JSONDecodeError as error:
        raise InputError(f"The JSON is not valid at line {error.lineno}: {error.msg}.") from error
    except RecursionError as error:
        raise _too_deep() from error
    source = Source([])
    _collect(values[0] if len(values) == 1 else values, "", source, budget, 0)
    if len(source.grids) == 1:
        source.fallback_title, source.grids[0].title = source.grids[0].title, ""
    return source


def _values(text: str, budget: Budget) -> Iterator[Any]:
    """Each value in the text. Integers stay text, since one of a million digits is slow to convert."""
    objects = 0

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        nonlocal objects
        objects += 1
        budget.foresee(objects)
        record: dict[str, Any] = {}
        for key, value in pairs:
            if key in record:
                raise InputError(f"A JSON object has the key {json.dumps(key[:40])} twice.")
            record[key] = value
        return record

    decoder = json.JSONDecoder(parse_int=str, object_pairs_hook=unique, strict=False)
    at = count = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        value, at = decoder.raw_decode(text, space.end())
        budget.foresee(rows=(count := count + 1))
        yield value


def _collect(value: Any, name: str, source: Source, budget: Budget, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict | list):
        budget.foresee(rows=len(value))
    if (lines := _lines(value, budget)) is not None:
        title = "" if _WRAPPER.matches(name) else name
        source.grids.append(Grid(lines, clean(title), convention="typed"))
        return
    for key, inner in value.items() if isinstance(value, dict) else ():
        if isinstance(inner, dict | list) and inner and (_is_nested(inner) or not _has_rows(value)):
            _collect(inner, key, source, budget, depth + 1)
        elif key != "schema":
            pairs = _flat({key: inner}, depth)
            budget.spend([*pairs, *pairs.values()])
            if key.lower() in ("title", "name") and not source.title:
                source.title = pairs.popitem()[1] if pairs else ""
            source.notes += [f"{label}: {text}" for label, text in pairs.items() if text]


def _is_nested(value: dict[str, Any] | list[Any]) -> bool:
    return any(
        isinstance(inner, dict | list) for inner in (value.values() if isinstance(value, dict) else value)
    )


def _has_rows(value: dict[str, Any]) -> bool:
    return any(isinstance(inner, list) and _is_nested(inner) for inner in value.values())


def _lines(value: Any, budget: Budget) -> list[Line] | None:
    """The table that this value is, or None if it only holds tables."""
    header, rows = _table(value, budget)
    if rows is None:
        return None
    lines = [] if header is None else [Line([_text(name, 0) for name in header], header=True)]
    budget.spend(lines[0].cells if lines else [])
    for row in rows:
        budget.foresee(len(row))
        lines.append(Line(trimmed([_text(cell, 0) for cell in row])))
        budget.spend(lines[-1].cells or [""])
    return lines


def _table(value: Any, budget: Budget) -> tuple[list[Any] | None, Any]:
    if isinstance(value, list):
        if any(isinstance(row, dict) for row in value):
            records = [_flat(row if isinstance(row, dict) else {"": row}, 0) for row in value]
            names = list({name: None for record in records for name in record})
            budget.foresee(len(names) * len(records))
            return names, ([record.get(name) for name in names] for record in records)
        return None, (row if isinstance(row, list) else [row] for row in value)
    if not isinstance(value, dict):
        return None, None
    inners = list(value.values())
    header, rows = value.get("columns", value.get("headers")), value.get("data", value.get("rows"))
    if isinstance(header, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
        index = value.get("index")
        if isinstance(index, list) and len(index) == len(rows) and not _are_positions(index):
            return ["", *header], ([label, *row] for label, row in zip(index, rows, strict=True))
        return header, rows
    if not _is_nested(value):
        return [], map(list, value.items())
    if all(isinstance(inner, list) and not _is_nested(inner) for inner in inners):
        return list(value), (
            [i[r] if r < len(i) else None for i in inners] for r in range(max(map(len, inners)))
        )
    if all(isinstance(inner, dict) and not _has_rows(inner) for inner in inners):
        keys = list({key: None for inner in inners for key in inner})
        budget.foresee(len(keys) * len(inners))
        if _are_positions(keys):  # as pandas writes by default
            return list(value), ([inner.get(key) for inner in inners] for key in keys)
        return _table([{"": key, **inner} for key, inner in value.items()], budget)
    return None, None


def _are_positions(keys: list[Any]) -> bool:
    return "0" in keys and all(isinstance(key, str) and key.isdigit() for key in keys)


def _flat(record: dict[str, Any], depth: int) -> dict[str, str]:
    if depth > MAX_DEPTH:
        raise _too_deep()
    flat: dict[str, str] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= {f"{key} · {name}": text for name, text in _flat(value, depth + 1).items()}
        else:
            flat[key] = _text(value, depth)
    return flat


def _text(value: Any, depth: int) -> str:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if isinstance(value, dict):
        return "; ".join(f"{key}: {text}" for key, text in _flat(value, depth + 1).items())
    if isinstance(value, list):
        return "; ".join(_text(item, depth + 1) for item in value)
    return str(value).lower() if isinstance(value, bool) else clean(stored_text(value))


def _too_deep() -> InputError:
    return InputError(f"The JSON is nested more than {MAX_DEPTH} levels deep, so it is not a table.")

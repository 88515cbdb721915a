"""The command line's flags and `visualize`'s keywords, as a patch."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict, Unpack, get_args

from pydantic import ValidationError

from showtable.tools.errors import InputError
from showtable.tools.tables.parse.periods import positions
from showtable.tools.tables.reading import Better, ColumnRole, RowRole
from showtable.tools.tables.shape.model import Grain
from showtable.tools.vector.design import Design

Several = str | Iterable[str]
Pairs = Several | Mapping[Any, str]
"""Texts such as `Belgium=red`, or a mapping."""


class Flags(TypedDict, total=False):
    form: str | None
    theme: str | None
    kit: str | None
    headline: str | None
    subtitle: str | None
    footnote: str | None
    source: str | None
    highlight: Several | None
    color: Pairs | None
    rename: Pairs | None
    note: Pairs | None
    line: float | Pairs | None
    shade: Pairs | None
    log: Several | None
    decimals: int | None
    as_: Pairs | None
    better: Better | None
    by: Several | None
    sum: str | None
    mean: str | None
    median: str | None
    count: bool | None
    where: Pairs | None
    all: bool | None
    top: int | None
    columns: Several | None


def patch_from(**flags: Unpack[Flags]) -> Design:
    given: dict[str, Any] = {name: value for name, value in flags.items() if value not in (None, (), [])}
    patch: dict[str, Any] = {
        name: given[name]
        for name in ("theme", "headline", "subtitle", "footnote", "source", "decimals")
        if name in given
    }
    panel = {"form": given.get("form"), "log": _several(given.get("log"))}
    panel = {name: value for name, value in panel.items() if value}
    lists = {
        "highlight": _several(given.get("highlight")),
        "colors": [{"label": a, "color": b} for a, b in _pairs(given, "color", "LABEL=COLOUR", last=True)],
        "rename": [{"label": a, "text": b} for a, b in _pairs(given, "rename", "OLD=NEW")],
        "notes": [_note(a, b) for a, b in _pairs(given, "note", "LABEL=TEXT")],
        "lines": [{"value": _number(a), "text": b} for a, b in _pairs(given, "line")],
        "ranges": [_range(a, b) for a, b in _pairs(given, "shade")],
        "panels": [panel] * bool(panel),
        "reading": _reading(given),
        "shape": _shape(given),
    }
    if "kit" in given:
        patch["kit"] = None if given["kit"] == "none" else given["kit"]
    try:
        return Design.model_validate(patch | {name: value for name, value in lists.items() if value})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


def _several(value: Any) -> list[str]:
    return [] if value is None else [str(each) for each in (value if _is_list(value) else [value])]


def _is_list(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def _pairs(given: Mapping[str, Any], flag: str, shape: str = "", last: bool = False) -> list[tuple[str, str]]:
    """With a `shape`, the part after the = is required."""
    if isinstance(value := given.get(flag), Mapping):
        return [(str(key), str(text)) for key, text in value.items()]
    pairs = []
    for text in _several(value):
        before, equals, after = text.rpartition("=") if last else text.partition("=")
        if shape and not (equals and before.strip()):
            raise InputError(f"--{flag.rstrip('_')} takes {shape}, not {text!r}.")
        pairs.append((before.strip(), after.strip()))
    return pairs


def _number(text: str) -> float:
    try:
        return float(re.sub(r",(?=\d{3}(?!\d))|[%$€£]", "", text).replace("−", "-"))
    except ValueError:
        if (dates := positions([text])) and dates[0] > 1000:
            return dates[0]
        raise InputError(
            f"--line takes VALUE or VALUE=TEXT, such as 36=Target; {text!r} is no number or date."
        ) from None


def _note(place: str, text: str) -> dict[str, str]:
    label, _, series = place.partition("|")
    return {"label": label.strip(), "text": text} | ({"series": series.strip()} if series else {})


def _range(ends: str, text: str) -> dict[str, str]:
    start, dots, end = ends.partition("..")
    if not (start and dots and end):
        raise InputError(f"--shade takes START..END or START..END=TEXT, not {ends!r}.")
    return {"start": start.strip(), "end": end.strip(), "text": text}


def _reading(given: Mapping[str, Any]) -> dict[str, Any]:
    reading: dict[str, Any] = {"better": given["better"]} if "better" in given else {}
    for name, role in _pairs(given, "as_", "NAME=ROLE", last=True):
        if role in get_args(ColumnRole):
            reading.setdefault("columns", []).append({"name": name, "role": role})
        elif role in get_args(RowRole):
            reading.setdefault("rows", []).append({"label": name, "role": role})
        else:
            raise InputError(
                f"{role!r} is no role. A column may be {', '.join(get_args(ColumnRole))}; "
                f"a row may be {', '.join(get_args(RowRole))}."
            )
    return reading


def _shape(given: Mapping[str, Any]) -> dict[str, Any]:
    shape = {name: given[name] for name in ("top", "all") if given.get(name, False) is not False}
    if "columns" in given:
        shape["columns"] = _several(given["columns"])
    if by := given.get("by"):
        keys = (
            re.fullmatch(rf"(.*?)(?::({'|'.join(get_args(Grain))}))?", key.strip(), re.DOTALL)
            for key in (by.split(",") if isinstance(by, str) else by)
        )
        shape["by"] = [{"column": key[1], "grain": key[2]} for key in keys if key]
    operations = [name for name in ("sum", "mean", "median", "count") if given.get(name)]
    if len(operations) > 1:
        raise InputError(f"Give only one of --{' and --'.join(operations)}.")
    for name in operations:
        shape["summary"] = {"operation": name, "column": None if name == "count" else given[name]}
    where = given.get("where")
    for text in [f"{a}={b}" for a, b in where.items()] if isinstance(where, Mapping) else _several(where):
        if not (found := re.fullmatch(r"(.+?)\s*(!=|<=|>=|=|<|>)\s*(.*)", text.strip(), re.DOTALL)):
            raise InputError(f"--where takes COLUMN=VALUE, or != < > <= >= in place of =, not {text!r}.")
        shape.setdefault("where", []).append({"column": found[1], "test": found[2], "value": found[3]})
    return shape

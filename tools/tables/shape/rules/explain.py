"""What the rules added to a Shape, as sentences with the flag that overrules each."""

import shlex
from collections.abc import Iterable, Iterator

from showtable.tools.tables.shape.fields import Fields
from showtable.tools.tables.shape.model import Filter, Shape
from showtable.tools.tables.shape.words import listing

_DONE = {"sum": "summed", "mean": "averaged", "median": "reduced to medians"}


def assumptions(asked: Shape, shape: Shape, source: Fields) -> Iterator[str]:
    added = {name for name in shape.model_fields_set if getattr(shape, name) != getattr(asked, name)}
    guessed = shape.where[len(asked.where) :]
    for column in dict.fromkeys(f.column for f in guessed):
        yield _of_filters(column, [f for f in guessed if f.column == column])
    if {"by", "summary"} & added:
        yield _of_groups(shape)
    if "layout" in added and shape.layout == "points":
        yield f"Each row is a point: “{shape.columns[1]}” against “{shape.columns[0]}” (--columns, or --all)."
    elif "columns" in added and not shape.summary:
        drawn = [name for name in shape.columns if source[name].kind == "number"] or shape.columns
        yield f"The values drawn are those of {_quoted(drawn)} (--columns, or --all)."
    if "subtract" in added:
        marks = _quoted(f.value for f in shape.subtract)
        yield f"Rows marked {marks} are taken off the totals (--sum adds every row)."
    if "drop" in added:
        yield f"Left out as constant, a code or a remark: {_quoted(shape.drop)} (--all)."
    if "top" in added:
        yield f"Only the {shape.top} {shape.end} are drawn (--top N, or --all)."
    elif "end" in added:
        yield f"--top keeps the {shape.end} values (in a design, set shape.end; or --better higher)."
    if "series" in added:
        yield f"Only the {shape.series} largest series are drawn (--where, or --all)."
    if "sample" in added:
        yield f"A random sample of {shape.sample:,} rows is drawn (--where narrows the rows instead)."


def _of_filters(column: str, filters: list[Filter]) -> str:
    flags = f"--where {shlex.quote(f'{column}=…')}, or --all"
    if filters[0].test == "!=":
        return f"Left out, as covering or undoing other rows: {_quoted(f.value for f in filters)} ({flags})."
    tests = [f"{f.test} {f.value}".removeprefix("= ") for f in filters]
    kept = listing(tests, last="or" if filters[0].test == "=" else "and")
    return f"Only rows where “{column}” is {kept} are kept ({flags})."


def _of_groups(shape: Shape) -> str:
    by = listing([f"the {key.grain} of " * bool(key.grain) + f"“{key.column}”" for key in shape.by])
    if shape.by and shape.by[0].width:
        return f"The values of {by} are counted in bins {shape.by[0].width:g} wide (--by, or --all)."
    if (summary := shape.summary) is None:
        return f"The rows are arranged by {by} (--by, or --all)."
    if summary.operation == "count":
        what = "Rows are counted" if shape.by else f"The answers to {_quoted(shape.columns)} are counted"
    else:
        names = [summary.column] if summary.column else shape.columns
        what = f"The values of {_quoted(names)} are {_DONE[summary.operation]}"
    return f"{what}{f' by {by}' * bool(by)} (--by with --sum, --mean, --median or --count; or --all)."


def _quoted(names: Iterable[str]) -> str:
    return listing([f"“{name}”" for name in names])

"""What the rules added to a Shape, as sentences with the flag that overrules each."""

import shlex
from collections.abc import Iterator

from showtable.tools.tables.shape.apply import listing
from showtable.tools.tables.shape.model import Shape

_DONE = {"sum": "summed", "mean": "averaged", "median": "reduced to medians"}


def assumptions(asked: Shape, shape: Shape) -> Iterator[str]:
    added = {name for name in shape.model_fields_set if getattr(shape, name) != getattr(asked, name)}
    guessed = shape.where[len(asked.where) :]
    for column in dict.fromkeys(f.column for f in guessed):
        own = [f for f in guessed if f.column == column]
        flag = f"--where {shlex.quote(f'{column}=…')}, or --all"
        if own[0].test == "!=":
            yield f"{listing([f'“{f.value}”' for f in own])} left out, as covering other rows ({flag})."
        else:
            kept = listing(
                [f"{f.test} {f.value}".removeprefix("= ") for f in own],
                last="or" if own[0].test == "=" else "and",
            )
            yield f"Only rows where “{column}” is {kept} are kept ({flag})."
    by = listing([f"the {k.grain} of “{k.column}”" if k.grain else f"“{k.column}”" for k in shape.by])
    if {"by", "summary"} & added and shape.by and shape.by[0].width:
        yield f"The values of {by} are counted in bins {shape.by[0].width:g} wide (--by, or --all for the rows)."
    elif {"by", "summary"} & added and (summary := shape.summary):
        names = listing([f"“{name}”" for name in ([summary.column] if summary.column else shape.columns)])
        what = (
            "Rows are counted"
            if summary.operation == "count"
            else f"Values of {names} are {_DONE[summary.operation]}"
        )
        yield f"{what}{f' by {by}' * bool(by)} (--by with --sum, --mean, --median or --count; or --all)."
    elif "by" in added and shape.by[1:]:
        how = "as flows" if shape.layout == "flows" else "as one chart"
        yield f"The rows are arranged by {by}, {how} (--by, or --all)."
    if "layout" in added and shape.layout == "points":
        yield f"Each row is a point: “{shape.columns[1]}” against “{shape.columns[0]}” (--columns, or --all)."
    elif "columns" in added and not shape.summary and not shape.by:
        yield f"Of the columns of numbers, only {listing([f'“{name}”' for name in shape.columns])} drawn (--columns, or --all)."
    elif "columns" in added and not shape.summary and "by" in added:
        yield f"The values are those of {listing([f'“{name}”' for name in shape.columns])} (--columns)."
    if "drop" in added and not shape.columns:
        yield f"{listing([f'“{name}”' for name in shape.drop])} left out, as constant, a code or a remark (--all)."
    if "top" in added:
        yield f"Only the {shape.top} {shape.end} are drawn (--top N, or --all)."
    if "series" in added:
        yield f"Only the {shape.series} largest series are drawn (--top N, --where, or --all)."
    if "sample" in added:
        yield f"A random sample of {shape.sample:,} rows is drawn (--where narrows the rows instead)."

"""pandas DataFrames and Series. pandas is not imported: whoever passes one has done that."""

from typing import Any

from showtable.tools.tables.formats.grid import Grid, Line, Source, clean, trimmed
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.limits import Budget


def read_frame(frame: Any, budget: Budget) -> Source:
    if frame.ndim == 1:
        frame = frame.to_frame(frame.name or "")
    budget.foresee(frame.size)
    index = frame.index
    # Unnamed integers are row positions, perhaps sorted or filtered, unless they are all years.
    positional = (
        index.names == [None] and index.dtype.kind in "iu" and not ((index >= 1800) & (index < 2100)).all()
    )
    levels = [] if positional else [index.get_level_values(i).to_series() for i in range(index.nlevels)]
    columns = [_texts(series) for series in [*levels, *(frame.iloc[:, i] for i in range(frame.shape[1]))]]
    depth = frame.columns.nlevels
    numbered = depth == 1 and list(frame.columns) == list(range(frame.shape[1]))
    lines = []
    for level in range(depth):
        corner = [series.name if level == depth - 1 else None for series in levels]
        names = [*corner, *([] if numbered else frame.columns.get_level_values(level))]
        texts = [clean(stored_text(name)) for name in names]
        lines.append(Line(["" if text.startswith("Unnamed: ") else text for text in texts], header=True))
    lines += [Line(trimmed(list(row))) for row in zip(*columns, strict=True)]
    for line in lines:
        budget.spend(line.cells)
    return Source([Grid(lines, convention="typed")])


def _texts(series: Any) -> list[str]:
    if str(series.dtype).lower() in ("float16", "float32"):  # widening would add digits that were never there
        series = series.astype(str).where(series.notna()).astype(float)
    return [
        "" if absent else clean(stored_text(value))
        for value, absent in zip(series, series.isna(), strict=True)
    ]

"""DataFrames and Parquet files. pandas and the like are not imported: whoever passes one has done that."""

import io
from collections.abc import Iterable
from typing import Any

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.grid import Grid, Line, Source, clean, trimmed
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.limits import Budget


def read_frame(frame: Any, budget: Budget) -> Source:
    if hasattr(frame, "iloc"):
        return _from_pandas(frame, budget)
    import narwhals

    table = narwhals.from_native(frame, pass_through=True, allow_series=True)
    if isinstance(table, narwhals.Series):
        table = table.to_frame()
    elif isinstance(table, narwhals.LazyFrame):
        table = table.head(budget.rows + 1).collect()
    if not isinstance(table, narwhals.DataFrame):
        raise InputError(f"A table is text, a Path, bytes or a DataFrame, not {type(frame).__name__}.")
    budget.foresee(len(table) * len(table.columns), len(table))
    columns = [(series.to_list(), series.dtype == narwhals.Float32) for series in table.iter_columns()]
    return _from_columns(table.columns, columns, budget)


def read_parquet(data: bytes, budget: Budget) -> Source:
    try:
        from arro3.core import DataType
        from arro3.io import read_parquet
    except ImportError as error:
        raise InputError("Parquet needs an extra. In the clone, run: pip install '.[parquet]'") from error
    try:
        reader = read_parquet(io.BytesIO(data))
        names = reader.schema.names
        columns: list[list[Any]] = [[] for _ in names]
        for batch in reader:
            rows = len(columns[0]) + batch.num_rows
            budget.foresee(rows * len(names), rows)
            for column, values in zip(columns, batch.columns, strict=True):
                column += values.to_pylist()
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # on a damaged file arro3 panics, which is no Exception
        raise InputError("The Parquet file is damaged, or has a type that cannot be read.") from error
    single = [DataType.is_float32(field) for field in reader.schema.types]
    names = ["" if name.startswith("__index_level_") else name for name in names]
    return _from_columns(names, zip(columns, single, strict=True), budget)


def _from_columns(names: list[str], columns: Iterable[tuple[list[Any], bool]], budget: Budget) -> Source:
    """Each column comes with whether it is in single precision, which has only 7 true digits."""
    texts = [
        ["" if value != value else clean(stored_text(value, 7 if single else 12)) for value in values]
        for values, single in columns
    ]
    lines = [Line(list(map(clean, names)), header=True)]
    lines += [Line(trimmed(list(row))) for row in zip(*texts, strict=True)]
    for line in lines:
        budget.spend(line.cells)
    return Source([Grid(lines, convention="typed")])


def _from_pandas(frame: Any, budget: Budget) -> Source:
    """Its index may hold the labels, and its header several rows."""
    if frame.ndim == 1:
        frame = frame.to_frame(frame.name or "")
    budget.foresee(frame.size, len(frame))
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

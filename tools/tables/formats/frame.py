"""DataFrames and Parquet files. pandas and the like are not imported: whoever passes one has done that."""

import io
from collections.abc import Iterable
from typing import Any

from showtable.tools.errors import InputError
from showtable.tools.tables.formats.grid import Grid, Line, Packed, Source, clean, trimmed
from showtable.tools.tables.formats.stored import stored_text
from showtable.tools.tables.limits import MAX_CELL_LENGTH, Budget, long_cell

_LOOKED_AT, _BULK = 50, 400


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
    columns = ((series.to_list(), series.dtype == narwhals.Float32) for series in table.iter_columns())
    return _from_columns(table.columns, columns, budget)


def read_parquet(data: bytes, budget: Budget) -> Source:
    try:
        from pyarrow import ArrowException
        from pyarrow.parquet import ParquetFile
    except ImportError as error:
        raise InputError("Parquet needs an extra. In the clone, run: pip install '.[parquet]'") from error
    try:
        file = ParquetFile(io.BytesIO(data))
        budget.foresee(file.metadata.num_rows * file.metadata.num_columns, file.metadata.num_rows)
        table = file.read()
        table.validate(full=True)
        names = ["" if name.startswith("__index_level_") else name for name in table.column_names]
        columns = ((column.to_pylist(), column.type == "float") for column in table.columns)
        return _from_columns(names, columns, budget)
    except InputError:
        raise
    except (ArrowException, OSError, OverflowError, ValueError) as error:
        raise InputError("The Parquet file is damaged, or has a type that cannot be read.") from error


def _from_columns(names: list[str], columns: Iterable[tuple[list[Any], bool]], budget: Budget) -> Source:
    """Each column comes with whether it is in single precision, which has only 7 true digits."""
    texts = (
        ["" if value != value else clean(stored_text(value, 7 if single else 12)) for value in values]
        for values, single in columns
    )
    return _source([Line(list(map(clean, names)), header=True)], texts, budget)


def _source(header: list[Line], columns: Iterable[list[str]], budget: Budget) -> Source:
    """The first and last rows are read one by one, as they may be titles, totals or notes."""
    ends: list[list[str]] = []
    middle: list[list[Packed]] = []
    for texts in columns:
        stop = max(len(texts) - _LOOKED_AT, _LOOKED_AT) if len(texts) > 2 * _BULK else _LOOKED_AT
        ends.append(texts[:_LOOKED_AT] + texts[stop:])
        if (longest := max(map(len, texts), default=0)) > MAX_CELL_LENGTH:
            raise long_cell(f"{longest:,}")
        middle.append([Packed.of([texts[r : min(r + _BULK, stop)]]) for r in range(_LOOKED_AT, stop, _BULK)])
        budget.spend_characters(sum(len(part.columns[0]) - part.rows for part in middle[-1]))
    lines = [*header, *(Line(trimmed(list(row))) for row in zip(*ends, strict=True))]
    for line in lines:
        budget.spend(line.cells)
    parts = [Packed([each.columns[0] for each in part], part[0].rows) for part in zip(*middle, strict=True)]
    at = len(header) + _LOOKED_AT
    if parts and lines[at - 1].filled > 1 and lines[at - 1].cells != header[-1].cells:
        lines[at - 1] = lines[at - 1]._replace(following=tuple(parts))
    else:  # only a plain row of data may lead others
        rows = (row for part in parts for row in zip(*map(part.column, range(part.width)), strict=True))
        lines[at:at] = [Line(trimmed(list(row))) for row in rows]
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
    columns = map(_texts, [*levels, *(frame.iloc[:, i] for i in range(frame.shape[1]))])
    depth = frame.columns.nlevels
    numbered = depth == 1 and list(frame.columns) == list(range(frame.shape[1]))
    lines = []
    for level in range(depth):
        corner = [series.name if level == depth - 1 else None for series in levels]
        names = [*corner, *([] if numbered else frame.columns.get_level_values(level))]
        texts = [clean(stored_text(name)) for name in names]
        lines.append(Line(["" if text.startswith("Unnamed: ") else text for text in texts], header=True))
    return _source(lines, columns, budget)


def _texts(series: Any) -> list[str]:
    if str(series.dtype).lower() in ("float16", "float32"):  # widening would add digits that were never there
        series = series.astype(str).where(series.notna()).astype(float)
    if series.dtype != object:  # of one type, so each different value need be written only once
        places, values = series.factorize()
        texts = [*(clean(stored_text(value)) for value in values.tolist()), ""]
        return list(map(texts.__getitem__, places.tolist()))
    return [
        "" if absent else clean(stored_text(value))
        for value, absent in zip(series.tolist(), series.isna().tolist(), strict=True)
    ]

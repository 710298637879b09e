"""Data frames of pandas, Polars and Arrow, Parquet files, and plain columns."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np
lazy import narwhals
lazy import pyarrow

from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Cells, Encoder, Sheet
from ilp.data.tables.table import Attribute
from ilp.data.tables.values import EXACT, SECONDS, cell_text
from ilp.errors import IlpError, InputError

FRAME = "<frame>"
_BATCH = 1 << 14  # cells
_FEW_ROWS = 2000  # for no more, Arrow takes longer than it saves


def read_parquet(path: Path, reading: Reading) -> Sheet:
    """Read a Parquet file, without the index that pandas may have put in it."""
    import pyarrow.parquet

    try:
        frame = pyarrow.parquet.ParquetFile(path).read()
    except (pyarrow.ArrowException, OSError) as error:
        raise InputError(f"cannot read it as Parquet: {error}", str(path)) from None
    index = [name for name in frame.column_names if name.startswith("__index_level_")]
    return Sheet(str(path), read_frame(frame.drop_columns(index)).columns)


def read_frame(frame: Any) -> Sheet:
    """Read a frame, a mapping from names to columns, or one or more rows that are mappings."""
    if hasattr(frame, "iloc") and frame.ndim == 1:  # a row of a pandas frame
        frame = frame.to_dict()
    if isinstance(frame, Mapping) and frame and all(map(_is_cell, frame.values())):
        frame = [frame]
    if isinstance(frame, list | tuple) and all(isinstance(row, Mapping) for row in frame):
        names = dict.fromkeys(name for row in frame for name in row)
        frame = {name: [row.get(name) for row in frame] for name in names}
    if isinstance(frame, Mapping):
        columns = [read_column(str(name), cells) for name, cells in frame.items()]
        if len({len(each.cells) for each in columns}) > 1:
            lengths = ", ".join(f"{each.name} {len(each.cells)}" for each in columns)
            raise IlpError(f"the columns differ in length: {lengths}")
        return Sheet(FRAME, columns)
    try:
        known = narwhals.from_native(frame)
    except (TypeError, narwhals.exceptions.NarwhalsError) as error:
        raise IlpError(f"cannot read this {type(frame).__name__} as a table: {error}") from None
    if isinstance(known, narwhals.LazyFrame):
        known = known.collect()
    return Sheet(FRAME, [_read_series(series) for series in known.iter_columns()])


def _is_cell(value: object) -> bool:
    return isinstance(value, str) or not isinstance(value, Iterable)


def read_column(name: str, cells: Any) -> Cells:
    """Read a NumPy array or a sequence."""
    if _is_cell(cells):
        raise IlpError(f"the column {name} must be a sequence of cells, not {cells!r}")
    if not isinstance(cells, np.ndarray):
        cells = np.fromiter(cells, object)
    if cells.dtype.kind == "M":
        seconds = cells.astype("datetime64[s]")
        days = np.where(np.isnat(seconds), np.nan, seconds.astype(np.int64) / SECONDS)
        return Cells(name, days, declared=Attribute(name, "date"))
    if cells.dtype.kind == "f":
        return Cells(name, cells.astype(np.float64), holds="real")
    if cells.dtype.kind in "iu" and -EXACT <= int(cells.min(initial=0)) <= int(cells.max(initial=0)) <= EXACT:
        return Cells(name, cells.astype(np.float64), holds="integer")
    return _encode(name, (cells[start : start + _BATCH].tolist() for start in range(0, len(cells), _BATCH)))


def _read_series(series: Any) -> Cells:
    name, dtype = str(series.name).strip(), series.dtype
    if dtype.is_float() or dtype.is_integer():
        is_plain = series.implementation.is_pyarrow() and not series.null_count()
        # Arrow's own way to NumPy imports pandas, which takes longer than reading a million rows.
        column = read_column(name, np.from_dlpack(series.to_arrow()) if is_plain else series.to_numpy())
        column.holds = "real" if dtype.is_float() else "integer"
        return column
    if dtype == narwhals.Datetime:
        utc = series.dt.convert_time_zone("UTC").dt.replace_time_zone(None) if dtype.time_zone else series
        return read_column(name, utc.to_numpy())
    is_mixed = str(getattr(series.to_native(), "dtype", "")) == "object"  # pandas lets it hold anything
    if dtype == narwhals.String and len(series) > _FEW_ROWS and not is_mixed:
        return _read_texts(name, series.to_arrow())
    column = _encode(name, (series[at : at + _BATCH].to_list() for at in range(0, len(series), _BATCH)))
    if dtype == narwhals.Date:
        column.declared = Attribute(name, "date")
    elif dtype in (narwhals.Categorical, narwhals.Enum):
        column.declared = Attribute(name)
        if narwhals.is_ordered_categorical(series):
            is_enum = dtype == narwhals.Enum
            order = dtype.categories if is_enum else series.to_arrow().dictionary.to_pylist()
            values = tuple(dict.fromkeys(filter(None, map(cell_text, order))))
            column.declared = Attribute(name, "ordinal", values)
    return column


def _read_texts(name: str, texts: Any) -> Cells:
    """Let Arrow find a column's different texts, so that only they are made into objects."""
    coded = pyarrow.chunked_array(texts).dictionary_encode(null_encoding="encode").combine_chunks()
    distinct = coded.dictionary
    column = _encode(name, (distinct[at : at + _BATCH].to_pylist() for at in range(0, len(distinct), _BATCH)))
    column.cells = column.cells[np.from_dlpack(coded.indices)]
    return column


def _encode(name: str, batches: Iterable[list[Any]]) -> Cells:
    encoder, first = Encoder(), None
    for batch in batches:
        try:
            encoder.extend(batch)
        except TypeError:
            raise IlpError(f"the column {name} holds lists or the like; a cell must be one value") from None
        first = next(filter(cell_text, batch), None) if first is None else first
    column = encoder.finish(name)
    if isinstance(first, str):
        column.holds = "text"
    elif isinstance(first, bool | np.bool_):
        column.holds = "boolean"
    elif isinstance(first, int | np.integer | float):
        column.holds = "real" if isinstance(first, float) else "integer"
    return column

"""Rows of Python's values, or a data frame, as the arguments of facts."""

from collections.abc import Iterable, Mapping
from typing import Any

from ilp.api.values import ConversionError, to_term
from ilp.logic.terms import Term


def flatten(rows: Any, missing: Term) -> tuple[int, list[Term]]:
    """Return the rows' width and their terms, row after row; None and NaN become `missing`."""
    width = 0
    columns: list[Any] = []
    terms: list[Term] = []
    for number, row in enumerate(_rows(rows), 1):
        if type(row) is not tuple:
            if isinstance(row, Mapping):
                columns = columns or list(row)
                if row.keys() != set(columns):
                    raise ConversionError(f"row {number} has the keys {list(row)}, and row 1 has {columns}")
                row = [row[column] for column in columns]
            row = tuple(row) if isinstance(row, Iterable) and not isinstance(row, str | bytes) else (row,)
        width = width or len(row)
        if not row:
            raise ConversionError(f"row {number} is empty")
        if len(row) != width:
            raise ConversionError(f"row {number} has {len(row)} values, and row 1 has {width}")
        try:
            for value in row:
                terms.append(value if type(value) is str or type(value) is int else _cell(value, missing))
        except ConversionError as error:
            raise ConversionError(f"row {number}: {error}") from None
    return width, terms


def _rows(rows: Any) -> Iterable[Any]:
    if hasattr(rows, "itertuples"):  # pandas
        rows = rows.astype(object).where(rows.notna(), None).itertuples(index=False, name=None)
    elif hasattr(rows, "iter_rows"):  # Polars
        rows = rows.iter_rows()
    elif isinstance(rows, str | Mapping) or not isinstance(rows, Iterable):
        raise ConversionError(f"expected rows or a data frame, found a {type(rows).__name__}")
    found: Iterable[Any] = rows
    return found


def _cell(value: Any, missing: Term) -> Term:
    term = missing if value is None else to_term(value)
    return missing if isinstance(term, float) and term != term else term

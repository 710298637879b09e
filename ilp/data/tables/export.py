"""A table as facts: `row(N)` for each row, and `column(N, Value)` for each cell that has a value."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ilp.data.files import with_encoding
from ilp.data.names import spell
from ilp.data.tables.table import Column, Table, known
from ilp.data.tables.values import number_term, value_term
from ilp.engine.engine import Engine
from ilp.logic.terms import Constant, Indicator
from ilp.syntax.numbers import format_number
from ilp.syntax.writer import write_term

_BATCH = 1 << 16  # rows
_WIDTH = 100  # characters


def declarations(predicates: Iterable[str]) -> str:
    """Declare `row/1` and some columns dynamic, so that a column with no value in it fails quietly.

    >>> declarations(["outlook", "Wind speed"])
    ":- dynamic row/1, outlook/2, 'Wind speed'/2."
    """
    lines = [":- dynamic row/1"]
    for name in predicates:
        lines[-1] += ","
        if len(lines[-1]) > _WIDTH:
            lines.append("   ")
        lines[-1] += f" {spell(Indicator(name, 2))}"
    return "\n".join(lines) + "."


def facts_text(table: Table, predicates: Sequence[str]) -> str:
    """Return a table as a program, a column at a time, without its target."""
    numbers = np.array(list(map(str, table.numbers.tolist())), object)
    parts = [f"{declarations(predicates)}\n\n", "".join([f"row({row}).\n" for row in numbers.tolist()])]
    for column, predicate in enumerate(predicates):
        parts.append("\n")
        for rows, codes, values in _cells(table, column):
            pieces = [f"{write_term(predicate)}("] * (3 * len(rows))
            pieces[1::3] = numbers[rows].tolist()
            pieces[2::3] = np.array([f", {_argument(each)}).\n" for each in values], object)[codes].tolist()
            parts.append("".join(pieces))
    return with_encoding("".join(parts))


def _argument(value: Constant) -> str:
    return format_number(value) if isinstance(value, (int, float)) else write_term(value, priority=999)


def load_facts(engine: Engine, table: Table, predicates: Sequence[str], columns: Iterable[int]) -> None:
    """Add the facts of the rows, and of some columns, to an engine."""
    engine.declare_dynamic(Indicator("row", 1))
    engine.add_facts("row", 1, table.numbers.tolist())
    for column in columns:
        engine.declare_dynamic(Indicator(predicates[column], 2))
        for rows, codes, values in _cells(table, column):
            flat: list[Constant] = [0] * (2 * len(rows))
            flat[::2], flat[1::2] = table.numbers[rows].tolist(), np.array(values, object)[codes].tolist()
            engine.add_facts(predicates[column], 2, flat)


def _cells(table: Table, column: int) -> Iterator[tuple[Column, Column, Sequence[Constant]]]:
    """Yield, in batches, the rows that have a value, and for each an index into the batch's terms."""
    attribute = table.attributes[column]
    for start in range(0, len(table), _BATCH):
        cells = table.columns[column][start : start + _BATCH]
        filled = known(cells)
        distinct, codes = np.unique(cells[filled], return_inverse=True)
        if attribute.is_numeric:
            values = [number_term(number, attribute.kind) for number in distinct.tolist()]
        else:
            values = [value_term(attribute.values[code]) for code in distinct.tolist()]
        yield np.flatnonzero(filled) + start, codes, values

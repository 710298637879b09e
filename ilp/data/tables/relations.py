"""Tables as relations: each row of `parent.csv` is a fact of `parent`, with an argument for each column."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, compress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ilp.data.names import safe_name, spell
from ilp.data.tables.columns import Typed, Typist, some
from ilp.data.tables.identifiers import is_named_as_identifier
from ilp.data.tables.options import Reading, plain_name, relation_name
from ilp.data.tables.sheet import Sheet
from ilp.data.tables.sources import open_sheet
from ilp.data.tables.table import known
from ilp.data.tables.values import number_term, value_term
from ilp.data.task import MISSING
from ilp.engine.engine import Engine
from ilp.logic.terms import Constant, Indicator

_NAMES = re.compile(r"(?i)\b(name|id|person|from|to)\b")  # words of a header, and never of a row


class _Table(NamedTuple):
    name: str
    columns: list[Typed]
    sheet: Sheet

    @property
    def header(self) -> tuple[str, ...]:
        return tuple(plain_name(each.attribute.name) for each in self.columns)

    @property
    def is_register(self) -> bool:
        """Tell whether it has one row for each thing that its first column names, and says several things."""
        key = self.columns[0]
        is_key = self.header[0] in ("name", "full_name", "person") or is_named_as_identifier(
            key.attribute.name
        )
        names = key.cells[known(key.cells)]
        return len(self.columns) > 2 and is_key and len(np.unique(names)) == len(key.cells)


def load_relations(
    engine: Engine,
    paths: Sequence[Path],
    encoding: str | None = None,
    *,
    replace: bool = False,
    without: Collection[str] = (),
) -> list[str]:
    """Add the facts of some tables to those that are there, or in their place; return the reader's notes.

    The relations in `without`, each written as `name/arity`, are passed over.
    """
    reading = Reading(encoding=encoding)
    sheets = [open_sheet(path, reading) for path in paths]
    words = {text for sheet in sheets for each in sheet.columns for part in each.texts() for text in part}
    notes: list[str] = []
    tables: list[_Table] = []
    for path, sheet in zip(paths, sheets, strict=True):
        columns = _typed(sheet, reading)
        if _starts_with_a_fact(sheet, columns, relation_name(path), words):
            sheet = open_sheet(path, Reading(encoding=encoding, header=False))
            columns = _typed(sheet, reading)
        tables.append(_Table(relation_name(path), columns, sheet))
        notes += sheet.notes
    started: set[Indicator] = set()
    for table in _split(tables):
        predicate = safe_name(Indicator(table.name, len(table.columns)), engine)
        if spell(predicate) in without:
            continue
        engine.declare_dynamic(predicate)
        if replace and predicate not in started:
            engine.remove(predicate)
        started.add(predicate)
        _add_rows(engine, predicate, table)
    return notes


def _add_rows(engine: Engine, predicate: Indicator, table: _Table) -> None:
    # A row with just one cell relates nothing, as where a founder's parent is left blank.
    relates = np.sum([known(each.cells) for each in table.columns], axis=0) >= min(2, predicate.arity)
    rows = zip(*(_terms(Typed(each.attribute, each.cells[relates])) for each in table.columns), strict=True)
    lines = list(compress(table.sheet.lines, relates))
    engine.add_facts(*predicate, list(chain.from_iterable(rows)), table.sheet.file, lines)


def _split(tables: Sequence[_Table]) -> Iterator[_Table]:
    """Yield the tables, with a relation for each column in the place of a register."""
    kinds = Counter(chain.from_iterable({each.header for each in tables if each.is_register}))
    for table in tables:
        if not table.is_register:
            yield table
            continue
        key, *columns = table.columns
        for name, column in zip(table.header[1:], columns, strict=True):
            owner = f"{table.name}_" * (kinds[name] > 1)
            yield _Table(f"{owner}has_{name.removeprefix('has_')}", [key, column], table.sheet)


def _typed(sheet: Sheet, reading: Reading) -> list[Typed]:
    typist = Typist(sheet, reading, keep_case=True)  # or a name could change in one column and not in another
    return [typist.typed(column, column.declared) for column in sheet.columns]


def _starts_with_a_fact(
    sheet: Sheet, columns: Sequence[Typed], relation: str, words: Collection[str]
) -> bool:
    """Tell whether a table has no header; a first row of words is none if one is a value in some table."""
    names = [each.name for each in sheet.columns]
    if names == [f"column_{place}" for place in range(1, len(names) + 1)]:
        return True
    if any(each.attribute.is_numeric for each in columns) or any(
        _NAMES.search(name) or name.lower() == relation for name in names
    ):
        return False
    if any(name in words for name in names):
        return True
    sheet.notes.append(f"{sheet.file}: its first row ({some(names)}) is taken as a header, not as a fact")
    return False


def _terms(column: Typed) -> list[Constant]:
    attribute, cells = column
    if attribute.is_numeric:
        return [MISSING if np.isnan(each) else number_term(each, attribute.kind) for each in cells.tolist()]
    values = [*map(value_term, attribute.values), MISSING]
    return [values[code] for code in cells.tolist()]

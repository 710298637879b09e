"""Tables as relations: each row of `parent.csv` is a fact of `parent`, with an argument for each column."""

import re
from collections.abc import Collection, Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from ilp.data.names import safe_name, spell
from ilp.data.tables.columns import Typed, Typist, some
from ilp.data.tables.options import Reading, relation_name
from ilp.data.tables.sheet import Sheet
from ilp.data.tables.sources import open_sheet
from ilp.data.tables.table import known
from ilp.data.tables.values import number_term, value_term
from ilp.data.task import MISSING
from ilp.engine.engine import Engine
from ilp.logic.terms import Constant, Indicator

_NAMES = re.compile(r"(?i)\b(name|id|person|from|to)\b")  # words of a header, and never of a row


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
    found: dict[Indicator, list[Constant]] = {}
    for path, sheet in zip(paths, sheets, strict=True):
        columns = _typed(sheet, reading)
        if _starts_with_a_fact(sheet, columns, relation_name(path), words):
            sheet = open_sheet(path, Reading(encoding=encoding, header=False))
            columns = _typed(sheet, reading)
        predicate = safe_name(Indicator(relation_name(path), len(columns)), engine)
        # A row with just one cell relates nothing, as where a founder's parent is left blank.
        relates = np.sum([known(each.cells) for each in columns], axis=0) >= min(2, len(columns))
        rows = zip(*(_terms(Typed(each.attribute, each.cells[relates])) for each in columns), strict=True)
        found.setdefault(predicate, []).extend(chain.from_iterable(rows))
        notes += sheet.notes
    for predicate in (each for each in found if spell(each) not in without):
        engine.declare_dynamic(predicate)
        if replace:
            engine.remove(predicate)
        engine.add_facts(*predicate, found[predicate])
    return notes


def _typed(sheet: Sheet, reading: Reading) -> list[Typed]:
    typist = Typist(sheet, reading)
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

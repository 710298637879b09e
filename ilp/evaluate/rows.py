"""A table whose training rows are read as if they were all that there is."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ilp.data.tables.dates import parse_date
from ilp.data.tables.numbers import looks_numeric
from ilp.data.tables.options import Reading
from ilp.data.tables.reading import read_like, read_table
from ilp.data.tables.sheet import Cells, Sheet
from ilp.data.tables.sources import column_named, find_column, open_sheet
from ilp.data.tables.table import Attribute, Table, known
from ilp.errors import InputError
from ilp.learn.arrays import Ints


@dataclass(frozen=True)
class Rows:
    """The labelled rows of a table, with the types of its columns left open.

    The whole table settles only how numbers and dates are written, and whether the target is a number.
    """

    sheet: Sheet
    reading: Reading
    whole: Table  # without its columns
    groups: Ints | None

    @staticmethod
    def read(data: Any, target: str | None, reading: Reading, group: str | None = None) -> Rows:
        """Read a table; the column that names each row's group is not learned from."""
        source = open_sheet(data, reading)
        if group is not None:
            group = column_named(source, group, "group").name
            reading = replace(reading, ignore=[*reading.ignore, group])
        whole = read_table(_copy(source), target, reading)
        sheet = _part(source, whole.numbers - 1)
        for attribute, cells in zip(whole.attributes, whole.columns, strict=True):
            if attribute.is_numeric:
                column = column_named(sheet, attribute.name)
                column.cells, column.parts = cells, None
                column.declared = attribute if attribute.kind == "date" else column.declared
        groups = None if group is None else _groups(sheet, group, whole.target, reading)
        return Rows(sheet, reading, replace(whole, attributes=(), columns=()), groups)

    def training(self, times: Ints) -> Table:
        """Return the table of some rows; one that is drawn twice has twice the weight."""
        rows, target = np.flatnonzero(times), self.whole.target
        sheet = _part(self.sheet, rows)
        types = {column_named(sheet, name).name: kind for name, kind in self.reading.types.items()}
        if target.is_numeric:
            types[target.name] = target
        elif target.name not in types and column_named(sheet, target.name).declared is None:
            present = tuple(target.values[code] for code in np.unique(self.whole.classes[rows]))
            types[target.name] = replace(target, kind="nominal", values=present)
        table = read_table(sheet, target.name, replace(self.reading, types=types))
        return replace(table, weights=table.weights * times[rows])

    def held_out(self, rows: Ints, training: Table) -> Table:
        """Return some rows with a training table's types. A word where that had only numbers is missing."""
        sheet = _part(self.sheet, rows)
        for attribute in training.attributes:
            if attribute.is_numeric and (column := column_named(sheet, attribute.name)).parts is not None:
                column.parts = [[_if_fitting(text, attribute) for text in part] for part in column.texts()]
        return read_like(sheet, training.attributes, training.target, self.reading)


def read_test(data: Any, training: Table, reading: Reading) -> Table:
    """Read the labelled rows of a test set, with the training table's types."""
    sheet = open_sheet(data, reading)
    column_named(sheet, training.target.name, "target")
    table = read_like(sheet, training.attributes, training.target, reading)
    if reading.weight is not None and find_column(sheet, reading.weight):
        weights = read_like(sheet, [], Attribute(reading.weight, "real"), reading).classes
        if not (valid := weights >= 0).all():
            raise sheet.fault(int(valid.argmin()), f"the weight in {reading.weight} must be 0 or more")
        table = replace(table, weights=weights)
    if not (scored := known(table.classes) & (table.weights > 0)).any():
        raise InputError(f"no row has a value for {training.target.name}", sheet.file)
    return table.take(scored)


def _copy(sheet: Sheet) -> Sheet:
    """Reading changes a sheet and its columns, though not their arrays."""
    return replace(sheet, columns=[replace(each) for each in sheet.columns], notes=[*sheet.notes])


def _part(sheet: Sheet, rows: Ints) -> Sheet:
    part, kept = _copy(sheet), np.zeros(len(sheet), np.bool_)
    kept[rows] = True
    part.take(kept)
    numbers = part.numbers if sheet.numbers is None else sheet.numbers[kept]
    return replace(part, numbers=numbers, notes=[], source_rows=sheet.source_rows or len(sheet))


def _groups(sheet: Sheet, name: str, target: Attribute, reading: Reading) -> Ints:
    if name == target.name:
        raise InputError(f"{name} is the target, so it cannot also name the groups", sheet.file)
    column: Cells = replace(column_named(sheet, name), declared=None)
    codes = read_like(replace(sheet, columns=[column]), [], Attribute(name), reading).classes
    if not known(codes).all():
        raise sheet.fault(int(codes.argmin()), f"this row has no value for {name}, so it is in no group")
    return np.unique(codes, return_inverse=True)[1][:, None]


def _if_fitting(text: str, attribute: Attribute) -> str:
    if attribute.kind == "date":
        return "" if all(math.isnan(parse_date(text, order)) for order in ("dmy", "mdy")) else text
    return text if looks_numeric(text) else ""

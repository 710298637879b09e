"""The one reader of tables: for learning, and with a model's types for predicting."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ilp.data.tables.columns import FEW, Typed, Typist, some
from ilp.data.tables.declarations import declare
from ilp.data.tables.identifiers import is_identifier
from ilp.data.tables.options import Reading
from ilp.data.tables.sheet import Cells, Sheet, counted
from ilp.data.tables.sources import column_named, find_column, open_sheet
from ilp.data.tables.table import MISSING, Attribute, Column, Table, known
from ilp.errors import InputError

_DEFAULTS = Reading()

_REMARKS = re.compile(r"(?i)\b(comment|note|remark)s?\b")


def read_table(data: Any, target: str | None = None, reading: Reading = _DEFAULTS) -> Table:
    """Read the rows to learn from: those with a class and a weight, without identifier columns.

    >>> read_table({"size": [1, 2, 4], "label": ["a", None, "b"]})
    <Table of 2 rows: label by 1 attributes>
    """
    sheet = open_sheet(data, reading)
    rows, declared = len(sheet), _declarations(sheet, reading)
    kept = {column_named(sheet, name).name for name in reading.keep}.union(declared)
    is_chosen = target is not None or any(each.role == "target" for each in sheet.columns)
    labels = _assign_roles(sheet, target, reading, kept)
    classes = _classes(Typist(sheet, reading, for_target=True), labels, declared.get(labels.name))
    if not (is_chosen or labels.name in kept):
        _refuse_remarks(sheet, classes)
    if not (labelled := known(classes.cells)).all():
        if not labelled.any():
            raise InputError(f"no row has a value for {labels.name}", sheet.file)
        sheet.take(labelled)  # before the columns are typed: such rows are often totals, or units
        sheet.notes.append(f"left out {counted(rows - len(sheet), 'row')} with no value for {labels.name}")
        classes = Typed(classes.attribute, classes.cells[labelled])
    typist = Typist(sheet, reading)
    columns = _without_identifiers(sheet, _attributes(typist, declared), kept, sheet.source_rows or rows)
    return _weighty(_table(sheet, columns, classes, _weights(typist)), sheet)


def read_more(data: Any, earlier: Table, reading: Reading = _DEFAULTS) -> Table:
    """Read further rows to learn from, with the types of earlier ones; new values come after the old."""
    sheet = open_sheet(data, reading)
    _assign_roles(sheet, earlier.target.name, reading, ())
    table = _typed_like(sheet, earlier.attributes, earlier.target, lambda _: True, reading)
    if not (labelled := known(table.classes)).any():
        raise InputError(f"no row has a value for {earlier.target.name}", sheet.file)
    weights = _weights(Typist(sheet, reading))
    return _weighty(replace(table, weights=np.where(labelled, 1.0 if weights is None else weights, 0)), sheet)


def read_whole(data: Any, target: str | None = None, reading: Reading = _DEFAULTS) -> Table:
    """Read every row, and the identifier columns too; of the target, only its name."""
    sheet = open_sheet(data, reading)
    typist, declared = Typist(sheet, reading), _declarations(sheet, reading)
    labels = _assign_roles(sheet, target, reading, [*reading.keep, *declared])
    no_classes = Typed(Attribute(labels.name), np.full(len(sheet), MISSING))
    return _table(sheet, _attributes(typist, declared), no_classes, None)


def read_like(
    data: Any,
    attributes: Sequence[Attribute],
    target: Attribute,
    reading: Reading = _DEFAULTS,
    is_needed: Callable[[int], bool] = lambda _: True,
) -> Table:
    """Read new rows with known types. The target may be absent, and so may a column that is not needed."""
    return _typed_like(open_sheet(data, reading), attributes, target, is_needed, reading)


def _typed_like(
    sheet: Sheet,
    attributes: Sequence[Attribute],
    target: Attribute,
    is_needed: Callable[[int], bool],
    reading: Reading,
) -> Table:
    found = [find_column(sheet, each.name) for each in attributes]
    absent = [place for place, column in enumerate(found) if column is None]
    if lacking := [attributes[place].name for place in absent if is_needed(place)]:
        present = some([each.name for each in sheet.columns])
        columns = "columns" if len(lacking) > 1 else "column"
        raise InputError(
            f"the model needs the missing {columns} {some(lacking)}; there are {present}", sheet.file
        )
    if absent:
        names = some([attributes[place].name for place in absent])
        sheet.notes.append(f"{sheet.file} lacks the column {names}, which the model does not test")
    typist = Typist(sheet, reading)

    def typed(column: Cells | None, attribute: Attribute) -> Typed:
        if column is None:
            return Typed(attribute, np.full(len(sheet), np.nan if attribute.is_numeric else MISSING))
        return typist.as_trained(column, attribute)

    labels = find_column(sheet, target.name)
    classes = typed(labels, target)
    described = replace(classes.attribute, holds=labels.holds if labels else target.holds)
    return _table(sheet, list(map(typed, found, attributes)), Typed(described, classes.cells), None)


def _declarations(sheet: Sheet, reading: Reading) -> dict[str, Attribute]:
    names = [column_named(sheet, name).name for name in reading.types]
    return dict(zip(names, map(declare, names, reading.types.values()), strict=True))


def _attributes(typist: Typist, declared: Mapping[str, Attribute]) -> list[Typed]:
    columns = [column for column in typist.sheet.columns if not column.role]
    return [typist.typed(column, declared.get(column.name, _declared(column))) for column in columns]


def _without_identifiers(
    sheet: Sheet, columns: Sequence[Typed], kept: Collection[str], rows: int
) -> list[Typed]:
    first, last = sheet.columns[0].name, sheet.columns[-1].name
    is_index = first == "column_1" and not last.startswith(
        "column_"
    )  # as pandas and R write their rows' names
    names = [
        name
        for attribute, cells in columns
        if (name := attribute.name) not in kept
        and is_identifier(attribute, cells, rows, is_first=name == first, is_named=name == first and is_index)
    ]
    if len(names) == len(columns):  # the only thing to learn from, if it is a number, is meant as one
        names = [each.attribute.name for each in columns if not each.attribute.is_numeric]
    sheet.notes += [f"left out the column {name}, which identifies rows; --keep keeps it" for name in names]
    return [each for each in columns if each.attribute.name not in names]


def _assign_roles(sheet: Sheet, target: str | None, reading: Reading, kept: Collection[str]) -> Cells:
    """Let the user's choice of target, weights and ignored columns replace the file's; return the target."""
    chosen = None if target is None else column_named(sheet, target, "target")
    for column in sheet.columns:
        if (column.role == "ignore" and column.name in kept) or (column.role == "weight" and reading.weight):
            column.role = "" if column.role == "ignore" else "ignore"
    for name in reading.ignore:
        column_named(sheet, name).role = "ignore"
    if reading.weight is not None:
        column_named(sheet, reading.weight).role = "weight"
    usable = [each for each in sheet.columns if each.role in ("", "target")]
    if chosen is None and not usable:
        raise InputError("no column is left to be the target", sheet.file)
    chosen = chosen or next((each for each in usable if each.role == "target"), usable[-1])
    for column in usable:
        column.role = ""
    chosen.role = "target"
    return chosen


def _refuse_remarks(sheet: Sheet, last: Typed) -> None:
    """Do not take for the class a last column of names or remarks, which are varied or mostly blank."""
    name, words, filled = last.attribute.name, len(last.attribute.values), int(known(last.cells).sum())
    is_varied, is_sparse = words >= 0.9 * filled, 2 * filled < len(sheet)
    is_aside = is_varied or words == 1 or bool(_REMARKS.search(name))
    if words and ((is_varied and words > FEW) or (is_sparse and is_aside)):
        cause = f"the last column, {name}, has {counted(words, 'value')} in {counted(filled, 'filled cell')}"
        names = some([each.name for each in sheet.columns])
        raise InputError(f"{cause}, so it is hardly the class; choose with --target from {names}", sheet.file)


def _declared(column: Cells) -> Attribute | None:
    return column.declared and replace(column.declared, name=column.name)


def _classes(typist: Typist, column: Cells, declared: Attribute | None) -> Typed:
    """Read the target. Numbers are classes if they are few, unless the user has declared a numeric type."""
    typed = typist.typed(column, declared or _declared(column))
    if typed.attribute.is_numeric and declared is None:
        cells = np.sort(typed.cells[known(typed.cells)])
        distinct = 1 + np.count_nonzero(np.diff(cells))
        few, most = (10, 5 * FEW) if typed.attribute.kind == "integer" else (5, FEW)
        if distinct <= few or (distinct <= most and distinct * distinct <= len(cells)):
            typed = typist.as_classes(column, typed)
    return Typed(replace(typed.attribute, holds=column.holds), typed.cells)


def _weights(typist: Typist) -> Column | None:
    column = next((each for each in typist.sheet.columns if each.role == "weight"), None)
    if column is None:
        return None
    weights = typist.typed(column, Attribute(column.name, "real")).cells
    if not (valid := weights >= 0).all():
        raise typist.sheet.fault(
            int(valid.argmin()), f"the weight in {column.name} must be a number, 0 or more"
        )
    return weights


def _weighty(table: Table, sheet: Sheet) -> Table:
    if not table.weights.any():
        raise InputError("every weight is 0", sheet.file)
    return table if table.weights.all() else table.take(table.weights > 0)


def _table(sheet: Sheet, columns: Sequence[Typed], classes: Typed, weights: Column | None) -> Table:
    table = Table.of(
        [each.attribute for each in columns], [each.cells for each in columns], *classes, weights
    )
    numbers = table.numbers if sheet.numbers is None else sheet.numbers
    return replace(table, numbers=numbers, notes=tuple(sheet.notes))

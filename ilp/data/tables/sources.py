"""Opens whatever holds a table, and gives one sheet whose columns have distinct names."""

import os
import unicodedata
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any
lazy from difflib import get_close_matches

import numpy as np

from ilp.data.tables.columns import some
from ilp.data.tables.options import FORMATS, Reading
from ilp.data.tables.sheet import Cells, Sheet
from ilp.data.tables.table import Table
from ilp.errors import IlpError, InputError
lazy from ilp.data.tables.formats.frames import read_frame


def open_sheet(data: Any, reading: Reading) -> Sheet:
    """Read a frame, a file, or the rows of several files with the same columns."""
    if isinstance(data, Sheet | Table):
        sheet = _named(data if isinstance(data, Sheet) else _as_sheet(data))
    elif isinstance(data, str | os.PathLike):
        sheet = _open_file(Path(data), reading)
    elif isinstance(data, list | tuple) and all(isinstance(each, str | os.PathLike) for each in data):
        paths = list(map(Path, data))
        if not paths:
            raise IlpError("no data was given")
        stems = {path.with_suffix(".names") for path in paths if path.suffix in (".data", ".test")}
        sheet = _joined([_open_file(path, reading) for path in paths if path not in stems])
    else:
        sheet = _named(read_frame(data))
    if not len(sheet):
        raise InputError("the table is empty: it has no rows", sheet.file)
    return sheet


def find_column(sheet: Sheet, name: str) -> Cells | None:
    """Return the column of a name, or else the only one that differs from it in case or spacing alone."""
    exact = [each for each in sheet.columns if each.name == name]
    found = exact or [each for each in sheet.columns if _folded(each.name) == _folded(name)]
    return found[0] if len(found) == 1 else None


def has_column(path: Path, name: str) -> bool:
    """Tell whether a file has a column. One that needs options to be read is taken to."""
    try:
        return find_column(_open_file(path, Reading()), name) is not None
    except InputError:
        return True


def column_named(sheet: Sheet, name: object, role: str = "column") -> Cells:
    """Return the column that a user names, or say what there is."""
    if (found := find_column(sheet, str(name))) is not None:
        return found
    alike = [each for each in sheet.columns if _letters(each.name) == _letters(str(name)) != ""]
    if len(alike) == 1:  # `hours_studied` for `Hours studied?`, which a shell makes hard to type
        return alike[0]
    names = [each.name for each in sheet.columns]
    close = get_close_matches(str(name), names, n=1)
    hint = f"did you mean {close[0]}?" if close else f"the columns are {some(names)}"
    raise InputError(f"unknown {role} {name}; {hint}", sheet.file)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, _folded(name)))


def _open_file(path: Path, reading: Reading) -> Sheet:
    if not path.exists() or path.is_dir():
        raise InputError("this is a folder, not a table" if path.is_dir() else "no such file", str(path))
    if path.suffix.lower() in (".pl", ".b", ".d"):
        raise InputError(f"this is not a table; tables are {', '.join(FORMATS)} files", str(path))
    module, _, function = FORMATS.get(path.suffix.lower(), FORMATS[".csv"]).partition(":")
    return _named(getattr(import_module(f"ilp.data.tables.formats.{module}"), function)(path, reading))


def _named(sheet: Sheet) -> Sheet:
    """Name the columns that have no name, and number those that share one."""
    given, taken = {each.name for each in sheet.columns}, set()
    for place, column in enumerate(sheet.columns, 1):
        name = stem = " ".join(column.name.split("\n")) or f"column_{place}"
        copy = 1
        while name in taken or (name != column.name and name in given):
            copy += 1
            name = f"{stem}_{copy}"
        if column.name in taken:
            sheet.notes.append(f"{sheet.file}: two columns are named {stem}; the later is now {name}")
        column.name = name
        taken.add(name)
    return sheet


def _joined(sheets: Sequence[Sheet]) -> Sheet:
    first = sheets[0]
    if len(sheets) == 1:
        return first
    names = {each.name for each in first.columns}
    for sheet in sheets:
        if odd := sorted(names.symmetric_difference(each.name for each in sheet.columns)):
            raise InputError(f"its columns differ from those of {first.file} in {some(odd)}", sheet.file)
    for column in first.columns:
        pieces = [column_named(sheet, column.name) for sheet in sheets]
        if all(each.parts is None for each in pieces):
            column.cells = np.concatenate([each.cells for each in pieces])
            continue
        cells: list[Any] = []
        parts: list[Any] = []
        for piece in pieces:
            cells.append(piece.as_text().cells + sum(map(len, parts)))
            parts += piece.parts or ()
        column.cells, column.parts = np.concatenate(cells), parts
    notes = [note for sheet in sheets for note in sheet.notes]
    return Sheet(" + ".join(sheet.file for sheet in sheets), first.columns, (), first.delimiter, notes)


def _as_sheet(table: Table) -> Sheet:
    columns = [
        Cells(
            each.name,
            cells + (not each.is_numeric),
            None if each.is_numeric else [["", *each.values]],
            each,
            holds=each.holds,
        )
        for each, cells in zip(
            [*table.attributes, table.target], [*table.columns, table.classes], strict=True
        )
    ]
    if (table.weights != 1).any():
        columns.append(Cells("{weight}", table.weights, role="weight"))
    return Sheet("<table>", columns)
